// Draws programs with WebGL, and says why if it cannot.

import { fragmentOf, type Wrapper } from './program.ts';
import { prepareUniforms, type Scene } from './uniforms.ts';

/** WebGL 1 is used through the same calls, as far as it has them. */
type Context = WebGL2RenderingContext;

/** Gives rows of RGBA pixels, from the bottom. @throws if the draw fails. */
export type Draw = (scene: Scene) => Uint8Array;

/** The compiler or the linker said no. */
export class Refusal extends Error {}

const EXTENSIONS = ['OES_standard_derivatives', 'EXT_shader_texture_lod', 'EXT_frag_depth', 'WEBGL_draw_buffers'];

export class Painter {
  readonly #gl: Context;

  constructor(isWebGl2: boolean, width: number, height: number) {
    const kind = (isWebGl2 ? 'webgl2' : 'webgl') as 'webgl2';
    const gl = new OffscreenCanvas(width, height).getContext(kind, { antialias: false });
    if (!gl) throw new Error(`this browser gives no WebGL ${isWebGl2 ? 2 : 1}`);
    for (const name of EXTENSIONS) gl.getExtension(name);
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
    gl.enableVertexAttribArray(0);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    this.#gl = gl;
  }

  /** @throws {Refusal} with the first line of the browser's complaint. */
  load(wrapper: Wrapper, text: string): Draw {
    const gl = this.#gl;
    const program = gl.createProgram();
    const fragment = attach(gl, program, gl.FRAGMENT_SHADER, fragmentOf(wrapper, text));
    const vertex = attach(gl, program, gl.VERTEX_SHADER, wrapper.vertex);
    gl.bindAttribLocation(program, 0, 'previewCorner');
    gl.linkProgram(program);
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) {
      const lines = (fragment || vertex || gl.getProgramInfoLog(program) || 'it gives no reason').split('\n');
      this.#check();
      const line = lines.find((line) => line.startsWith('ERROR')) ?? lines[0];
      throw new Refusal(line?.replace(/^ERROR: \d+:\d+: /, ''));
    }
    const setUniforms = prepareUniforms(gl, program);
    return (scene) => {
      const pixels = new Uint8Array(scene.width * scene.height * 4);
      gl.useProgram(program);
      setUniforms(scene);
      gl.viewport(0, 0, scene.width, scene.height);
      gl.clear(gl.COLOR_BUFFER_BIT);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      gl.readPixels(0, 0, scene.width, scene.height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      this.#check();
      return pixels;
    };
  }

  /** Browsers allow few contexts at a time. */
  release(): void {
    this.#gl.getExtension('WEBGL_lose_context')?.loseContext();
  }

  #check(): void {
    const gl = this.#gl;
    const error = gl.getError();
    if (gl.isContextLost())
      throw new Error('the browser took the WebGL context away, as it does when a shader is too slow');
    if (error === gl.INVALID_OPERATION)
      throw new Error('the draw failed. The shader must write a colour of floats to output 0');
    if (error !== gl.NO_ERROR) throw new Error(`the draw failed with WebGL's error ${error}`);
  }
}

/** Returns the compiler's errors. */
function attach(gl: Context, program: WebGLProgram, stage: GLenum, source: string): string | null {
  const shader = gl.createShader(stage) as WebGLShader;
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
  return gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
}

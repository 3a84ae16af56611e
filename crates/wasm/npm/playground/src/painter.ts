// Draws one program at a time on a canvas.

import type { Program } from './program.ts';

type Context = WebGLRenderingContext;

/** What uniforms are given, by their names. Positions are in pixels. */
export interface Moment {
  seconds: number;
  mouse: [x: number, y: number];
}

export class Painter {
  readonly #shown: CanvasRenderingContext2D;
  /** A canvas cannot change its kind of context, so there is a hidden one for each version of WebGL. */
  readonly #contexts = new Map<boolean, Context>();
  #current: { gl: Context; uniforms: Uniform[] } | undefined;

  constructor(canvas: HTMLCanvasElement) {
    this.#shown = canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
  }

  /** @throws the first line of the browser's complaint. */
  load({ isWebGl2, vertex, fragment }: Program): void {
    this.clear();
    const known = this.#contexts.get(isWebGl2);
    const gl = known && !known.isContextLost() ? known : createContext(this.#shown.canvas, isWebGl2);
    this.#contexts.set(isWebGl2, gl);
    this.#current = { gl, uniforms: uniformsOf(gl, use(gl, vertex, fragment)) };
  }

  clear(): void {
    this.#current = undefined;
    this.#shown.reset();
  }

  draw(moment: Moment): void {
    if (!this.#current) return;
    const { gl, uniforms } = this.#current;
    for (const { name, set } of uniforms) set(valueFor(name, moment, gl.canvas));
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawArrays(gl.TRIANGLES, 0, 3);
    this.#shown.drawImage(gl.canvas, 0, 0);
  }

  pixels(): Uint8ClampedArray {
    return this.#shown.getImageData(0, 0, this.#shown.canvas.width, this.#shown.canvas.height).data;
  }
}

function createContext({ width, height }: HTMLCanvasElement, isWebGl2: boolean): Context {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const gl = canvas.getContext(isWebGl2 ? 'webgl2' : 'webgl', { alpha: false, antialias: false }) as Context | null;
  if (!gl) throw new Error('this browser has no WebGL');
  for (const name of ['OES_standard_derivatives', 'EXT_shader_texture_lod']) gl.getExtension(name);
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 3, -1, -1, 3]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  bindChequers(gl);
  return gl;
}

/** Every sampler reads this texture. */
function bindChequers(gl: Context): void {
  const size = 16;
  const texels = Array.from({ length: size * size }, (_, index) => {
    const [x, y] = [index % size, Math.floor(index / size)];
    const light = (x + y) % 2 ? 1 : 0.6;
    return [(70 + x * 12) * light, (70 + y * 12) * light, 220 * light, 255];
  });
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, size, size, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(texels.flat()));
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
  gl.generateMipmap(gl.TEXTURE_2D);
}

function use(gl: Context, vertex: string, fragment: string): WebGLProgram {
  const program = gl.createProgram();
  const logs = [attach(gl, program, gl.FRAGMENT_SHADER, fragment), attach(gl, program, gl.VERTEX_SHADER, vertex)];
  gl.bindAttribLocation(program, 0, 'previewCorner');
  gl.linkProgram(program);
  const isLinked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log = [...logs, gl.getProgramInfoLog(program)].find(Boolean) ?? '';
  if (isLinked) gl.useProgram(program);
  // A program that is in use lives until another takes its place.
  gl.deleteProgram(program);
  if (!isLinked) throw new Error(log.split('\n')[0]?.replace(/^ERROR: \d+:\d+: /, ''));
  return program;
}

/** Returns the compiler's errors. */
function attach(gl: Context, program: WebGLProgram, stage: GLenum, source: string): string | null {
  const shader = gl.createShader(stage) as WebGLShader;
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  gl.attachShader(program, shader);
  const log = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? null : gl.getShaderInfoLog(shader);
  gl.deleteShader(shader);
  return log;
}

type Vector = [number, number, number, number];

interface Uniform {
  name: string;
  set(value: Vector): void;
}

function uniformsOf(gl: Context, program: WebGLProgram): Uniform[] {
  return Array.from({ length: gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS) }, (_, index) => {
    const { name, type } = gl.getActiveUniform(program, index) as WebGLActiveInfo;
    const at = gl.getUniformLocation(program, name);
    const setters: Record<GLenum, Uniform['set']> = {
      [gl.FLOAT]: ([x]) => gl.uniform1f(at, x),
      [gl.FLOAT_VEC2]: ([x, y]) => gl.uniform2f(at, x, y),
      [gl.FLOAT_VEC3]: ([x, y, z]) => gl.uniform3f(at, x, y, z),
      [gl.FLOAT_VEC4]: (value) => gl.uniform4fv(at, value),
      [gl.INT]: ([x]) => gl.uniform1i(at, Math.ceil(x)),
    };
    return { name, set: setters[type] ?? (() => {}) };
  });
}

function valueFor(name: string, { seconds, mouse }: Moment, { width, height }: Context['canvas']): Vector {
  if (/resolution|viewport/i.test(name)) return [width, height, 1, 1];
  if (/mouse/i.test(name)) return [...mouse, 0, 0];
  if (/delta/i.test(name)) return [1 / 60, 0, 0, 0];
  if (/time/i.test(name)) return [seconds, seconds, seconds, seconds];
  if (/frame/i.test(name)) return [Math.floor(seconds * 60), 0, 0, 0];
  return [0.5, 0.6, 0.7, 1];
}

// Draws a shader file, a marked template and a tagged one with holes, side by side.

import flag from './shaders/flag.frag';
import quad from './shaders/quad.vert';

const glsl = String.raw;
const SIZE = 32;

const marked = /* glsl */ `#version 300 es
  precision highp float;
  in vec2 place;
  out vec4 colour;

  // Rings, as in \`sin(r)\`; \${not} an expression.
  float ringsAround(vec2 centre) {
    float distanceFromCentre = length(place - centre);
    return 0.5 + 0.5 * sin(distanceFromCentre * (4.0 * 5.0));
  }

  void main() {
    colour = vec4(ringsAround(vec2(0.25)), ringsAround(vec2(0.75, 0.5)), 0.0, 1.0);
  }
`;

const tagged = glsl`#version 300 es
  precision highp float;
  ${'#define STRIPES 3.0'}
  in vec2 place;
  out vec4 colour;

  float onlyTheHoleCallsThis(float along) {
    return fract(along * STRIPES); // A saw.
  }

  void main() {
    float brightness = 0.25 - ${-0.25};
    vec${3} tint = vec3(place, ${1}.0);
    ${'brightness += onlyTheHoleCallsThis(place.y); // the hole ends in a comment'}
    colour = vec4(tint * brightness, 1.0);
  }
`;

const canvas = Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE });
const gl = /** @type {WebGL2RenderingContext} */ (canvas.getContext('webgl2'));

/** @param {string} fragment */
function draw(fragment) {
  const program = gl.createProgram();
  for (const [stage, source] of /** @type {const} */ ([
    [gl.VERTEX_SHADER, quad],
    [gl.FRAGMENT_SHADER, fragment],
  ])) {
    const shader = /** @type {WebGLShader} */ (gl.createShader(stage));
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}${source}`);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.uniform1f(gl.getUniformLocation(program, 'time'), 1.5);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(SIZE * SIZE * 4);
  gl.readPixels(0, 0, SIZE, SIZE, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return { source: fragment, pixels: [...pixels] };
}

// The host adds a macro at run time, as engines do.
const waving = flag.replace('\n', '\n#define WAVING\n');
Object.assign(globalThis, { result: [flag, waving, marked, tagged].map(draw) });

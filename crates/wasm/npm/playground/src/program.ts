// Completes a fragment shader as its host would, so that WebGL can draw it over the whole canvas.

export interface Program {
  isWebGl2: boolean;
  vertex: string;
  fragment: string;
}

const VERSION = /^\s*#\s*version.*/m;
const ES_300 = '#version 300 es';

const SHADERTOY_HEAD = `precision highp float;
uniform vec3 iResolution, iChannelResolution[4];
uniform vec4 iMouse, iDate;
uniform float iTime, iTimeDelta;
uniform int iFrame;
uniform sampler2D iChannel0, iChannel1, iChannel2, iChannel3;`;

const SHADERTOY_TAIL = `out vec4 previewColor;
void main() {
  mainImage(previewColor, gl_FragCoord.xy);
}`;

function withoutComments(source: string): string {
  return source.replace(/\/\/.*|\/\*[\s\S]*?\*\//g, ' ');
}

export function isDrawable(source: string): boolean {
  const code = withoutComments(source);
  return /\bmain(Image)?\s*\(/.test(code) && !/\b(gl_Position|local_size_x)\b/.test(code);
}

export function complete(source: string, defines: Record<string, string>): Program {
  const code = withoutComments(source);
  const isShadertoy = !/\bmain\s*\(/.test(code);
  const isWebGl2 = isShadertoy || /#\s*version\s+300/.test(code);
  const head = [
    isWebGl2 ? ES_300 : (VERSION.exec(code)?.[0] ?? ''),
    ...Object.entries(defines).map(([name, value]) => `#define ${name} ${value}`),
    isShadertoy ? SHADERTOY_HEAD : /\bprecision\b/.test(code) ? '' : 'precision highp float;',
  ];
  const fragment = [...head, code.replace(VERSION, ''), isShadertoy ? SHADERTOY_TAIL : ''].join('\n');
  return { isWebGl2, vertex: vertexShaderFor(code, isWebGl2), fragment };
}

/** Every input of the fragment shader gets the place on the canvas, from 0 to 1. */
function vertexShaderFor(code: string, isWebGl2: boolean): string {
  const declarations = code.matchAll(/\b(flat\s+)?(?:in|varying)\s+(?:\w+p\s+)?(float|vec[234])\s+([\w\s,]+);/g);
  const inputs = [...declarations].flatMap(([, flat = '', type, names = '']) =>
    names.split(',').map((name) => ({ flat, type, name })),
  );
  return `${isWebGl2 ? `${ES_300}\nin` : 'attribute'} vec2 previewCorner;
${inputs.map(({ flat, type, name }) => `${flat}${isWebGl2 ? 'out' : 'varying'} ${type} ${name};`).join('\n')}
void main() {
  ${inputs.map(({ type, name }) => `${name} = ${type}(vec4(previewCorner * .5 + .5, .5, 1));`).join('\n')}
  gl_Position = vec4(previewCorner, 0, 1);
}`;
}

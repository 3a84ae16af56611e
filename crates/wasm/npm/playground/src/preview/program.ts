// Completes a fragment shader as its host would, so that WebGL can draw it over the whole canvas.

import type { Options } from 'glsl-opt/browser';

/** What stands around a shader. */
export interface Wrapper {
  isWebGl2: boolean;
  vertex: string;
  head: string;
  tail: string;
}

/** The first of the wrappers that suits the source is used for the output too. */
export interface Job {
  texts: [source: string, output: string];
  wrappers: Wrapper[];
  /** Whether the output was made for WebGL, so that a refusal is the optimizer's fault. */
  isForWebGl: boolean;
}

export type Plan = Job | { obstacle: string };

interface Input {
  name: string;
  type: string;
  arraySizes?: (number | null)[];
  qualifiers?: string[];
}

const VERSION = /^[ \t]*#[ \t]*version[ \t]+(.*)/m;
const ES_300 = '#version 300 es';

const SHADERTOY_UNIFORMS = {
  'vec3 iResolution': '',
  'float iTime': '',
  'float iTimeDelta': '',
  'float iFrameRate': '',
  'int iFrame': '',
  'float iChannelTime': '[4]',
  'vec3 iChannelResolution': '[4]',
  'vec4 iMouse': '',
  'vec4 iDate': '',
  'float iSampleRate': '',
};
const CHANNELS = ['iChannel0', 'iChannel1', 'iChannel2', 'iChannel3'];

function withoutComments(source: string): string {
  return source.replace(/\\\r?\n/g, '').replace(/\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g, ' ');
}

export function fragmentOf({ head, tail }: Pick<Wrapper, 'head' | 'tail'>, text: string): string {
  return [head, withoutComments(text).replace(VERSION, ''), tail].join('\n');
}

export function planFor(source: string, output: string, options: Options, inputsOf: (text: string) => Input[]): Plan {
  const code = withoutComments(source);
  const version = VERSION.exec(code)?.[1]?.trim().replace(/\s+/, ' ');
  const isFragment = options.stage ? options.stage === 'frag' : !/\b(gl_Position|local_size_x)\b/.test(code);
  if (!isFragment) return { obstacle: 'only a fragment shader is drawn' };
  if (!/\bmain(Image)?\s*\(/.test(code)) return { obstacle: 'the source has neither main nor mainImage' };
  if (version && !/^(100|300 es)$/.test(version)) return { obstacle: `WebGL does not run GLSL ${version}` };

  const hasMain = /\bmain\s*\(/.test(code);
  const dialects = version ? [version !== '100'] : [!hasMain, hasMain];
  const wrappers = dialects.flatMap((isWebGl2) => {
    const [colour, declaration] = isWebGl2 ? ['previewColour', 'out vec4 previewColour;'] : ['gl_FragColor', ''];
    const tail = hasMain ? '' : `${declaration}\nvoid main() { mainImage(${colour}, gl_FragCoord.xy); }`;
    const lead = [
      isWebGl2 ? ES_300 : '',
      ...Object.entries(options.defines ?? {}).map(([name, value]) =>
        value === false ? '' : `#define ${name} ${value}`,
      ),
      // An `#extension` must come before it.
      /#\s*extension\b/.test(code) && /\bprecision\b/.test(code) ? '' : 'precision highp float;',
      ...shadertoyUniforms(code),
    ];
    const heads = channelChoices(code).map((channels) => [...lead, ...channels].join('\n'));
    const inputs = hasMain ? inputsOf(fragmentOf({ head: heads[0] ?? '', tail }, source)) : [];
    return heads.map((head) => ({ isWebGl2, vertex: vertexShaderFor(inputs, isWebGl2), head, tail }));
  });
  return { texts: [source, output], wrappers, isForWebGl: (options.target ?? 'webgl') === 'webgl' };
}

function leavesToHost(code: string, name: string): boolean {
  const declaration = new RegExp(`\\b(uniform\\b[^;]*|(define|float|int|vec[234])\\s+)\\b${name}\\b`);
  return new RegExp(`\\b${name}\\b`).test(code) && !declaration.test(code);
}

function shadertoyUniforms(code: string): string[] {
  const used = Object.entries(SHADERTOY_UNIFORMS).filter(([typed]) => leavesToHost(code, typed.split(' ')[1] ?? ''));
  return used.map(([typed, size]) => `uniform highp ${typed}${size};`);
}

/** On Shadertoy a channel's type is chosen outside the text, so each is tried as a plane and as a cube. */
function channelChoices(code: string): string[][] {
  const declared = (others: string[], name: string) =>
    ['sampler2D', 'samplerCube'].map((type) => [...others, `uniform ${type} ${name};`]);
  const used = CHANNELS.filter((name) => leavesToHost(code, name));
  return used.reduce<string[][]>((choices, name) => choices.flatMap((others) => declared(others, name)), [[]]);
}

/** An input of floats gets the place on the canvas, from 0 to 1. */
function vertexShaderFor(inputs: Input[], isWebGl2: boolean): string {
  const declarations = inputs.map(({ name, type, arraySizes = [], qualifiers = [] }) => {
    const kept = qualifiers.filter((word) => /^(flat|centroid|invariant)$/.test(word));
    return `${kept.join(' ')} ${isWebGl2 ? 'out' : 'varying'} ${type} ${name}${arraySizes.map((size) => `[${size}]`)};`;
  });
  const assignments = inputs.flatMap(({ name, type, arraySizes: [size] = [] }) => {
    const places = size ? Array.from({ length: size }, (_, index) => `${name}[${index}]`) : [name];
    const value = /^(float|vec)/.test(type) ? 'vec4(previewCorner * .5 + .5, .5, 1)' : '1';
    return places.map((place) => `${place} = ${type}(${value});`);
  });
  return `${isWebGl2 ? `${ES_300}\nin` : 'attribute'} vec2 previewCorner;
${declarations.join('\n')}
void main() {
  ${assignments.join('\n')}
  gl_Position = vec4(previewCorner, 0, 1);
}`;
}

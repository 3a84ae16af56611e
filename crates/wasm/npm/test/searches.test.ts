// Text that a program searches its shaders for.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { optimize, verify } from 'glsl-opt';
import type { PluginOptions } from 'glsl-opt/rollup';
import { load } from './support/bundle.ts';

const SHADER = `precision highp float;
uniform float time; // range: 0 to 9
#define STEPS 4

float ripple(float along) { return sin(along * 3.0 + time); }

void main() {
  float strength = 0.25;
  vec3 base = vec3(1.0, 0.5, 0.0); // Orange.
  // INSERT_HERE
  float unrelated = 2.0 * 4.0;
  gl_FragColor = vec4(base * strength * float(STEPS), unrelated + ripple(gl_FragCoord.x));
}
`;

/** What `expression` gives for the optimized shader, and for the one that was written. */
async function both(expression: string, before = '', options: PluginOptions = {}) {
  const script = `import text from './a.frag'; ${before}; export default [text, ${expression}];`;
  const [text, found] = (await load({ 'index.js': script, 'a.frag': SHADER }, options)).shader;
  assert.doesNotMatch(text, /2\.0 \* 4\.0/, `${expression} kept more than it needs`);
  return [found, new Function('text', `${before}; return ${expression}`)(SHADER)];
}

const EDITS: Record<string, [expression: string, before?: string]> = {
  'a statement': ["text.replace('float strength = 0.25;', 'float strength = 0.75;')"],
  'a number': ["text.replace('0.25', '0.75')"],
  'a macro': ["text.replace('#define STEPS 4', '#define STEPS 2')"],
  'a comment, by code that names a local': ["text.replace('// INSERT_HERE', 'base.r = strength;')"],
  'a regular expression': ["text.replace(/(strength = )[\\d.]+/, '$1 0.5')"],
  'a constant': ["text.replace(NEEDLE, 'vec3(0.0, 0.0, 1.0)')", "const NEEDLE = 'vec3(1.0, 0.5, 0.0)'"],
  'joined lines': [
    "text.replace(['float strength = 0.25;', `  vec3 base = ${kind}`].join('\\n'), 'float strength = 1.0; vec3 base = vec3')",
    "const kind = 'vec3'",
  ],
  'a property': ['text.split(MARKS.body).join("base *= 0.5;")', "const MARKS = { body: '// INSERT_HERE' }"],
  'a pattern with a hole': [
    'set("strength")',
    'const set = (name) => text.replace(new RegExp(`float ${name} = 0.25`), "float strength = 1.0")',
  ],
  "the program's own function": [
    "patch('float strength = 0.25;')",
    "const patch = (old) => text.replace(old, 'float strength = 1.0;')",
  ],
  'the start of main': [
    "text.replace('void main() {', 'void main() { float e = ripple(1.0), t = e, n = t, o = n, r = o; if (r > 0.5) discard;')",
  ],
  'the end of main': ["text.replace(/}\\s*$/, 'gl_FragColor.a = strength + base.g; }')"],
  'the last brace': ["text.slice(0, text.lastIndexOf('}')) + 'gl_FragColor.a = strength; }'"],
};

for (const [name, [expression, before]] of Object.entries(EDITS)) {
  test(`a shader may be edited at ${name}`, async () => {
    const [edited, expected] = await both(expression, before);
    const options = { closed: true, stage: 'frag' } as const;
    optimize(edited, options);
    assert.equal(verify(expected, edited, options).verdict, 'same', edited);
    assert.equal(verify(SHADER, edited, options).verdict, 'different');
  });
}

for (const expression of [
  "text.includes('ripple')",
  "text.indexOf('strength') > 0",
  'text.match(/uniform float (\\w+); \\/\\/ range: (\\d+) to (\\d+)/).slice(1)',
  '/vec3 base = (.*);/.exec(text)[1]',
  "text.split('\\n').filter((line) => line.trim().startsWith('void main')).length",
  '[...text.matchAll(/^\\s*uniform (.*);/gm)].map((found) => found[1])',
  "text.includes('void main(){')",
]) {
  test(`${expression} gives what it gave`, async () => {
    const [found, expected] = await both(expression);
    assert.deepEqual(found, expected);
  });
}

test('`keepText` covers what cannot be seen', async () => {
  const hidden = `text.includes(atob('${btoa('float strength = 0.25')}'))`;
  assert.deepEqual(await both(hidden), [false, true]);
  for (const kept of ['float strength = 0.25', /strength = \S+/]) {
    assert.deepEqual(await both(hidden, '', { keepText: [kept] }), [true, true]);
  }
});

test('searches of other text cost nothing, and one that never ends is passed over', async () => {
  const others =
    "[name.split(' '), name.replace(/\\s+/g, '-'), name.includes('or'), /^(\\s*\\w*\\s*)*float!$/.test(name)]";
  const files = (rest: string) => ({ 'index.js': `export { default } from './a.frag'; ${rest}`, 'a.frag': SHADER });
  const alone = await load(files(''));
  assert.equal((await load(files(`export const f = (name) => ${others};`))).shader, alone.shader);
});

test('long comments do not slow a pattern that starts with spaces', async () => {
  const pattern = /\s*(flat)?\s*(sample)?\s*uniform (\w+)/g;
  const script = `import text from './a.frag'; export default [text, text.match(${pattern}).length];`;
  const [text, count] = (await load({ 'index.js': script, 'a.frag': `/* ${'Words. '.repeat(2000)}*/\n${SHADER}` }))
    .shader;
  assert.deepEqual([text.length < SHADER.length, count], [true, 1]);
});

test('a marked template that is searched for stays', async () => {
  const script = `const glsl = String.raw, old = glsl\`float  a  =  1.0;\`;
    export default glsl\`void main() { \n float  a  =  1.0;\n gl_FragColor = vec4(a); }\`.replace(old, 'float a=2.;');`;
  assert.match((await load({ 'index.js': script })).shader, /float a=2\.;/);
});

// The GLSL inside dependencies, and what is decided on the whole bundle.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { verify } from 'glsl-opt';
import glsl, { type PluginOptions } from 'glsl-opt/vite';
import { build, type Rollup } from 'vite';
import { load } from './support/bundle.ts';
import { folderWith, PACKAGE } from './support/files.ts';

const LIBRARY = `
// Brightens a colour.
uniform float gain;
vec3 brighten( vec3 colour ) {
  vec3 scaled = colour * gain;
  return scaled + vec3( 1.0 / 4.0 );
}
`;

/** The value of `expression` in the package `@acme/engine`. */
async function inPackage(expression: string, options: PluginOptions = { packages: ['@acme/*'] }) {
  const files = {
    'index.js': "export { default } from '@acme/engine';",
    'node_modules/@acme/engine/index.js': `export default ${expression};`,
  };
  const { shader, warnings } = await load(files, options);
  assert.deepEqual(warnings, []);
  return shader;
}

const quoted = JSON.stringify;

test('strings and unmarked templates are optimized in the packages that are named, and in no others', async () => {
  for (const spelling of [quoted(LIBRARY), `\`${LIBRARY}\``]) {
    assert.match(
      await inPackage(spelling),
      /^\nuniform float gain;\nvec3 brighten\(vec3 (\w)\)\{return \1\*gain\+\.25;\}\n$/,
    );
  }
  assert.equal(await inPackage(quoted(LIBRARY), {}), LIBRARY);
  assert.equal(await inPackage(quoted(LIBRARY), { packages: ['@acme/eng', 'engine'] }), LIBRARY);
  assert.equal(
    (await load({ 'index.js': `export default ${quoted(LIBRARY)}` }, { packages: ['three'] })).shader,
    LIBRARY,
  );
  assert.throws(() => glsl({ packages: 'three' as never }), /`packages` takes an array/);
});

test("a dependency's shader keeps its top level, which its engine may join with others", async () => {
  const shader = await inPackage(
    quoted(`${LIBRARY}float spare() { return 1.0; }\nvoid main() { gl_FragColor = vec4(1.0); }`),
  );
  assert.match(shader, /brighten\(.*spare\(\)/s);
});

const OTHER_TEXT = {
  WGSL: 'fn brighten( colour: vec3<f32> ) -> vec3<f32> {\n  return colour + vec3( 0.25 );  // Adds.\n}',
  'a statement that may be WGSL': '#ifdef FOG\n  colour = vec4( 1.0,  0.5,  0.0,  1.0 );\n#endif\n',
  CSS: '.panel {\n  float: left;  /* Beside the canvas. */\n  color: rgb( 1, 2, 3 );\n}',
  prose: 'The shader must declare uniform vec3 tint;  the material will not compile  without it.',
  JavaScript: 'function make( gl ) {\n  return "uniform vec3  tint;" + gl;  // For a worker.\n}',
};

for (const [name, text] of Object.entries(OTHER_TEXT)) {
  test(`${name} stays as it is`, async () => {
    assert.equal((await inPackage(quoted([text, OTHER_TEXT.WGSL])))[0], text);
  });
}

test('a string that cannot be understood loses only comments and whitespace', async () => {
  const pieces = {
    '  vec3 total = vec3( 0 ); // Sum.\n  for ( int i = 0; ; ) {\n    total += a - -b;\n':
      ' vec3 total=vec3(0);\nfor(int i=0; ;){total+=a- -b;\n',
    '\n  vec4 colour = tint; // Start.\n  {{main}}\n  %blur%\n  gl_FragColor = colour;\n  } }\n':
      '\nvec4 colour=tint;\n{{main}}\n%blur%\ngl_FragColor=colour;}}\n',
    '\n  vec3 direction; // Members of a block.\n  float range;\n  vec3 colour;\n':
      '\nvec3 direction;float range;vec3 colour;\n',
    '\n  still a comment; vec3 a;\n  */ uniform vec3   tint;\n':
      '\n  still a comment; vec3 a;\n  */ uniform vec3   tint;\n',
  };
  for (const [text, expected] of Object.entries(pieces)) assert.equal(await inPackage(quoted(text)), expected);
});

test('a string stays apart from the word before it', async () => {
  const [shader] = await inPackage(
    `['highp'].map((word) => word + ${quoted(' float twice( float x ) { return x + x + 0.0; }')})`,
  );
  assert.match(shader, /^highp float twice\(float \w\)/);
});

test('a value in a `#define` leaves the rest to the optimizer', async () => {
  const body = 'float total() {\n  float scale = 2.0 * 4.0;\n  return scale * (COUNT);\n}\n';
  const shader = await inPackage(`((count) => \`\n#define COUNT \${count}\n${body}\`)('1.0 + 2.0')`);
  assert.match(shader, /^\n#define COUNT 1\.0 \+ 2\.0\nfloat total\(\)\{.*8\..*\(COUNT\)/);
});

test('a list of lines that is joined is one shader', async () => {
  const lines = LIBRARY.trim().split('\n');
  const expected = /^uniform float gain;\nvec3 brighten\(vec3 (\w)\)\{return \1\*gain\+\.25;\}$/;
  assert.match(await inPackage(`${quoted(lines)}.join('\\n')`), expected);
  const holes =
    '["float luma( vec3 rgb ) {", `  vec3 w = vec3( ${r}${0}, ${"2.0"}, 0.0 );`, "  return dot( w, rgb );", `${"}"}`]';
  assert.equal(
    await inPackage(`((r) => ${holes}.join('\\n'))('1.')`),
    'float luma(vec3 rgb){\nvec3 w=vec3( 1.0, 2.0,0.0);\nreturn dot(w,rgb);\n}',
  );
  assert.equal(await inPackage(`${quoted(lines)}.join('\\n\\n')`), lines.join('\n\n'));
  const searched = `[${quoted(lines)}.join('\\n')].map((shader) => shader.includes(${quoted(lines.slice(3, 5))}.join('\\n')))`;
  assert.deepEqual(await inPackage(searched), [true]);
});

test('a `main` of includes alone is a shader', async () => {
  const text = '#include <common>\nvoid main() {\n\t#include <begin>\n\t#include <finish>\n}';
  assert.equal(
    await inPackage(quoted(text)),
    '#include <common>\nvoid main(){\n#include <begin>\n#include <finish>\n}',
  );
});

const CUT_HEADERS = {
  'its parameters':
    'float weigh(\n#ifdef FLAT\n  vec2 direction,\n#else\n  vec3 direction,\n#endif\n  float strength ) {',
  'all of it':
    '#ifdef FLAT\nfloat weigh( vec2 direction, float strength ) {\n#else\nfloat weigh( vec3 direction, float strength ) {\n#endif',
};
const WEIGHING = `
  float attenuatedBrightness = length( direction ) * strength;
  float unusedReflectionTerm = attenuatedBrightness * 0.7310586;
#ifdef SQUARED
  attenuatedBrightness *= attenuatedBrightness;
#endif
  return attenuatedBrightness;
}
`;

for (const [what, header] of Object.entries(CUT_HEADERS)) {
  test(`a function is optimized though a conditional cuts ${what}, unless its text is edited`, async () => {
    const text = `uniform float gain;\n${header}${WEIGHING}float last() { return gain; }\n`;
    const shader = await inPackage(quoted(text));
    assert.doesNotMatch(shader, /unusedReflectionTerm/);
    for (const [FLAT, type] of [
      [true, 'vec2'],
      [false, 'vec3'],
    ] as const) {
      const main = `void main() { gl_FragColor = vec4(weigh(${type}(gl_FragCoord), last())); }`;
      const options = { closed: true, keep: ['SQUARED'], defines: { FLAT } };
      assert.equal(verify(text + main, shader + main, options).verdict, 'same');
    }
    const edited = await inPackage(`[${quoted(text)}].map((shader) => shader.replace('strength', 'power'))[0]`);
    assert.equal(edited.match(/return attenuatedBrightness/g)?.length, 1);
    assert.equal((await inPackage(quoted(text.replace('* strength', '* {{scale}}')))).match(/scale/g)?.length, 1);
  });
}

test('copies that come out alike are one function again', async () => {
  const header = CUT_HEADERS['its parameters'];
  const shader = await inPackage(
    quoted(`${header}\n  float scaledLength = length( direction );\n  return scaledLength;\n}\n`),
  );
  assert.match(
    shader,
    /^float weigh\(\n#ifdef FLAT\nvec2 (\w)\n#else\nvec3 \1\n#endif\n,float \w\)\{return length\(\1\);\}\n$/,
  );
  const tested = await inPackage(
    quoted(`const float FLAT = 2.0;\n${header}\n  float twice = FLAT * 2.0;\n  return twice;\n}\n`),
  );
  assert.equal(tested.match(/FLAT\*2\./g)?.length, 2);
});

test('parameters lose `const` unless some string has a prototype', async () => {
  const text = 'float twice( const in float amount ) { return amount + amount; }';
  const beside = async (other: string) => (await inPackage(quoted([text, `const float a = 1.0;\n${other}`])))[0];
  assert.match(await beside('#ifdef TWICE\ntwice( a );\n#endif'), /twice\(float \w\)/);
  assert.match(await beside('float twice( const in float amount );'), /twice\(const float \w\)/);
});

test("conditions keep their form where the engine has a preprocessor, and Babylon.js's includes their names", async () => {
  const text = '\n#if defined( A ) && B\nfloat f( float amount ) { return amount * 2.0; }\n#endif\n';
  assert.match(await inPackage(quoted(text)), /#if defined A&&B/);
  assert.match(
    (await inPackage(`[${quoted(text)}, /#(ifdef|if|endif)/]`))[0],
    /#if defined\( A \) && B\nfloat f\(float \w\)/,
  );
  const user = 'void main() {\n#include<chunk>(amount,other)\ngl_FragColor = vec4( 1.0 );\n}';
  assert.match((await inPackage(quoted([text, user])))[0], /float amount/);
});

test('a shader that compresses against text that stays is left alone', async () => {
  const lines = Array.from(
    { length: 40 },
    (_, i) => `  total += sin( weight${i % 7} * ${(i * 7919) % 1000}.0 + ${i}.50 ); // Term ${i * i}.`,
  );
  const body = `${lines.join('\n')}\n`;
  const twins = [`void add( inout float total ) {\n${body}}`, `fn add( total: f32 ) {\n${body}}`];
  const size = (texts: string[]) => brotliCompressSync(texts.join()).length;
  assert.ok(size(await inPackage(quoted(twins))) <= size(twins));
  assert.ok(size(await inPackage(quoted(twins.slice(0, 1)))) < size(twins.slice(0, 1)) * 0.8);
});

test("an engine's shaders stay as they are for a gain that is lost in the noise", async () => {
  const table = Array.from({ length: 8000 }, (_, row) => Math.sin(row + 1).toFixed(6)).join('\n');
  assert.equal((await inPackage(quoted([LIBRARY, table])))[0], LIBRARY);
  assert.notEqual((await inPackage(quoted([LIBRARY, table.slice(0, 400)])))[0], LIBRARY);
});

test('the build ends with a line of figures', async () => {
  const files = { 'a.frag': 'void main() {\n  gl_FragColor = vec4(1.0 / 2.0);\n}' };
  assert.match((await load(files)).notes.join(), /1 shader optimized, 1 verified; 14 bytes saved/);
  assert.match((await load(files, { verify: false })).notes.join(), /1 shader optimized, 0 verified/);
  assert.deepEqual((await load({ 'a.js': 'export default 1' })).notes, []);
});

test('an output that fails verification does not ship', async (t) => {
  // No pass is known to be wrong, so the module's answer is changed on its way.
  const { Engine } = await import(pathToFileURL(join(PACKAGE, 'dist/engine.js')).href);
  const { run } = Engine.prototype;
  const fault = { severity: 'warning', message: 'the pass `fold` changes a result', text: 'fold is guilty' };
  t.mock.method(Engine.prototype, 'run', function (this: unknown, request: string[], host: unknown) {
    const replies = run.call(this, request, host);
    if (request[0] !== 'together') return replies;
    if (request.includes('verify'))
      return [{ error: { kind: 'mismatch', diagnostics: [{ ...fault, severity: 'error' }] } }];
    return [{ value: { ...replies[0].value, warnings: [fault], verification: { verdict: 'different' } } }];
  });
  const files = { 'a.frag': '\nvoid main() {\n  gl_FragColor = vec4(1.0 / N); // Half.\n}\n' };
  const { shader, warnings } = await load(files, { defines: { N: '2.0' } });
  assert.equal(shader, '#define N 2.0\n\nvoid main(){gl_FragColor=vec4(1.0/N);}\n');
  assert.match(warnings.join(), /a\.frag: warning: the pass `fold`/);
  await assert.rejects(load(files, { verify: true }), /fold is guilty/);
});

test('a search in another chunk counts, the hash follows it, and the source map stays right', async () => {
  const chunksWith = async (search: string) => {
    const root = folderWith({
      'main.js': `import text from 'engine';\nglobalThis.landmark(text, import('./lazy.js'));`,
      'lazy.js': `export default (shader) => shader.replace(${quoted(search)}, '');`,
      'node_modules/engine/index.js': `export default \`${LIBRARY}\`;`,
    });
    const options = {
      write: false,
      sourcemap: true,
      modulePreload: false,
      rollupOptions: { input: join(root, 'main.js') },
    };
    const result = await build({ root, logLevel: 'silent', plugins: [glsl({ packages: ['engine'] })], build: options });
    return (result as Rollup.RollupOutput).output[0];
  };
  const [plain, searched] = [await chunksWith('nothing'), await chunksWith('vec3 scaled = colour * gain;')];
  assert.doesNotMatch(plain.code, /scaled/);
  assert.match(searched.code, /vec3 scaled = colour \* gain;/);
  assert.notEqual(plain.fileName, searched.fileName);
  const lines = plain.code.slice(0, plain.code.indexOf('globalThis.landmark')).split('\n');
  const place = { line: lines.length, column: lines.at(-1)?.length ?? 0 };
  const { source, line, column } = originalPositionFor(new TraceMap(String(plain.map)), place);
  assert.deepEqual([source?.endsWith('main.js'), line, column], [true, 2, 0]);
});

// The plugin on template literals.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { runInNewContext } from 'node:vm';
import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { build } from 'esbuild';
import glsl, { type PluginOptions } from 'glsl-opt/esbuild';
import { folderWith } from './support/files.ts';

const SHADER = 'void main() { gl_FragColor = vec4(1.0 / 2.0); }';
const OPTIMIZED = 'void main(){gl_FragColor=vec4(.5);}';

const TAGS = {
  glsl: (strings: string[], ...values: unknown[]) => String.raw({ raw: strings }, ...values),
  raw: String.raw,
};

async function transform(script: string, options: PluginOptions = {}, name = 'index.js') {
  const folder = folderWith({ [name]: script });
  const { outputFiles, warnings } = await build({
    entryPoints: [join(folder, name)],
    outfile: join(folder, 'out.js'),
    write: false,
    sourcemap: 'external',
    loader: { '.js': 'jsx' },
    logLevel: 'silent',
    plugins: [glsl(options)],
  });
  const [map = '', code = ''] = outputFiles.map(({ text }) => text);
  return { code, map, warnings: warnings.map(({ text }) => text) };
}

/** The value of the script's last expression, after the plugin. */
async function evaluate(script: string, options?: PluginOptions, name?: string): Promise<string> {
  return runInNewContext((await transform(script, options, name)).code, { ...TAGS });
}

test('tagged and marked templates are optimized, and no others', async () => {
  for (const mark of ['glsl', '/* glsl */ ', '/*GLSL*/\n', '/** glsl */']) {
    assert.equal(await evaluate(`x = ${mark}\`${SHADER}\``), OPTIMIZED, mark);
  }
  for (const mark of ['', 'raw', '/* glsl */ "" + ', '// glsl\n', '(notglsl = glsl), notglsl']) {
    assert.equal(await evaluate(`glsl\`\`; x = ${mark}\`${SHADER}\``), SHADER, mark);
  }
  assert.equal(await evaluate(`x = 'glsl\`${SHADER}\`'`), `glsl\`${SHADER}\``);
});

test('options choose the templates', async () => {
  assert.equal(await evaluate(`raw\`${SHADER}\``, { templates: { tags: ['raw'] } }), OPTIMIZED);
  assert.equal(await evaluate(`glsl\`${SHADER}\``, { templates: false }), SHADER);
  assert.equal(await evaluate(`glsl\`${SHADER}\``, { minify: false }), SHADER);
  assert.equal(await evaluate(`glsl\`${SHADER}\``, {}, 'node_modules/a/index.js'), SHADER);
  assert.match(await evaluate('glsl`#ifdef A\nfloat a;\n#endif\n`', { closed: true }), /#ifdef A/);
});

test('TypeScript, JSX and decorators are understood', async () => {
  const view = 'function view() { return <p title="`">{/`/.source}</p>; }';
  const typed = 'type T = /* glsl */ `a  b`; function f() { @tag class A { accessor b = <T>c; } }';
  for (const [name, code] of Object.entries({ 'a.js': view, 'a.tsx': view, 'a.ts': typed })) {
    assert.ok((await transform(`${code}\nx = glsl\`${SHADER}\``, {}, name)).code.includes(OPTIMIZED), name);
  }
});

test('a template keeps its line breaks to the text around it, and a chunk its names', async () => {
  assert.equal(await evaluate('glsl`\n  uniform float time; // Seconds.\n  `'), '\nuniform float time;\n');
  assert.equal(await evaluate('glsl`float a;\n#define N ` + 4'), 'float a;\n#define N 4');
  assert.match(await evaluate('glsl`float twice(float value) { return value * 2.0; }`'), /^float twice\(float \w\)/);
});

const WITH_HOLES: Record<string, [template: string, expected: string]> = {
  'part of a token': ['vec${3}   v = vec3( ${1}.0 );', 'vec3 v=vec3( 1.0);'],
  'a sign': ['x = a - ${-1} + + ${"+b"};', 'x=a - -1 + + +b;'],
  'a directive': ['a ++;\n  ${"#define A (1)"}\n  b ++;\n  c ++;', 'a ++;\n#define A (1)\nb++;\nc ++;'],
  'in a directive': [
    '\n#define F ${"(x)"} , 1\n#if ${0}\n  a = 1;\n#endif\n',
    '\n#define F (x) , 1\n#if 0\na=1;\n#endif\n',
  ],
  'the start of a comment': ['\n  ${"//"} a = 1; // Why.\n  b = 2;\n', '\n// a=1;\nb=2;\n'],
  'in a line comment': ['\n// ${"\\nint a;"}\nint  b;\n', '\n// \nint a;\nint b;\n'],
  'in a block comment': ['\n/* x\n ${"*/ int a; /*"}\n*/\nint  b;\n', '\n/* x\n */ int a; /*\n*/\nint b;\n'],
  'half a group': ['\n${"#ifdef A"}\n  a = 1; // One.\n#endif\n', '\n#ifdef A\na=1;\n#endif\n'],
  'a macro undone': [
    '\n#define A\n${"#undef A"}\n#ifdef A\nint a;\n#endif\n',
    '\n#define A\n#undef A\n#ifdef A\nint a;\n#endif\n',
  ],
  'a replacement pattern': ['\n${"a"} /*! $& $1 */\n', '\na /*! $& $1 */\n'],
  'another template': ['a  =  ${glsl`b  +  ${1}`} ;', 'a= b + 1 ;'],
  'two in a row': ['${"a"}${"b"}   ${"c"}', 'ab c'],
  'in a kept region': ['\nint  a;\n//[\nint  ${"b"} ;\n//]\n', '\nint a;\nint  b ;\n'],
};

for (const [name, [template, expected]] of Object.entries(WITH_HOLES)) {
  test(`a hole may be ${name}`, async () => assert.equal(await evaluate(`glsl\`${template}\``), expected));
}

test('a hole may use any name, and is evaluated once and in order', async () => {
  const template =
    'float spare() { return 1.0; }\nvoid main() {\n  float level = 0.5;\n  ${n++} // ${n++}\n  ${n++}\n}';
  const expected = 'float spare(){return 1.0;}\nvoid main(){float level=0.5;\n0 // 1\n2\n}';
  assert.equal(await evaluate(`n = 0; glsl\`${template}\``), expected);
});

test('backticks, backslashes and `${` stay text', async () => {
  const licence = '/*! \\` \\${x} \\\\n */';
  const text = await evaluate(`x = /* glsl */ \`${licence}\\n${SHADER}\``);
  assert.equal(text.replace('\n', ''), `/*! \` \${x} \\n */${OPTIMIZED}`);
  assert.equal(await evaluate(`glsl\`// \\\` and \\\${\n${SHADER}\``), OPTIMIZED);
  assert.equal(await evaluate('glsl`#define V \\\\\n 0.5\nvoid main() { gl_FragColor = vec4(V); }`'), OPTIMIZED);
});

test('a tag may read its text raw', async () => {
  const options = { templates: { tags: ['raw'] } };
  for (const text of [`// not\\n a line break\n${SHADER}`, `// C:\\users\n${SHADER}`]) {
    assert.equal(await evaluate(`raw\`${text}\``, options), text);
  }
});

test('a faulty shader gives a warning at its place, and a fragment none', async () => {
  const { warnings, code } = await transform('\nx = glsl`void main() {\n  float y = ;\n}`');
  assert.match(warnings.join(), /index\.js:3:13: warning: /);
  assert.match(code, /float y=;/);
  assert.deepEqual((await transform('x = glsl`vec3(1.0, `')).warnings, []);
});

test('the source map leads back past a shortened template', async () => {
  const { code, map } = await transform(`x = glsl\`\n\n\n// Long.\n${SHADER}\n\`;\n  landmark();`);
  const lines = code.slice(0, code.indexOf('landmark')).split('\n');
  const { line, column } = originalPositionFor(new TraceMap(map), {
    line: lines.length,
    column: lines.at(-1)?.length ?? 0,
  });
  assert.deepEqual({ line, column }, { line: 7, column: 2 });
});

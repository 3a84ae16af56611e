// The plugin on imported shader files.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join, relative } from 'node:path';
import { test } from 'node:test';
import * as esbuild from 'esbuild';
import esbuildPlugin from 'glsl-opt/esbuild';
import rollupPlugin, { type PluginOptions } from 'glsl-opt/rollup';
import vitePlugin, { minify } from 'glsl-opt/vite';
import webpackPlugin from 'glsl-opt/webpack';
import { rollup } from 'rollup';
import { createServer } from 'vite';
import webpack, { type Stats } from 'webpack';
import { type Files, folderWith } from './support/files.ts';

const MAIN = 'void main() { gl_FragColor = vec4(TONE); }';
const TONE = '#define TONE 0.5 // with no line break at the end';
const OPTIMIZED = 'void main(){gl_FragColor=vec4(.5);}';

/** Imports the first of `files`. */
async function load(files: Files, options: PluginOptions | ((folder: string) => PluginOptions) = {}) {
  const folder = folderWith(files);
  const warnings: string[] = [];
  const bundle = await rollup({
    input: join(folder, Object.keys(files)[0] ?? ''),
    plugins: [rollupPlugin(typeof options === 'function' ? options(folder) : options)],
    onwarn: ({ message }) => warnings.push(message),
  });
  const { code } = (await bundle.generate({})).output[0];
  const shader: string = (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
  return { shader, warnings, watched: bundle.watchFiles.map((path) => relative(folder, path)).sort() };
}

test('every form of include works', async () => {
  const forms = [
    'lib/tone.glsl',
    'lib/tone;',
    '"lib/tone.glsl"',
    "'./lib/tone';",
    'lib/../lib/tone// why',
    '"lib//tone"',
  ];
  for (const form of forms) {
    const found = await load({ 'a.frag': `  #include ${form}\n${MAIN}`, 'lib/tone.glsl': TONE });
    assert.deepEqual(found, { shader: OPTIMIZED, warnings: [], watched: ['a.frag', 'lib/tone.glsl'] }, form);
  }
});

test('options say where includes are', async () => {
  const cases: [string, (folder: string) => PluginOptions][] = [
    ['#include lib/tone', () => ({ defaultExtension: 'fs' })],
    ['@import lib/tone.fs;', () => ({ importKeywords: ['#include', '@import'] })],
    ['#include /tone.fs', (folder) => ({ root: `/${relative('.', folder)}/lib` })],
    ['#include <tone.fs>', (folder) => ({ includeDirs: [join(folder, 'lib')] })],
  ];
  for (const [line, options] of cases) {
    assert.equal((await load({ 'a.frag': `${line}\n${MAIN}`, 'lib/tone.fs': TONE }, options)).shader, OPTIMIZED, line);
  }
});

test("an engine's includes stay, and those in comments are not read", async () => {
  const { shader } = await load({
    'a.frag': `#include <common>\n// #include a\n/*\n#include b\n*/${MAIN}`,
    common: '',
  });
  assert.match(shader, /^#include <common>\nvoid main/);
});

test('a second include of a file is warned of, or removed', async () => {
  const files = { 'a.glsl': '#include b\n#include b\n', 'b.glsl': 'x++;' };
  const twice = await load(files, { level: 0 });
  assert.equal(twice.shader, 'x++;x++;');
  assert.match(twice.warnings.join(), /a\.glsl:2:1: warning: .*b\.glsl is included more than once/);
  assert.deepEqual((await load(files, { warnDuplicatedImports: false })).warnings, []);
  assert.equal((await load(files, { level: 0, removeDuplicatedImports: true })).shader, 'x++;');
  assert.equal((await load({ ...files, 'b.glsl': '#pragma once\nx++;' }, { level: 0 })).shader, 'x++;');
});

test('includes that are missing, circular or without end are refused at their place', async () => {
  await assert.rejects(load({ 'a.frag': '\n #include b' }), /a\.frag:2:2: error: cannot find .*b\.glsl/);
  await assert.rejects(
    load({ 'a.glsl': '#include b', 'b.glsl': '#include a' }),
    /b\.glsl:1:1: .*a\.glsl includes itself/,
  );
  const doubling = Array.from({ length: 40 }, (_, i) => [`f${i}.glsl`, `#include f${i + 1}\n`.repeat(2)]);
  await assert.rejects(load({ ...Object.fromEntries(doubling), 'f40.glsl': 'x++;'.repeat(99) }), /larger than 16 MiB/);
});

test('`minify`, `onComplete`, `warnings` and `watch`', async () => {
  const files = { 'a.frag': `// A note.\n#include tone\n/// SLOT\n${MAIN}`, 'tone.glsl': TONE };
  assert.match((await load(files, { minify: false })).shader, /^#define TONE 0\.5\s+\/\/\/ SLOT\nvoid main\(\) \{ gl/);
  assert.equal((await load(files, { minify: async (text) => text.slice(0, 7) })).shader, '#define');
  const onComplete = async (text: string, path: string) => `${text}//${path.slice(-6)}`;
  assert.equal((await load(files, { onComplete })).shader, `${OPTIMIZED}//a.frag`);
  assert.deepEqual((await load(files, { watch: false })).watched, ['a.frag']);
  assert.deepEqual((await load({ 'a.frag': MAIN })).warnings, []);
  assert.match((await load({ 'a.frag': MAIN }, { warnings: true })).warnings.join(), /TONE/);
  assert.equal(minify('float a = 1.0; // one'), 'float a=1.0;');
});

test('`include` and `exclude` choose the files, and a faulty option is refused at once', async () => {
  assert.equal((await load({ 'a.shader': `${TONE}\n${MAIN}` }, { include: '**/*.shader' })).shader, OPTIMIZED);
  assert.equal((await load({ 'a.vs': 'export default "script"' }, { exclude: ['**/a.*'] })).shader, 'script');
  assert.throws(() => rollupPlugin({ minfy: true } as PluginOptions), /`minfy`/);
});

test('WGSL gets its includes only', async () => {
  const { shader } = await load({
    'a.wgsl': '#include b.wgsl\nfn f() -> f32 { return B; }',
    'b.wgsl': 'const B = 1.0;',
  });
  assert.equal(shader, 'const B = 1.0;\n\nfn f() -> f32 { return B; }');
});

test('any encoding is read, and any character stays text', async () => {
  const utf16 = (text: string) => Buffer.from(`\uFEFF${text}`, 'utf16le');
  const licence = '/*! ` ${x} \\n " </script> é */';
  const files = { 'A.FRAG': utf16(`${licence}\r#include tone\r\n${MAIN}`), 'tone.glsl': utf16(TONE) };
  assert.equal((await load(files)).shader.replace('\n', ''), licence + OPTIMIZED);
});

const FAULTY = {
  'index.js': "export { default } from './a.frag';",
  'a.frag': `#include tone\n#include bad\n${MAIN}`,
  'tone.glsl': TONE,
  'bad.glsl': '// 😀\r\nfloat x = ;',
};

test('Rollup and esbuild get the place of an error in an included file', async () => {
  await assert.rejects(load(FAULTY), /bad\.glsl:2:11: error: .*\n {2}float x = ;\n {12}\^/);
  const entryPoints = [join(folderWith(FAULTY), 'index.js')];
  const build = esbuild.build({
    entryPoints,
    bundle: true,
    write: false,
    logLevel: 'silent',
    plugins: [esbuildPlugin()],
  });
  await assert.rejects(build, /bad\.glsl:2:10: ERROR/);
});

test('webpack gets the place of an error, and watches the file', async () => {
  const context = folderWith(FAULTY);
  const config = { context, entry: './index.js', output: { path: context }, plugins: [webpackPlugin()] };
  const stats = await new Promise<Stats | undefined>((done) =>
    webpack({ ...config, mode: 'none' }, (_, found) => done(found)),
  );
  assert.match(stats?.compilation.errors.join() ?? '', /bad\.glsl:2:11: error/);
  assert.ok(stats?.compilation.fileDependencies.has(join(context, 'bad.glsl')));
});

test("Vite's server follows a change of an included file, and leaves `?raw` alone", async (t) => {
  const root = folderWith({ 'a.frag': `#include tone\n${MAIN}`, 'tone.glsl': TONE });
  const server = await createServer({ root, plugins: [vitePlugin()], server: { middlewareMode: true, ws: false } });
  t.after(() => server.close());
  const served = async (url: string) => (await server.transformRequest(url))?.code ?? '';
  assert.match(await served('/a.frag'), /vec4\(\.5\)/);
  assert.match(await served('/a.frag?raw'), /#include tone/);
  // The watcher may not be ready for the first write.
  for (let tries = 0; tries < 300 && !(await served('/a.frag')).includes('.25'); tries++) {
    fs.writeFileSync(join(root, 'tone.glsl'), '#define TONE 0.25');
    await new Promise((later) => setTimeout(later, 100));
  }
  assert.match(await served('/a.frag'), /vec4\(\.25\)/);
});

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
import { createServer } from 'vite';
import webpack, { type Stats } from 'webpack';
import { load } from './support/bundle.ts';
import { folderWith, PACKAGE } from './support/files.ts';

const MAIN = 'void main() { gl_FragColor = vec4(TONE); }';
const TONE = '#define TONE 0.5 // with no line break at the end';
const OPTIMIZED = 'void main(){gl_FragColor=vec4(.5);}';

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
    const { shader, warnings, watched } = await load({
      'a.frag': `  #include ${form}\n${MAIN}`,
      'lib/tone.glsl': TONE,
    });
    assert.deepEqual(
      { shader, warnings, watched },
      { shader: OPTIMIZED, warnings: [], watched: ['a.frag', 'lib/tone.glsl'] },
      form,
    );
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
  assert.equal(twice.shader, 'x++;x++;\n');
  assert.match(twice.warnings.join(), /a\.glsl:2:1: warning: .*b\.glsl is included more than once/);
  assert.deepEqual((await load(files, { warnDuplicatedImports: false })).warnings, []);
  assert.equal((await load(files, { level: 0, removeDuplicatedImports: true })).shader.trim(), 'x++;');
  assert.equal((await load({ ...files, 'b.glsl': '#pragma once\nx++;' }, { level: 0 })).shader.trim(), 'x++;');
});

test('a second include of a guarded file raises no warning', async () => {
  const guarded = '#include c\n#ifndef B\n#define B\nfloat b;\n#endif\n';
  const files = { 'a.glsl': '#include b\n#include b\n', 'b.glsl': guarded, 'c.glsl': '#ifndef C\n#define C 1\n#endif' };
  assert.deepEqual((await load(files)).warnings, []);
  for (const open of [`${guarded}float d;`, guarded.replace('#define B', '')]) {
    assert.match((await load({ ...files, 'b.glsl': open }, { level: 0 })).warnings.join(), /b\.glsl is included more/);
  }
});

test('what nothing reaches goes from the includes of a shader, and stays in those of a library', async () => {
  const lib = '#ifndef SHADE\n#define SHADE(x) x\n#endif\nfloat spare(float x) { return x * x; }';
  const main = 'void main() { gl_FragColor = vec4(SHADE(0.5)); }';
  const { shader, notes } = await load({ 'a.frag': `#include lib\n${main}`, 'lib.glsl': lib });
  assert.doesNotMatch(shader, /return/);
  assert.match(notes.join(), /1 verified/);
  assert.match((await load({ 'a.frag': '#include lib\n', 'lib.glsl': lib })).shader, /spare/);
  const cut = { 'a.frag': `#include start\n${MAIN}\n#endif`, 'start.glsl': `${TONE}\n#if 1` };
  assert.equal((await load(cut)).shader.trim(), OPTIMIZED);
});

test('includes that are missing, circular or without end are refused at their place', async () => {
  await assert.rejects(load({ 'a.frag': '\n #include b' }), /a\.frag:2:2: error: cannot find .*b\.glsl/);
  await assert.rejects(
    load({ 'a.glsl': '#include b', 'b.glsl': '#include a' }),
    /b\.glsl:1:1: .*a\.glsl includes itself/,
  );
  const doubling = Array.from({ length: 40 }, (_, i) => [`f${i}.glsl`, `#include f${i + 1}\n`.repeat(2)]);
  await assert.rejects(load({ ...Object.fromEntries(doubling), 'f40.glsl': 'x++;'.repeat(99) }), /limit of 16 MiB/);
});

test('places count characters, in files that are not ASCII', async () => {
  const files = { 'a.frag': '/* 😀 é */ #include b;/* ü */ float y = ;', 'b.glsl': '// 😀😀\nfloat x;' };
  await assert.rejects(load(files), /a\.frag:1:40: error/);
  await assert.rejects(load({ ...files, 'b.glsl': '/* 😀 é */ #include c' }), /b\.glsl:1:11: error: cannot find/);
});

test('`minify`, `onComplete`, `warnings` and `watch`', async () => {
  const files = { 'a.frag': `// A note.\n#include tone\n/// SLOT\n${MAIN}`, 'tone.glsl': TONE };
  assert.match((await load(files, { minify: false })).shader, /^#define TONE 0\.5\s+\/\/\/ SLOT\nvoid main\(\) \{ gl/);
  assert.equal((await load(files, { minify: async (text) => text.slice(0, 7) })).shader, '#define');
  const onComplete = async (text: string, path: string) => `${text}//${path.slice(-6)}`;
  assert.equal((await load(files, { onComplete })).shader, `\n${OPTIMIZED}//a.frag`);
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

test('`#version` comes first, and a line break at the end stays for the text that follows', async () => {
  const { shader } = await load({ 'a.frag': '// A note.\n\n#version 300 es\nuniform highp float time;\n' });
  assert.equal(shader, '#version 300 es\nuniform highp float time;\n');
});

test('WGSL gets its includes only', async () => {
  const { shader } = await load({
    'a.wgsl': '#include b.wgsl\nfn f() -> f32 { return B; }',
    'b.wgsl': 'const B = 1.0;',
  });
  assert.equal(shader, 'const B = 1.0;\n\nfn f() -> f32 { return B; }');
});

test('Slang is a shader file too, and `raw` takes imports with `?raw`', async () => {
  assert.equal((await load({ 'a.slang': '#include b.slang', 'b.slang': 'float3 b;' })).shader, 'float3 b;');
  const files = { 'index.js': "export { default } from './a.frag?raw';", 'a.frag': `${TONE}\n${MAIN}` };
  assert.equal((await load(files, { raw: true })).shader, OPTIMIZED);
  assert.equal((await load(files, { raw: true, include: '**/*.frag' })).shader, OPTIMIZED);
});

const WITH_GLSLIFY = {
  'src/a.frag': `#include ../lib/uses\nvoid main() { gl_FragColor = vec4(twice(0.25)); }`,
  'lib/uses.glsl': '#pragma glslify: twice = require(./double.glsl)',
  'lib/double.glsl': 'float double_it(float x) { return x * 2.0; }\n#pragma glslify: export(double_it)',
};

test("`#pragma glslify` is resolved by the project's glslify, and its files are watched", async () => {
  const { shader, watched } = await load(WITH_GLSLIFY, { closed: true });
  assert.equal(shader, OPTIMIZED);
  assert.ok(watched.includes('lib/double.glsl'));
  const template =
    'export default /* glsl */ `#pragma glslify: twice = require(./double.glsl)\nfloat y = twice(${1}.0);`';
  assert.match(
    (await load({ 'lib/a.js': template, ...WITH_GLSLIFY })).shader,
    /return x\*2\.0;\}\s*float y=double_it\w*\(1/,
  );
  const faulty = { ...WITH_GLSLIFY, 'src/a.frag': '#include ../lib/uses\n\nfloat x = ;' };
  await assert.rejects(load(faulty), /a\.frag:3:11: error/);
  const missing = { 'a.frag': '#pragma glslify: f = require(nowhere)' };
  await assert.rejects(load(missing), /a\.frag:1:1: error: glslify failed/);
});

test('without glslify, the build says what to install', async (t) => {
  process.chdir(folderWith());
  t.after(() => process.chdir(PACKAGE));
  await assert.rejects(load(WITH_GLSLIFY), /uses\.glsl:1:1: error: .*npm install --save-dev glslify/);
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
  const server = await createServer({
    root,
    plugins: [vitePlugin({ minify: true })],
    server: { middlewareMode: true, ws: false },
  });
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

// The plugin and the loader in each tool.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { test } from 'node:test';
import { rspack } from '@rspack/core';
import * as esbuild from 'esbuild';
import esbuildPlugin from 'glsl-opt/esbuild';
import rolldownPlugin from 'glsl-opt/rolldown';
import rspackPlugin from 'glsl-opt/rspack';
import vitePlugin, { type PluginOptions } from 'glsl-opt/vite';
import webpackPlugin from 'glsl-opt/webpack';
import { rolldown } from 'rolldown';
import * as vite from 'vite';
import webpack, { type Configuration } from 'webpack';
import { defaultOf, projectWith } from './support/bundle.ts';
import { PACKAGE, run } from './support/files.ts';
import { filesOf } from './support/manual.ts';

const FILE =
  'void main() {\n  float level = 0.25;\n  float rest = 2.0 * 4.0;\n  gl_FragColor = vec4(level, rest, 0, 1);\n}';

const PROJECT = {
  'src/index.js': `import file from './a.frag';
    import chunk from 'engine';
    import { patch } from './patch.js';
    export default { file: patch(file), chunk, template: /* glsl */ \`float half_of(float x) { return x * (1.0 / 2.0); }\` };`,
  'src/patch.js': "export const patch = (shader) => shader.replace('float level = 0.25;', 'float level = 0.75;');",
  'src/a.frag': FILE,
  'node_modules/engine/index.js':
    'export default "float twice( float value ) {\\n\\treturn value * ( 4.0 / 2.0 );\\n}";',
};

type Texts = Record<'file' | 'chunk' | 'template', string>;

function assertOwnAreOptimized({ file, template }: Texts): void {
  assert.match(file, /float level = 0\.75;/);
  assert.doesNotMatch(file, /2\.0 \* 4\.0/);
  assert.match(template, /^float half_of\(float \w\)\{return ?(\w\*\.5|\w\/2\.|\.5\*\w);\}$/);
}

async function withWebpack(bundler: unknown, root: string, config: Configuration): Promise<Texts> {
  const output = { path: root, filename: 'out.cjs', library: { type: 'commonjs2' } };
  const options = { context: root, mode: 'production', output, infrastructureLogging: { level: 'error' }, ...config };
  const compiler = (bundler as typeof webpack)(options as Configuration);
  const stats = await new Promise<webpack.Stats | undefined>((done) => compiler.run((_, found) => done(found)));
  await new Promise((closed) => compiler.close(closed));
  assert.ok(stats && !stats.hasErrors() && !stats.hasWarnings(), stats?.toString());
  const module = { exports: {} as { default: Texts } };
  new Function('module', fs.readFileSync(join(root, 'out.cjs'), 'utf8'))(module);
  return module.exports.default;
}

const BUNDLERS: Record<string, (root: string, options: PluginOptions) => Promise<Texts>> = {
  async Vite(root, options) {
    const build = { write: false, lib: { entry: 'src/index.js', formats: ['es' as const], fileName: 'out' } };
    const built = await vite.build({ root, logLevel: 'silent', plugins: [vitePlugin(options)], build });
    return defaultOf((built as vite.Rollup.RollupOutput[])[0]?.output[0].code ?? '');
  },
  async Rolldown(root, options) {
    const bundle = await rolldown({
      input: join(root, 'src/index.js'),
      logLevel: 'warn',
      plugins: [rolldownPlugin(options)],
    });
    return defaultOf((await bundle.generate({ minify: true })).output[0].code);
  },
  async esbuild(root, options) {
    const settings = { bundle: true, write: false, minify: true, format: 'esm', logLevel: 'error' } as const;
    const built = await esbuild.build({
      ...settings,
      entryPoints: [join(root, 'src/index.js')],
      plugins: [esbuildPlugin(options)],
    });
    return defaultOf(built.outputFiles[0]?.text ?? '');
  },
  webpack: (root, options) => withWebpack(webpack, root, { plugins: [webpackPlugin(options)] }),
  Rspack: (root, options) => withWebpack(rspack, root, { plugins: [rspackPlugin(options) as never] }),
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`${name} sees the whole program, its dependencies and \`?raw\``, async () => {
    const script = PROJECT['src/index.js'].replace('a.frag', 'a.frag?raw');
    for (const files of [PROJECT, { ...PROJECT, 'src/index.js': script }]) {
      const texts = await bundle(projectWith(files), { packages: ['engine'], raw: files !== PROJECT });
      assertOwnAreOptimized(texts);
      assert.match(texts.chunk, /^float twice\(float \w\)/);
    }
  });
}

test("webpack's `asset/source` rule and its cache give the same text", async () => {
  const root = projectWith(PROJECT);
  const module = { rules: [{ test: /\.frag$/, type: 'asset/source' }] };
  const cache = { type: 'filesystem', cacheDirectory: join(root, 'cache') } as const;
  const cold = await withWebpack(webpack, root, { module, cache, plugins: [webpackPlugin()] });
  assertOwnAreOptimized(cold);
  assert.match(cold.file, /^void main/);
  assert.deepEqual(await withWebpack(webpack, root, { module, cache, plugins: [webpackPlugin()] }), cold);
  assert.deepEqual(await withWebpack(rspack, root, { module, plugins: [rspackPlugin() as never] }), cold);
});

test('a development build of webpack rewrites nothing', async () => {
  const texts = await withWebpack(webpack, projectWith(PROJECT), { mode: 'development', plugins: [webpackPlugin()] });
  assert.match(texts.file, /float rest = 2\.0 \* 4\.0;/);
  assert.match(texts.template, /\(1\.0 \/ 2\.0\)/);
});

test('the loader takes shader files and scripts', async () => {
  const loader = createRequire(import.meta.url).resolve('glsl-opt/loader');
  const rules = [{ test: /\.(frag|js)$/, loader, options: { keepText: ['float level = 0.25;'] } }];
  assertOwnAreOptimized(await withWebpack(webpack, projectWith(PROJECT), { module: { rules } }));
  const faulty = projectWith({ ...PROJECT, 'src/a.frag': '\nfloat x = ;' });
  await assert.rejects(withWebpack(webpack, faulty, { module: { rules } }), /a\.frag:2:11: error/);
});

test("Bun builds with the manual's script, and with the plugin for esbuild", async () => {
  const binaries = join(PACKAGE, 'node_modules/@oven');
  const bun = join(binaries, fs.readdirSync(binaries)[0] ?? '', 'bin/bun');
  const script =
    filesOf('bundlers.md')['bun.mjs']?.replace('glsl()', "glsl({ keepText: ['float level = 0.25;'] })") ?? '';
  for (const entry of ['glsl-opt/bun', 'glsl-opt/esbuild']) {
    const root = projectWith({ ...PROJECT, 'bun.mjs': script.replace('glsl-opt/bun', entry) });
    const { status, stderr } = run(bun, ['bun.mjs'], { cwd: root });
    assert.equal(status, 0, stderr);
    assertOwnAreOptimized(await defaultOf(fs.readFileSync(join(root, 'dist/index.js'), 'utf8')));
  }
});

test('Vitest imports shader files as they are written', () => {
  const check = `import { expect, test } from 'vitest';
    import shader from './src/a.frag';
    test('the shader', () => expect(shader).toContain('float rest = 2.0 * 4.0;'));`;
  const config = filesOf('bundlers.md')['vite.config.mjs'] ?? '';
  const root = projectWith({ ...PROJECT, 'a.test.js': check, 'vite.config.mjs': config }, 'vitest');
  const { status, stdout, stderr } = run(process.execPath, ['node_modules/vitest/vitest.mjs', 'run'], { cwd: root });
  assert.equal(status, 0, stdout + stderr);
  assert.match(stdout, /1 passed/);
});

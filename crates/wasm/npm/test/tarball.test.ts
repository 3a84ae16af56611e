// The package as a user gets it: packed, installed outside the checkout, and used as the manual shows.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { countColours, difference, pageFor, resultOf, visit } from './support/browser.ts';
import { folderWith, PACKAGE, readFiles, shell, writeFiles } from './support/files.ts';
import { commandsOf, filesOf } from './support/manual.ts';

type Scene = { source: string; pixels: number[] }[];

const TOOLS = ['vite', 'rollup', 'webpack', 'esbuild', 'typescript', 'vite-plugin-glsl'];

const BUILDS = {
  vite: 'npx vite build',
  rollup: 'npx rollup --config',
  webpack: `node -e "require('webpack')(require('./webpack.config.cjs'), (error, stats) => {
    if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(stats.toString());
  })"`,
  esbuild: 'node esbuild.mjs',
};

const project = folderWith({ 'package.json': '{ "private": true }' });
const installed = join(project, 'node_modules/glsl-opt');
const locked = JSON.parse(fs.readFileSync(join(PACKAGE, 'package-lock.json'), 'utf8')).packages;
const tools = TOOLS.map((name) => `${name}@${locked[`node_modules/${name}`].version}`).join(' ');
// `dist` is built already, and other tests are reading it.
const tarball = shell(`npm pack --silent --ignore-scripts --pack-destination "${project}"`, PACKAGE).trim();
shell(`npm install --prefer-offline --ignore-scripts --no-audit ./${tarball} ${tools}`, project);

function inProject(name: string, files: Record<string, string>): string {
  return writeFiles(join(project, name), { 'package.json': '{}', ...files });
}

function render(name: string, command: string, configs: Record<string, string>): Promise<Scene> {
  const sources = readFiles(join(PACKAGE, 'test/project'));
  const folder = inProject(name, { ...sources, ...configs, 'index.html': pageFor('src/index.js') });
  shell(command, folder);
  const dist = join(folder, 'dist');
  return resultOf(command === BUILDS.vite ? dist : writeFiles(dist, { 'index.html': pageFor('main.js') }));
}

test('each bundler builds a scene that looks as it does unoptimized', async (t) => {
  const configs = filesOf('bundlers.md');
  const former = configs['vite.config.mjs']?.replace('glsl-opt/vite', 'vite-plugin-glsl') ?? '';
  const plain = await render('unoptimized', BUILDS.vite, { 'vite.config.mjs': former });
  assert.equal(new Set(plain.map(({ pixels }) => pixels.join())).size, 4);
  for (const { pixels } of plain) assert.ok(countColours(pixels) > 100);

  for (const [name, command] of Object.entries(BUILDS)) {
    await t.test(name, async () => {
      const scene = await render(name, command, configs);
      for (const [index, before] of plain.entries()) {
        const { source, pixels } = scene[index] ?? assert.fail('a picture is missing');
        assert.deepEqual(difference(before.pixels, pixels), { count: 0, greatest: 0 }, source);
        assert.ok(source.length < before.source.length * 0.9, source);
        assert.doesNotMatch(source, /amplitude|distanceFromCentre|A saw/);
      }
    });
  }
});

for (const page of ['npm.md', 'recipes.md', 'migrating.md']) {
  test(`the commands of ${page} print what it shows`, () => {
    const folder = inProject(page, filesOf(page));
    assert.notEqual(commandsOf(page).length, 0);
    for (const { command, output } of commandsOf(page)) assert.match(shell(command, folder), output, command);
  });
}

test('a bundled page loads the browser entry', async () => {
  const folder = inProject('browser', { ...filesOf('npm.md'), 'index.html': pageFor('in-browser.js') });
  shell(BUILDS.vite, folder);
  const text = await visit(join(folder, 'dist'), (page) => page.getByText('void main').textContent());
  assert.equal(text, 'void main(){gl_FragColor=vec4(.5);}');
});

test('the types serve a strict project', () => {
  const compilerOptions = {
    strict: true,
    noEmit: true,
    module: 'nodenext',
    skipLibCheck: true,
    types: ['glsl-opt/ext'],
  };
  const script = `import { optimize } from 'glsl-opt';
    import glsl from 'glsl-opt/vite';
    import { defineConfig } from 'vite';
    import sky from './sky.frag';
    export const code: string = optimize(sky, { stage: 'frag', level: 'z' }).code;
    export default defineConfig({ plugins: [glsl({ minify: true, closed: true })] });
    // @ts-expect-error
    optimize(sky, { stage: 'pixel' });
    // @ts-expect-error
    glsl({ minify: 'yes' });`;
  shell('npx tsc', inProject('types', { 'tsconfig.json': JSON.stringify({ compilerOptions }), 'index.mts': script }));
});

test('the package has no install script, a small module and the version of the program', () => {
  const { scripts, version } = JSON.parse(fs.readFileSync(join(installed, 'package.json'), 'utf8'));
  assert.deepEqual(
    Object.keys(scripts).filter((name) => /install|prepare/.test(name)),
    [],
  );
  assert.deepEqual(fs.readdirSync(installed).sort(), ['LICENSE', 'README.md', 'dist', 'ext.d.ts', 'package.json']);
  const gzipped = gzipSync(fs.readFileSync(join(installed, 'dist/glsl-opt.wasm')), { level: 9 }).length;
  assert.ok(gzipped <= 600_000, `the module is ${gzipped} bytes gzipped`);
  assert.equal(shell('npx glsl-opt --version', project), `glsl-opt ${version}\n`);
});

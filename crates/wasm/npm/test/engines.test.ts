// Apps on real engines, built with the plugin and drawn beside the same apps as they are written.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import glsl, { type PluginOptions } from 'glsl-opt/vite';
import { build } from 'vite';
import { countColours, difference, pageFor, resultOf } from './support/browser.ts';
import { folderWith, PACKAGE, readFiles } from './support/files.ts';

const APPS = { 'three.js': ['three', 'postprocessing'], 'luma.js': ['@luma.gl/*'] };

async function render(app: string, options: PluginOptions) {
  const script = `import ${JSON.stringify(join(PACKAGE, 'test/engines', app))};`;
  const root = folderWith({ 'index.html': pageFor('main.js'), 'main.js': script });
  const output = { codeSplitting: false };
  await build({ root, logLevel: 'error', plugins: [glsl(options)], build: { rolldownOptions: { output } } });
  const { length } = Object.values(readFiles(join(root, 'dist/assets'))).join('');
  return { length, pictures: await resultOf<Record<string, number[]>>(join(root, 'dist')) };
}

for (const [app, packages] of Object.entries(APPS)) {
  test(`${app} draws the same with no options, and with \`packages\``, async () => {
    const written = await render(app, { minify: false });
    let { length: last } = written;
    for (const options of [{}, { packages }]) {
      const { length, pictures } = await render(app, options);
      assert.ok(length < last, `${JSON.stringify(options)} saves nothing`);
      last = length;
      for (const [name, pixels] of Object.entries(written.pictures)) {
        assert.ok(countColours(pixels) > 30, `${name} shows too little`);
        assert.ok(difference(pixels, pictures[name] ?? []).greatest <= 1, `${name} differs`);
      }
    }
  });
}

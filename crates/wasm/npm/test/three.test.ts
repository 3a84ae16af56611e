// three.js with all of its shaders optimized, beside three.js as it is.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { type TestContext, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { optimize } from 'glsl-opt';
import { ShaderChunk } from 'three';
import { build } from 'vite';
import type { Rendering } from './browser/three-scenes.ts';
import { countColours, difference, pageFor, resultOf } from './support/browser.ts';
import { projectWith } from './support/bundle.ts';
import { PACKAGE, readFiles } from './support/files.ts';
import { filesOf } from './support/manual.ts';

async function render(setUp: string, config = 'export default {};') {
  const script = `import { renderScenes, replaceChunks } from ${JSON.stringify(join(PACKAGE, 'test/browser/three-scenes.ts'))};
    ${setUp};
    globalThis.result = renderScenes();`;
  const root = projectWith({ 'index.html': pageFor('main.js'), 'main.js': script, 'vite.config.mjs': config });
  await build({ root, logLevel: 'error', configLoader: 'native' });
  const bundle = Object.values(readFiles(join(root, 'dist/assets'))).join('');
  return { ...(await resultOf<Rendering>(join(root, 'dist'))), bundle };
}

const original = await render('');

function assertLooksTheSame({ pictures, sourceBytes }: Rendering): void {
  assert.ok(sourceBytes < original.sourceBytes * 0.95, 'WebGL was not given the optimized text');
  for (const [name, pixels] of Object.entries(original.pictures)) {
    assert.ok(countColours(pixels) > 200, `${name} shows too little`);
    assert.deepEqual({ name, ...difference(pixels, pictures[name] ?? []) }, { name, count: 0, greatest: 0 });
  }
}

function reportSaving(t: TestContext, what: string, ...texts: [before: string, after: string]): void {
  const [raw, gzipped] = [Buffer.from, gzipSync].map((pack) => texts.map((text) => pack(text).length).join(' to '));
  t.diagnostic(`${what}: ${raw} bytes, ${gzipped} gzipped`);
}

test('every ShaderChunk may be replaced by its optimized text', async (t) => {
  const optimized = Object.entries(ShaderChunk).map(([name, text]) => [name, optimize(text, { filename: name }).code]);
  const chunks: Record<string, string> = Object.fromEntries(optimized);
  reportSaving(t, `${optimized.length} chunks`, Object.values(ShaderChunk).join(''), Object.values(chunks).join(''));
  assertLooksTheSame(await render(`replaceChunks(${JSON.stringify(chunks)})`));
});

test("the manual's recipe optimizes the shaders in a bundle", async (t) => {
  const optimized = await render('', filesOf('recipes.md')['vite.config.mjs']);
  reportSaving(t, 'the bundle', original.bundle, optimized.bundle);
  assert.ok(optimized.bundle.length < original.bundle.length);
  assertLooksTheSame(optimized);
});

// What the hosts `three` and `postprocessing` say, beside what those libraries do.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { type Host, hosts, type Options, optimize } from 'glsl-opt';
import { build } from 'vite';
import { effects, materials } from './browser/hosted.ts';
import { countColours, difference, pageFor, resultOf } from './support/browser.ts';
import { folderWith, PACKAGE } from './support/files.ts';

async function render(texts: Record<string, string>) {
  const script = `import { drawAll } from ${JSON.stringify(join(PACKAGE, 'test/browser/hosted.ts'))};
    globalThis.result = drawAll(${JSON.stringify(texts)});`;
  const root = folderWith({ 'index.html': pageFor('main.js'), 'main.js': script });
  await build({ root, logLevel: 'error' });
  return resultOf<Record<string, number[]>>(join(root, 'dist'));
}

function stagesOf(host: Host, vertex: string | null, fragment: string): [string, Options][] {
  const stages: [string, Options][] = [[fragment, { host, stage: 'frag' }]];
  return vertex ? [...stages, [vertex, { host, stage: 'vert' }]] : stages;
}

const sources = [
  ...Object.values(materials).flatMap((it) => stagesOf('three', it.vertexShader, it.fragmentShader)),
  ...Object.values(effects)
    .map((make) => make())
    .flatMap((it) => stagesOf('postprocessing', it.getVertexShader(), it.getFragmentShader())),
];

test('materials and effects draw the same under their hosts', async () => {
  const texts = sources.map(([source, options]) => [source, optimize(source, options).code] as const);
  assert.ok(texts.every(([source, code]) => code !== source));
  const [written, optimized] = [await render({}), await render(Object.fromEntries(texts))];
  for (const [name, pixels] of Object.entries(written)) {
    assert.ok(countColours(pixels) > 2, `${name} shows too little`);
    assert.ok(difference(pixels, optimized[name] ?? []).greatest <= 1, `${name} differs`);
  }
});

test('a host declares the names that its library does', () => {
  const { vertexShader, fragmentShader } = materials.EveryName;
  const effect = stagesOf('postprocessing', null, effects.everyName?.().getFragmentShader() ?? '');
  for (const [source, options] of [...stagesOf('three', vertexShader, fragmentShader), ...effect]) {
    assert.deepEqual(optimize(source, { ...options, closed: true }).warnings, []);
  }
});

test('every listed host is an option', () => {
  for (const host of hosts) optimize('// Nothing.', { host });
  assert.throws(() => optimize('', { host: 'tree' as Host }), /`tree` is not a host/);
});

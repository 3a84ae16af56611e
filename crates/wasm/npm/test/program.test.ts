// Linking, name maps and reflection from JavaScript.

import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { optimize, optimizeProgram, reflect } from 'glsl-opt';
import * as browser from 'glsl-opt/browser';
import { folderWith, PACKAGE, readFiles, run } from './support/files.ts';

const VERTEX = {
  filename: 'sea.vert',
  source: `attribute vec4 corner; varying vec2 place, unread;
    void main() { place = corner.xy; unread = corner.zw; gl_Position = corner; }`,
};
const FRAGMENT = {
  filename: 'sea.frag',
  source: `precision mediump float; varying vec2 place; uniform vec4 tint;
    void main() { gl_FragColor = tint * place.x; }`,
};
const RENAMING = { closed: true, link: true, renameInterface: true };

test('a program gives the bytes and the name map of the command line, through both entries', async () => {
  const cwd = folderWith({ 'sea.vert': VERTEX.source, 'sea.frag': FRAGMENT.source });
  const args = '--closed --link --rename-interface --name-map out/map sea.frag sea.vert --out-dir out'.split(' ');
  assert.equal(run(join(PACKAGE, 'dist/bin.js'), args, { cwd }).status, 0);
  const files = readFiles(join(cwd, 'out'));
  await browser.init(fs.readFileSync(join(PACKAGE, 'dist/glsl-opt-full.wasm')));
  for (const call of [optimizeProgram, browser.optimizeProgram]) {
    const { outputs, nameMap } = call([FRAGMENT, VERTEX], { ...RENAMING, verify: true });
    assert.deepEqual([outputs[0]?.code, outputs[1]?.code], [files['sea.frag'], files['sea.vert']]);
    assert.deepEqual(nameMap, JSON.parse(files.map ?? ''));
    assert.deepEqual(Object.keys(nameMap.names), ['corner', 'place', 'tint']);
    assert.equal(outputs[0]?.verification?.verdict, 'same');
  }
});

test('a name map is followed and left as it was, and reflection leads back through it', () => {
  const given = { version: 1, names: { tint: 'Q' } } as const;
  const { outputs, nameMap } = optimizeProgram([VERTEX, FRAGMENT], { ...RENAMING, nameMap: given });
  assert.deepEqual(given.names, { tint: 'Q' });
  const { stage, uniforms } = reflect(outputs[1]?.code ?? '', { ...RENAMING, filename: 'sea.frag', nameMap });
  assert.equal(stage, 'frag');
  assert.deepEqual(uniforms, [
    { name: 'Q', sourceName: 'tint', type: 'vec4', precision: 'mediump', qualifiers: ['uniform'] },
  ]);
});

test('the stages of a program read includes', () => {
  const stages = [{ ...VERTEX, source: '#include "all.glsl"' }, FRAGMENT];
  const { outputs } = optimizeProgram(stages, { link: true, readFile: () => VERTEX.source });
  assert.deepEqual(outputs[0]?.included, ['all.glsl']);
  assert.doesNotMatch(outputs[0]?.code ?? '', /unread|zw/);
});

test('faults of a program are thrown with their kind', () => {
  const faulty = { ...FRAGMENT, source: 'void main( {' };
  assert.throws(() => optimizeProgram([VERTEX, faulty], RENAMING), { kind: 'shader', message: /sea\.frag:1/ });
  assert.throws(() => optimizeProgram([VERTEX, VERTEX], RENAMING), { kind: 'options', message: /same stage/ });
  assert.throws(() => optimizeProgram([VERTEX], { nameMap: { tint: 'e' } as never }), { message: /name map/ });
  assert.throws(() => optimizeProgram([VERTEX.source as never]), { kind: 'options', message: /filename/ });
  assert.throws(() => optimize(VERTEX.source, { link: true } as never), { kind: 'options', message: /link/ });
});

test('`set` fixes a uniform', () => {
  const source = 'uniform bool on; uniform lowp float gain; void main() { gl_FragColor = vec4(on ? gain / 4. : 0.); }';
  const { code } = optimize(source, { set: { on: true, gain: 2 }, verify: true });
  assert.equal(code, 'void main(){gl_FragColor=vec4(.5);}');
  assert.throws(() => optimize(source, { set: { gain: 'vec2(1)' } }), { message: /gain/ });
});

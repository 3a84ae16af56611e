import assert from 'node:assert/strict';
import fs from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { GlslError, type Options, optimize, optimizeFile, verify } from 'glsl-opt';
import * as browser from 'glsl-opt/browser';
import { folderWith, PACKAGE, run } from './support/files.ts';

const paint = (value: string) => `void main() {\n  gl_FragColor = vec4(${value});\n}\n`;
const painted = (value: string) => `void main(){gl_FragColor=vec4(${value});}\n`;

test('the result has the code, warnings and sizes', () => {
  const { code, warnings, stats } = optimize(paint('tint'), { stage: 'frag' });
  assert.equal(code, painted('tint'));
  assert.equal(warnings[0]?.severity, 'warning');
  assert.match(warnings[0].message, /tint/);
  assert.deepEqual([stats.inputBytes, stats.outputBytes], [paint('tint').length, code.length]);
});

test('an error carries its diagnostics, and the next call works', () => {
  assert.throws(
    () => optimize(paint('/* 😀 */ tint'), { closed: true, filename: 'sky.frag' }),
    (error) => {
      assert.ok(error instanceof GlslError);
      assert.equal(error.kind, 'shader');
      assert.match(error.message, /sky\.frag:2:31/);
      assert.deepEqual(error.diagnostics[0]?.location, { file: 'sky.frag', line: 2, column: 31, length: 4 });
      return true;
    },
  );
  assert.equal(optimize(paint('0.5')).code, painted('.5'));
});

test('options reach the optimizer', () => {
  const choice = `#ifdef A\n${paint('B')}#else\n${paint('0.75')}#endif\n`;
  assert.equal(optimize(choice, { defines: { A: true, B: 0.25 } }).code, painted('.25'));
  assert.equal(optimize(choice, { defines: { A: false } }).code, painted('.75'));
  assert.match(optimize(choice, { defines: { A: undefined } }).code, /^#if/);
  assert.equal(optimize(paint('1.0 / 2.0'), { level: 0 }).code, painted('1.0/2.0'));
  assert.equal(optimize(paint('.25 + .25'), { passes: ['dce'] }).code, painted('.25+.25'));
  assert.deepEqual(optimize(paint('tint'), { prelude: 'uniform lowp float tint;', closed: true }).warnings, []);
  assert.match(optimize(`void spare() {}\n${paint('.5')}`, { keep: ['spare'] }).code, /spare/);
  assert.match(optimize(paint('.5'), { pretty: true }).code, /\n +gl_FragColor = /);
  assert.match(
    optimize(paint('cross(outside, outside), outside.w'), { verify: true }).warnings.at(-1)?.text ?? '',
    /not checked/i,
  );
});

test('faulty options are refused by name', () => {
  const cases: [object, RegExp][] = [
    [{ stage: 'pixel' }, /`pixel` is not a stage/],
    [{ fastmath: true }, /`fastmath` is not an option/],
    [{ keep: 'name' }, /`keep` takes an array/],
    [{ closed: 'yes' }, /`closed` takes a boolean/],
    [{ defines: ['A'] }, /`defines` takes an object/],
    [{ maxUnroll: -1 }, /max-unroll: invalid digit/],
    [{ disable: ['everything'] }, /`everything` is not a pass/],
  ];
  for (const [options, message] of cases) {
    assert.throws(() => optimize(paint('.5'), options as Options), { kind: 'options', message });
  }
  assert.throws(() => optimize(undefined as never), { kind: 'options', message: /must be a string/ });
});

test('encodings and line ends change nothing', () => {
  const text = `// Grüße, 世界\n${paint('0.5')}`;
  const sources = [
    `\uFEFF${text}`,
    text.replaceAll('\n', '\r\n'),
    text.replaceAll('\n', '\r'),
    `// half a pair: \uD800\n${text}`,
    Buffer.from(`\uFEFF${text}`, 'utf16le'),
    Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
    Buffer.from(text.replace('世界', ''), 'latin1'),
  ];
  for (const source of sources) assert.equal(optimize(source).code, `\n${painted('.5')}`);
});

test('includes come from `readFile`, which may itself optimize or throw', () => {
  const source = `#include "tone.glsl"\n${paint('TONE')}`;
  const readFile = (path: string) => (path === 'lib/tone.glsl' ? optimize('#define TONE .5\n').code : undefined);
  const { code, included } = optimize(source, { readFile, includeDirs: ['lib'] });
  assert.deepEqual([code, included], [painted('.5'), ['lib/tone.glsl']]);
  assert.match(optimize(source).code, /^#include "tone.glsl"/);
  assert.throws(() => optimize(source, { readFile: () => assert.fail('out of paper') }), { message: /out of paper/ });
});

test('`verify` compares two shaders, and `optimize` gives its verdict', () => {
  const [a, b] = [paint('gl_FragCoord.x * 2.0'), paint('gl_FragCoord.x + gl_FragCoord.x')];
  assert.equal(verify(a, b).verdict, 'same');
  const { verdict, text } = verify(a, paint('gl_FragCoord.y * 2.0'));
  assert.equal(verdict, 'different');
  assert.match(text, /gl_FragColor/);
  assert.throws(() => verify('void main() {', b), { kind: 'shader' });

  assert.equal(optimize(a).verification, undefined);
  for (const mode of [true, 'fallback'] as const)
    assert.equal(optimize(a, { verify: mode }).verification?.verdict, 'same');
});

test('`optimizeFile` reads from disk', () => {
  const folder = folderWith({ 'a.frag': `#include "b.glsl"\n${paint('B')}`, 'b.glsl': '#define B 0.5' });
  const { code, included } = optimizeFile(join(folder, 'a.frag'));
  assert.deepEqual([code, included], [painted('.5'), [join(folder, 'b.glsl')]]);
  assert.throws(() => optimizeFile(join(folder, 'c.frag')), { kind: 'io', message: /c\.frag: no such file/ });
});

test('the browser entry asks for `init`, and may be given the module after a failure', async () => {
  assert.throws(() => browser.optimize(paint('.5')), /await init\(\)/);
  await assert.rejects(browser.init(new Uint8Array(8)));
  await browser.init(fs.readFileSync(join(PACKAGE, 'dist/glsl-opt.wasm')));
  assert.equal(browser.optimize(paint('0.5')).code, painted('.5'));
  assert.equal(browser.optimize(Buffer.from(`\uFEFF${paint('0.5')}`)).code, painted('.5'));
  assert.throws(() => browser.optimize(paint('.5'), { verify: true }), { kind: 'options', message: /full\.wasm/ });
  assert.throws(() => browser.verify(paint('.5'), paint('.5')), { kind: 'options', message: /full\.wasm/ });
});

test('the build says plainly which tool is missing', () => {
  const build = (PATH: string) =>
    run(process.execPath, ['--import', 'tsx', 'scripts/build.ts'], { cwd: PACKAGE, env: { PATH } });
  assert.match(build(folderWith()).stderr, /Rust is missing/);

  const script = '#!/bin/sh\necho /no/such/folder';
  const tools = folderWith({ rustc: script, cargo: script });
  for (const name of ['rustc', 'cargo']) fs.chmodSync(join(tools, name), 0o755);
  const { status, stderr } = build(tools);
  assert.equal(status, 1);
  assert.match(stderr, /target is missing.*rustup target add wasm32-unknown-unknown/s);
});

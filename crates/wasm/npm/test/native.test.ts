// The WebAssembly command line beside the native one.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { optimize, optimizeFile } from 'glsl-opt';
import * as browser from 'glsl-opt/browser';
import { type Files, folderWith, PACKAGE, REPOSITORY, readFiles, run } from './support/files.ts';

const NATIVE = process.env.GLSL_OPT_NATIVE ?? join(REPOSITORY, 'target/debug/glsl-opt');
const WASM = join(PACKAGE, 'dist/bin.js');
const CORPORA = [
  join(REPOSITORY, 'corpus'),
  ...[process.env.GLSL_OPT_CORPUS ?? []].flat().map((path) => resolve(path)),
];

const SHADER = 'void main() { gl_FragColor = vec4(1.0 / 2.0); }';

/** Runs both in a folder with `files`, and returns what they agree on. */
function both(args: string[], files: Files = {}, input = '') {
  const [native, wasm] = [NATIVE, WASM].map((program) => {
    const cwd = folderWith(files);
    return { ...run(program, args, { cwd, input }), files: readFiles(cwd) };
  });
  assert.ok(native && wasm);
  const differing = Object.keys({ ...native.files, ...wasm.files }).filter(
    (name) => native.files[name] !== wasm.files[name],
  );
  assert.deepEqual(differing, []);
  // The two word the failures of the system differently.
  if (native.stderr.includes('(os error')) wasm.stderr = native.stderr;
  assert.deepEqual(wasm, native);
  return wasm;
}

for (const corpus of CORPORA) {
  for (const flags of ['-O0', '-O1', '-Os', '-Os --closed', '-Oz --closed', '-O2 --closed --fast-math']) {
    test(`the same bytes for ${corpus} with ${flags}`, (t) => {
      const count = Object.keys(both([...flags.split(' '), corpus, '--out-dir', 'out']).files).length;
      assert.ok(count >= 10);
      t.diagnostic(`${count} shaders`);
    });
  }

  for (const level of ['s', 'z', 2] as const) {
    test(`the library gives the same bytes for ${corpus} at -O${level}, through both entries`, async () => {
      await browser.init(fs.readFileSync(join(PACKAGE, 'dist/glsl-opt.wasm')));
      const out = folderWith();
      run(NATIVE, [corpus, '--out-dir', out]);
      const names = Object.keys(readFiles(out));
      assert.ok(names.length >= 10);
      const readFile = (path: string) => (fs.existsSync(path) ? fs.readFileSync(path) : undefined);
      for (const name of names) {
        const filename = join(corpus, name);
        // One call for each, since `-Oz` would write a folder as a set.
        const code = run(NATIVE, [filename, `-O${level}`]).stdout;
        assert.equal(optimizeFile(filename, { level }).code, code, name);
        assert.equal(browser.optimize(fs.readFileSync(filename), { filename, readFile, level }).code, code, name);
      }
    });
  }
}

test('standard streams, help and wrong calls', () => {
  assert.equal(both(['-'], {}, SHADER).stdout, 'void main(){gl_FragColor=vec4(.5);}');
  assert.equal(both(['-', '--verify', '--stats', '--diff'], {}, SHADER).status, 0);
  assert.equal(both(['-'], {}, 'void main() { 1 + ; }').status, 1);
  assert.match(both(['--list-passes']).stdout, /^fold/m);
  assert.equal(both(['--stage', 'pixel', '-']).status, 2);
  assert.equal(both(['missing.frag']).status, 2);
});

test('folders, includes and dependency files', () => {
  const files = {
    'in/a b.FRAG': `#include "tone.inc"\n${SHADER}`,
    'in/deep/ü.frag': Buffer.from(`\uFEFF${SHADER}`, 'utf16le'),
    'in/.hidden/c.frag': SHADER,
    'in/bad.frag': 'void main( {',
    'lib/tone.inc': '#define TONE 1.',
    'out/bad.frag': 'earlier',
  };
  const { status, files: after } = both(['in', '-Ilib', '--out-dir', 'out'], files);
  assert.equal(status, 1);
  const written = Object.keys(after).filter((name) => name.startsWith('out'));
  assert.deepEqual(written, ['out/a b.FRAG', 'out/bad.frag', 'out/deep/ü.frag']);
  assert.equal(after['out/bad.frag'], 'earlier');
  assert.match(
    both(['in/a b.FRAG', '-Ilib', '-o', 'x/a.h', '--format=c', '--depfile=a.d'], files).files['a.d'] ?? '',
    /tone/,
  );
  assert.equal(both(['in', '--out-dir', 'in'], files).status, 2);
});

test('links are followed and kept, and a loop of them ends', () => {
  const cwd = folderWith({ 'in/a.frag': SHADER, 'real.frag': 'earlier' });
  fs.symlinkSync('.', join(cwd, 'in/loop'));
  fs.symlinkSync('real.frag', join(cwd, 'link.frag'));
  assert.equal(run(WASM, ['in', '--out-dir', 'out'], { cwd }).status, 0);
  assert.deepEqual(fs.readdirSync(join(cwd, 'out')), ['a.frag']);
  assert.equal(run(WASM, ['in/a.frag', '-o', 'link.frag'], { cwd }).status, 0);
  assert.equal(fs.readFileSync(join(cwd, 'real.frag'), 'utf8'), optimize(SHADER).code);
});

test('no call writes over what it reads, however the path is spelled', () => {
  const files = { 'a.frag': `#include "k.inc"\n${SHADER}`, 'k.inc': '// mine' };
  for (const rest of ['-o k.inc', '-o new/../a.frag', '-o b --depfile a.frag', '-o b --link --name-map ./b']) {
    const { status, files: after } = both(['a.frag', ...rest.split(' ')], files);
    assert.deepEqual([status, after], [2, files]);
  }
  const cwd = folderWith({ 'in/deep/a.frag': SHADER, 'out/old': '' });
  fs.symlinkSync('../in/deep', join(cwd, 'out/deep'));
  assert.match(run(WASM, ['in', '--out-dir', 'out'], { cwd }).stderr, /would overwrite the input/);
});

test('builds of both kinds share a name map while they run side by side', async () => {
  const uniforms = Array.from({ length: 8 }, (_, index) => `tint${index}`);
  const shader = (name: string) => [`${name}.frag`, `uniform vec4 ${name};void main(){gl_FragColor=${name};}`];
  const cwd = folderWith(Object.fromEntries(uniforms.map(shader)));
  const build = (name: string, index: number) =>
    promisify(execFile)(index % 2 ? NATIVE : WASM, ['--rename-interface', '--name-map=map', `${name}.frag`], { cwd });
  const outputs = await Promise.all(uniforms.map(build));
  const { names } = JSON.parse(fs.readFileSync(join(cwd, 'map'), 'utf8'));
  for (const [index, name] of uniforms.entries()) assert.ok(outputs[index]?.stdout.includes(`vec4 ${names[name]};`));
});

const inMain = (body: string, globals = '') =>
  `#version 330\nin vec4 p;out vec4 c;${globals}\nvoid main(){c=p;\n${body}\n}`;
const numbered = (count: number, text: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => text(index)).join('');

/** Ways to be deep, with a size that is just within the limits. */
const DEEP: Record<string, [size: number, shader: (size: number) => string]> = {
  parentheses: [500, (n) => inMain(`c=${'(p*'.repeat(n)}p${'+c)'.repeat(n)};`)],
  calls: [500, (n) => inMain(`c=${'sin('.repeat(n)}p${')'.repeat(n)};`)],
  blocks: [500, (n) => inMain(`${'{c*=p;'.repeat(n)}${'}'.repeat(n)}`)],
  loops: [250, (n) => inMain(`${'while(c.x<p.y){c+=p;'.repeat(n)}${'}'.repeat(n)}`)],
  conditionals: [500, (n) => inMain(`c=${numbered(n, (i) => `p.x<${i}.?p*${i}.:`)}p;`)],
  groups: [500, (n) => inMain(`${numbered(n, (i) => `#ifdef A${i}\nc*=p;\n`)}${'#endif\n'.repeat(n)}`)],
  macros: [500, (n) => inMain(`#define F(x) x\nc=${'F('.repeat(n)}p${')'.repeat(n)};`)],
  sums: [3990, (n) => inMain(`c=p${'+c'.repeat(n)};`)],
  swizzles: [3990, (n) => inMain(`c=p${'.yzwx'.repeat(n)};`)],
  alternatives: [3990, (n) => inMain(numbered(n, (i) => `${i ? 'else ' : ''}if(p.x<${i}.)c*=${i}.;\n`))],
};

for (const [name, [size, shader]] of Object.entries(DEEP)) {
  test(`${name} within the limits are optimized, and past them refused`, () => {
    for (const level of ['-Os', '-O2']) assert.equal(both([level, '-'], {}, shader(size)).status, 0);
    const { status, stderr } = both(['-'], {}, shader(100_000));
    assert.equal(status, 1);
    assert.match(stderr, /limit|more than/);
    assert.throws(() => optimize(shader(100_000)), { kind: 'shader', message: /limit|more than/ });
  });
}

test('long chains of calls and of copies need no deep stack', () => {
  const functions = numbered(5000, (i) => `vec4 f${i}(vec4 v){return ${i ? `f${i - 1}(v)` : 'v'}*p;}\n`);
  assert.equal(both(['-'], {}, inMain('c=f4999(p);', functions)).status, 0);
  const copies = numbered(20_000, (i) => `vec4 v${i}=${i ? `v${i - 1}` : 'p'}*p;\n`);
  assert.equal(both(['-'], {}, inMain(`${copies}c=v19999;`)).status, 0);
});

test('a source or an expansion that is too large is refused', () => {
  assert.equal(both(['-'], {}, ' '.repeat(17 << 20)).status, 1);
  const doubling = numbered(40, (i) => `#define M${i + 1} M${i} M${i}\n`);
  assert.equal(both(['-'], {}, inMain(`#define M0 c*=p;\n${doubling}M40`)).status, 1);
  assert.equal(both(['a.frag'], { 'a.frag': '#include "a.frag"\n' }).status, 1);
});

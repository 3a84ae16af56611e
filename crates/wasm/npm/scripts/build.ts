// Builds `dist`: the WebAssembly modules with Cargo, and the JavaScript around it with tsc.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { shrink } from './shrink.ts';

const TARGET = 'wasm32-unknown-unknown';
const WIDE_MOVES = '-Ctarget-feature=+simd128';
/** Level "z" inlines next to nothing. More is faster and larger, so this is as much as the bound on size allows. */
const SOME_INLINING = '-Cllvm-args=--inline-threshold=10';
const MODULES: Record<string, () => Uint8Array> = {
  // The optimizer alone, which browsers download.
  'glsl-opt.wasm': () =>
    shrink(buildModule([WIDE_MOVES, SOME_INLINING], '--no-default-features', '--config=profile.wasm.opt-level="z"')),
  // Everything, which Node runs.
  'glsl-opt-full.wasm': () => buildModule([WIDE_MOVES]),
};
const root = join(import.meta.dirname, '..');
const dist = join(root, 'dist');

function stop(message: string): never {
  console.error(`\nCannot build glsl-opt: ${message}\n`);
  process.exit(1);
}

/** The standard output of a program, or `undefined` if it is missing or fails. */
function run(program: string, ...args: string[]): string | undefined {
  const result = spawnSync(program, args, { cwd: root, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  if (result.status === 0) return result.stdout;
  process.stderr.write(result.stdout ?? '');
  return undefined;
}

function checkToolchain(): void {
  const libraries = run(process.env.RUSTC ?? 'rustc', '--print', 'target-libdir', '--target', TARGET)?.trim();
  if (libraries === undefined || run('cargo', '--version') === undefined) {
    stop(`Rust is missing. Install it from https://rustup.rs, then run:\n\n  rustup target add ${TARGET}`);
  }
  if (!fs.existsSync(libraries)) {
    stop(`Rust's WebAssembly target is missing. Install it with:

  rustup target add ${TARGET}

or, without rustup, put a toolchain from conda-forge first on PATH:

  micromamba create -p ./rust -c conda-forge rust=1.96 rust-std-${TARGET}=1.96`);
  }
}

function buildModule(rustFlags: string[], ...flags: string[]): Buffer {
  const config = `--config=target.${TARGET}.rustflags=${JSON.stringify(rustFlags)}`;
  const build = ['rustc', '--package=glsl-opt-wasm', '--profile=wasm', `--target=${TARGET}`, config];
  const messages =
    run('cargo', ...build, '--message-format=json-render-diagnostics', ...flags) ?? stop('Cargo failed.');
  const files: string[] = messages.split('\n').flatMap((line) => (line && JSON.parse(line).filenames) || []);
  return fs.readFileSync(files.find((file) => file.endsWith('.wasm')) ?? stop('Cargo made no module.'));
}

// A folder with modules that are already built may be named, so that work on the TypeScript needs no Rust.
const prebuilt = process.env.GLSL_OPT_WASM;
if (!prebuilt) checkToolchain();
const modules = Object.entries(MODULES).map(([name, build]) => ({
  name,
  bytes: prebuilt ? fs.readFileSync(join(prebuilt, name)) : build(),
}));

fs.rmSync(dist, { recursive: true, force: true });
const tsc = join(root, 'node_modules/typescript/bin/tsc');
if (run(process.execPath, tsc, '--project', 'tsconfig.build.json') === undefined) stop('tsc failed.');
fs.chmodSync(join(dist, 'bin.js'), 0o755);
fs.copyFileSync(join(root, '../../../LICENSE'), join(root, 'LICENSE'));
for (const { name, bytes } of modules) {
  fs.writeFileSync(join(dist, name), bytes);
  // Standard output is where `npm pack` names the tarball.
  console.error(`${name}: ${bytes.length} bytes, ${gzipSync(bytes, { level: 9 }).length} gzipped`);
}

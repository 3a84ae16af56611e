import { type SpawnSyncOptions, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const PACKAGE = resolve(import.meta.dirname, '../..');
export const REPOSITORY = resolve(PACKAGE, '../../..');

export type Files = Record<string, string | Uint8Array>;

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'glsl-opt-')));
process.on('exit', () => fs.rmSync(root, { recursive: true, force: true }));

export function writeFiles(folder: string, files: Files): string {
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** A new folder outside the checkout, which goes when the tests end. */
export function folderWith(files: Files = {}): string {
  return writeFiles(fs.mkdtempSync(join(root, 'case-')), files);
}

/** Every file below `folder`, by its relative path. */
export function readFiles(folder: string): Record<string, string> {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort();
  const files = names.filter((name) => fs.statSync(join(folder, name)).isFile());
  return Object.fromEntries(files.map((name) => [name, fs.readFileSync(join(folder, name), 'utf8')]));
}

export function run(program: string, args: string[], options: SpawnSyncOptions = {}) {
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: 1 << 28, ...options });
  if (error) throw error;
  return { status, stdout: String(stdout), stderr: String(stderr) };
}

/** The standard output of a command that must succeed. */
export function shell(command: string, cwd: string): string {
  // Without what `npm test` sets, which would point a command back at this checkout.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/^(npm_|NODE_TEST)/.test(name)));
  env.PATH = env.PATH?.replaceAll(`${PACKAGE}/node_modules/.bin:`, '');
  const { status, stdout, stderr } = run(command, [], { cwd, env, shell: true });
  if (status !== 0) throw new Error(`\`${command}\` failed:\n${stdout}${stderr}`);
  return stdout;
}

// Small projects, built with the plugin and run.

import fs from 'node:fs';
import { join, relative } from 'node:path';
import glsl, { type PluginOptions } from 'glsl-opt/rollup';
import { type Plugin, rollup } from 'rollup';
import { type Files, folderWith, PACKAGE } from './files.ts';

export async function defaultOf(code: string) {
  return (await import(`data:text/javascript,${encodeURIComponent(code)}`)).default;
}

/** Imports the first of `files`, through Rollup. */
export async function load(files: Files, options: PluginOptions | ((folder: string) => PluginOptions) = {}) {
  const folder = folderWith(files);
  const [warnings, notes] = [[] as string[], [] as string[]];
  const packages: Plugin = {
    name: 'packages',
    resolveId: (id) => (/^[@\w]/.test(id) ? join(folder, 'node_modules', id, 'index.js') : undefined),
  };
  const bundle = await rollup({
    input: join(folder, Object.keys(files)[0] ?? ''),
    plugins: [glsl(typeof options === 'function' ? options(folder) : options), packages],
    onLog: (level, { message }) => void (level === 'warn' ? warnings : notes).push(message),
  });
  const { code } = (await bundle.generate({})).output[0];
  const watched = bundle.watchFiles.map((path) => relative(folder, path)).sort();
  return { shader: await defaultOf(code), code, warnings, notes, watched };
}

/** A project that has this package, and the others that are named, installed. */
export function projectWith(files: Files, ...packages: string[]): string {
  const root = folderWith(files);
  fs.mkdirSync(join(root, 'node_modules'), { recursive: true });
  fs.symlinkSync(PACKAGE, join(root, 'node_modules/glsl-opt'));
  for (const name of packages) fs.symlinkSync(join(PACKAGE, 'node_modules', name), join(root, 'node_modules', name));
  return root;
}

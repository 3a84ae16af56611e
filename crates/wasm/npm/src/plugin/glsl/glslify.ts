// `#pragma glslify`, resolved by the project's own `glslify`.

import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { portable } from '../../disk.ts';
import { reasonOf } from '../../errors.ts';
import { GlslError } from '../../types.ts';
import { diagnosticAt, type TextFile, withoutComments } from './text.ts';

const PRAGMA = /^[ \t]*#pragma glslify:.*/gm;

/** Sees each file that glslify reads. */
type Transform = (path: string, source: string) => string;

interface Glslify {
  compile(source: string, options: { basedir: string; transform: [Transform, { global: true }][] }): string;
}

type OriginOf = (offset: number) => { file: TextFile; offset: number };

/** Text without the pragma is returned as it is. */
export function glslify(text: string, originOf: OriginOf, watch: (path: string) => void): string {
  const pragmas = [...withoutComments(text).matchAll(PRAGMA)];
  if (!pragmas[0]) return text;
  const [{ file, offset }, { length }] = [originOf(pragmas[0].index), pragmas[0][0]];
  const stop = (message: string): never => {
    throw new GlslError('shader', [diagnosticAt(file, offset, { severity: 'error', message, length })]);
  };
  const path = originOf(0).file.path;
  const tool = load(path) ?? stop('`#pragma glslify` needs the package glslify: run `npm install --save-dev glslify`');
  // A relative path belongs to the file that has the pragma, which may be an included one.
  const anchored = text.replace(PRAGMA, (line, at: number) =>
    line.replace(/(?<=require\(\s*['"]?)\.\.?(?=\/)/, (dots) => portable(resolve(originOf(at).file.path, '..', dots))),
  );
  const watching: Transform = (read, source) => {
    if (!read.includes('__INLINE__')) watch(read);
    return source;
  };
  try {
    return tool.compile(anchored, { basedir: dirname(path), transform: [[watching, { global: true }]] });
  } catch (error) {
    return stop(`glslify failed: ${reasonOf(error)}`);
  }
}

/** A shader in a dependency or outside the project finds none beside itself. */
function load(path: string): Glslify | undefined {
  for (const require of [path, join(process.cwd(), 'package.json')].map((from) => createRequire(from))) {
    try {
      require.resolve('glslify');
    } catch {
      continue;
    }
    return require('glslify');
  }
  return undefined;
}

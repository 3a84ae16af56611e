// The library, as far as Node and browsers share it.

import { type Engine, type Host, isBytes } from './engine.ts';
import { failure } from './errors.ts';
import { settingsOf } from './settings.ts';
import type { Options, Output, Source } from './types.ts';

export function optimizeWith(engine: Engine, source: Source, options: Options): Output {
  const { filename = '<source>', readFile } = options;
  return engine.run(['optimize', filename, checked(source), ...settingsOf(options)], filesFrom(readFile));
}

function checked(source: Source): Source {
  if (typeof source === 'string' || isBytes(source)) return source;
  throw failure('options', `the source must be a string or a Uint8Array, not ${typeof source}`);
}

function filesFrom(readFile: Options['readFile']): Host {
  return { read: (path) => readFile?.(path) ?? notFound() };
}

function notFound(): never {
  throw Object.assign(new Error('no such file'), { code: 'ENOENT' });
}

// The library, as far as Node and browsers share it.

import { type Engine, type Host, isBytes } from './engine.ts';
import { failure } from './errors.ts';
import { settingsOf } from './settings.ts';
import type { Options, Output, Source } from './types.ts';

/** Without `decode`, bytes are left to the engine's module. */
export function optimizeWith(
  engine: Engine,
  source: Source,
  options: Options,
  decode?: (bytes: Uint8Array) => string,
): Output {
  const { filename = '<source>', readFile } = options;
  const decoded = (text: Source): Source => (decode && isBytes(text) ? decode(text) : text);
  const host: Host = { read: (path) => decoded(readFile?.(path) ?? notFound()) };
  return engine.run(['optimize', filename, decoded(checked(source)), ...settingsOf(options)], host);
}

function checked(source: Source): Source {
  if (typeof source === 'string' || isBytes(source)) return source;
  throw failure('options', `the source must be a string or a Uint8Array, not ${typeof source}`);
}

function notFound(): never {
  throw Object.assign(new Error('no such file'), { code: 'ENOENT' });
}

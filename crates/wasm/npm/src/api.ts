// The library, as far as Node and browsers share it.

import { type Engine, type Host, isBytes, type Request } from './engine.ts';
import { failure } from './errors.ts';
import { settingsOf } from './settings.ts';
import type { Options, Output, Source, Verification } from './types.ts';

export function optimizeWith(engine: Engine, source: Source, options: Options): Output {
  return runJob(engine, 'optimize', [source], options);
}

export function verifyWith(engine: Engine, original: Source, optimized: Source, options: Options): Verification {
  return runJob(engine, 'verify', [original, optimized], options);
}

function runJob<T>(engine: Engine, job: Request[0], sources: Source[], options: Options): T {
  const { filename = '<source>' } = options;
  const host: Host = { read: (path) => readFrom(options, path) };
  return engine.run([job, filename, ...sources.map(checked), ...settingsOf(options)], host);
}

export function checked(source: Source): Source {
  if (typeof source === 'string' || isBytes(source)) return source;
  throw failure('options', `the source must be a string or a Uint8Array, not ${typeof source}`);
}

export function readFrom({ readFile }: Options, path: string): Source {
  return readFile?.(path) ?? notFound();
}

function notFound(): never {
  throw Object.assign(new Error('no such file'), { code: 'ENOENT' });
}

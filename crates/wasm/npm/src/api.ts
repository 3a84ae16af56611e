// The library, as far as Node and browsers share it.

import { type Engine, type Host, isBytes } from './engine.ts';
import { failure } from './errors.ts';
import type { OptimizerOptions, Options, Output, Source } from './types.ts';

export function optimizeWith(engine: Engine, source: Source, options: Options): Output {
  const { filename = '<source>', readFile, ...rest } = options;
  const request = { job: { optimize: { name: filename } }, options: encodeOptions(rest) };
  return engine.run(request, [checked(source)], filesFrom(readFile));
}

function checked(source: Source): Source {
  if (typeof source === 'string' || isBytes(source)) return source;
  throw failure('options', `the source must be a string or a Uint8Array, not ${typeof source}`);
}

function encodeOptions({ level, glslVersion, defines = {}, ...rest }: OptimizerOptions): object {
  const macros = Object.entries(defines).map(([name, value]) => [name, macroText(value)]);
  return {
    ...rest,
    level: level?.toString(),
    glslVersion: glslVersion?.toString(),
    defines: Object.fromEntries(macros),
  };
}

function macroText(value: string | number | boolean | undefined): string | null | undefined {
  if (typeof value === 'boolean') return value ? '1' : null;
  return value?.toString();
}

function filesFrom(readFile: Options['readFile']): Host {
  return { read: (path) => readFile?.(path) ?? notFound() };
}

function notFound(): never {
  throw Object.assign(new Error('no such file'), { code: 'ENOENT' });
}

// The entry for Node.

import { optimizeWith } from './api.ts';
import type { ModuleSource } from './browser.ts';
import { portable, readBytes, readShader } from './disk.ts';
import { decode, fullEngine, libraryEngine } from './node-engine.ts';
import type { OptimizerOptions, Options, Output, Source } from './types.ts';

export * from './types.ts';
export type { ModuleSource };

/** Node needs no loading. This is here so that the same code runs in a browser. */
export async function init(_source?: ModuleSource): Promise<void> {}

/**
 * Optimizes one shader.
 *
 * @throws {GlslError} if the shader or the options are faulty.
 */
export function optimize(source: Source, options: Options = {}): Output {
  return optimizeWith(options.verify ? fullEngine() : libraryEngine(), source, options, decode);
}

/**
 * Optimizes the shader at `path`, reading it and its includes from disk.
 *
 * @throws {GlslError} if the shader or the options are faulty, or a file cannot be read.
 */
export function optimizeFile(path: string, options: OptimizerOptions = {}): Output {
  return optimize(readShader(path), { ...options, filename: portable(path), readFile: readBytes });
}

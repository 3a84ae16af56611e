// The entry for Node.

import { optimizeWith, verifyWith } from './api.ts';
import type { ModuleSource } from './browser.ts';
import { portable, readBytes, readShader } from './disk.ts';
import { fullEngine } from './node-engine.ts';
import { optimizeProgramWith, reflectWith } from './program.ts';
import type { Program, ProgramOptions, ProgramStage, Reflection, ReflectOptions } from './program-types.ts';
import { optimizeTogetherWith, type SetOptions, type Shader } from './together.ts';
import type { GlslError, OptimizerOptions, Options, Output, Source, Verification } from './types.ts';

export * from './hosts.ts';
export type * from './program-types.ts';
export * from './types.ts';
export type { ModuleSource, SetOptions, Shader };

/** Node needs no loading. This is here so that the same code runs in a browser. */
export async function init(_source?: ModuleSource): Promise<void> {}

/**
 * Optimizes one shader.
 *
 * @throws {GlslError} if the shader or the options are faulty.
 */
export function optimize(source: Source, options: Options = {}): Output {
  return optimizeWith(fullEngine(), source, options);
}

/**
 * Optimizes the shader at `path`, reading it and its includes from disk.
 *
 * @throws {GlslError} if the shader or the options are faulty, or a file cannot be read.
 */
export function optimizeFile(path: string, options: OptimizerOptions = {}): Output {
  return optimize(readShader(path), { ...options, filename: portable(path), readFile: readBytes });
}

/**
 * Interprets both shaders on the same inputs, and compares their interfaces and results.
 *
 * @throws {GlslError} if `original` or the options are faulty. If only `optimized` is, that is a difference.
 */
export function verify(original: Source, optimized: Source, options: Options = {}): Verification {
  return verifyWith(fullEngine(), original, optimized, options);
}

/**
 * Optimizes shaders that ship in one compressed file, in this order, and writes them so that the file is small.
 * A faulty shader has its error in its place, and does not stop the rest.
 */
export function optimizeTogether(shaders: readonly Shader[], options: SetOptions = {}): (Output | GlslError)[] {
  return optimizeTogetherWith(fullEngine(), shaders, options);
}

/**
 * Optimizes the stages of one program together, as `link` and `renameInterface` ask.
 *
 * @throws {GlslError} if a stage or the options are faulty, or the program cannot follow the name map.
 */
export function optimizeProgram(stages: readonly ProgramStage[], options: ProgramOptions = {}): Program {
  return optimizeProgramWith(fullEngine(), stages, options);
}

/**
 * The uniforms, buffers, inputs and outputs that `code` declares.
 *
 * @throws {GlslError} if the code or the options are faulty.
 */
export function reflect(code: Source, options: ReflectOptions = {}): Reflection {
  return reflectWith(fullEngine(), code, options);
}

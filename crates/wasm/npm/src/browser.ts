// The entry for browsers and workers.

import { optimizeWith, verifyWith } from './api.ts';
import { Engine } from './engine.ts';
import { failure } from './errors.ts';
import { optimizeProgramWith, reflectWith } from './program.ts';
import type { Program, ProgramOptions, ProgramStage, Reflection, ReflectOptions } from './program-types.ts';
import { optimizeTogetherWith, type SetOptions, type Shader } from './together.ts';
import type { GlslError, Options, Output, Source, Verification } from './types.ts';

export * from './hosts.ts';
export type * from './program-types.ts';
export * from './types.ts';
export type { SetOptions, Shader };

/** The address of `glsl-opt.wasm`, its bytes, or the compiled module. */
export type ModuleSource = string | URL | BufferSource | WebAssembly.Module;

let loading: Promise<void> | undefined;
let loaded: Engine | undefined;

/**
 * Loads the optimizer, once. By default the module comes from beside this file, where most bundlers find it too.
 * For the option `verify`, give it `glsl-opt/glsl-opt-full.wasm`.
 */
export function init(source?: ModuleSource): Promise<void> {
  loading ??= compile(source ?? new URL('./glsl-opt.wasm', import.meta.url)).then(
    (module) => {
      loaded = new Engine(module);
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

async function compile(source: ModuleSource): Promise<WebAssembly.Module> {
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return WebAssembly.compile(source);
  if (typeof source !== 'string' && !(source instanceof URL)) return source;
  const response = await fetch(source);
  if (!response.ok) throw failure('io', `cannot load ${source}: status ${response.status}`);
  // Not `compileStreaming`, which depends on the server's media types.
  return WebAssembly.compile(await response.arrayBuffer());
}

function engine(): Engine {
  if (loaded) return loaded;
  throw failure('options', 'glsl-opt is not loaded: call `await init()` first');
}

/**
 * Optimizes one shader, once {@link init} is done.
 *
 * @throws {GlslError} if the shader or the options are faulty.
 */
export function optimize(source: Source, options: Options = {}): Output {
  return optimizeWith(engine(), source, options);
}

/**
 * Interprets both shaders on the same inputs, and compares their interfaces and results.
 * It needs {@link init} with `glsl-opt/glsl-opt-full.wasm`.
 *
 * @throws {GlslError} if `original` or the options are faulty. If only `optimized` is, that is a difference.
 */
export function verify(original: Source, optimized: Source, options: Options = {}): Verification {
  return verifyWith(engine(), original, optimized, options);
}

/**
 * Optimizes shaders that ship in one compressed file, in this order, and writes them so that the file is small.
 * A faulty shader has its error in its place, and does not stop the rest.
 * It needs {@link init} with `glsl-opt/glsl-opt-full.wasm`.
 */
export function optimizeTogether(shaders: readonly Shader[], options: SetOptions = {}): (Output | GlslError)[] {
  return optimizeTogetherWith(engine(), shaders, options);
}

/**
 * Optimizes the stages of one program together, as `link` and `renameInterface` ask.
 * It needs {@link init} with `glsl-opt/glsl-opt-full.wasm`.
 *
 * @throws {GlslError} if a stage or the options are faulty, or the program cannot follow the name map.
 */
export function optimizeProgram(stages: readonly ProgramStage[], options: ProgramOptions = {}): Program {
  return optimizeProgramWith(engine(), stages, options);
}

/**
 * The uniforms, buffers, inputs and outputs that `code` declares.
 * It needs {@link init} with `glsl-opt/glsl-opt-full.wasm`.
 *
 * @throws {GlslError} if the code or the options are faulty.
 */
export function reflect(code: Source, options: ReflectOptions = {}): Reflection {
  return reflectWith(engine(), code, options);
}

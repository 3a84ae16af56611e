// The entry for browsers and workers.

import { optimizeWith } from './api.ts';
import { Engine } from './engine.ts';
import { failure } from './errors.ts';
import type { Options, Output, Source } from './types.ts';

export * from './types.ts';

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

import { readFileSync } from 'node:fs';
import { Engine } from './engine.ts';

/** Loads a module on first use, so that an import costs nothing. */
function lazyEngine(module: URL): () => Engine {
  let loaded: Engine | undefined;
  return () => {
    loaded ??= new Engine(new WebAssembly.Module(readFileSync(module)));
    return loaded;
  };
}

export const libraryEngine = lazyEngine(new URL('./glsl-opt.wasm', import.meta.url));

/** Also has the command line and `verify`, and takes UTF-16. */
export const fullEngine = lazyEngine(new URL('./glsl-opt-full.wasm', import.meta.url));

/** Bytes as text, in the encodings that the optimizer takes. */
export function decode(bytes: Uint8Array): string {
  return fullEngine().run(['decode', bytes]);
}

import { readFileSync } from 'node:fs';
import { Engine } from './engine.ts';

/** Loads a module on first use, so that an import costs nothing. */
function lazily(module: URL): () => Engine {
  let loaded: Engine | undefined;
  return () => {
    loaded ??= new Engine(new WebAssembly.Module(readFileSync(module)));
    return loaded;
  };
}

export const engine = lazily(new URL('./glsl-opt.wasm', import.meta.url));

/** With the command line and `verify` too. */
export const fullEngine = lazily(new URL('./glsl-opt-full.wasm', import.meta.url));

/** Bytes as text, in the encodings that the optimizer takes. */
export function decode(bytes: Uint8Array): string {
  return engine().run(['decode', bytes]);
}

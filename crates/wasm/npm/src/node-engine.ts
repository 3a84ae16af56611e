import { readFileSync } from 'node:fs';
import { Engine } from './engine.ts';

let loaded: Engine | undefined;

/** Loads the module on first use, so that an import costs nothing. That of browsers is smaller, and slower. */
export function fullEngine(): Engine {
  loaded ??= new Engine(new WebAssembly.Module(readFileSync(new URL('./glsl-opt-full.wasm', import.meta.url))));
  return loaded;
}

/** Bytes as text, in the encodings that the optimizer takes. */
export function decode(bytes: Uint8Array): string {
  return fullEngine().run(['decode', bytes]);
}

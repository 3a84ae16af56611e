// Makes a WebAssembly module smaller after gzip, with Binaryen.

import binaryen from 'binaryen';
import { likeBesideLike } from './order.ts';

const { Features } = binaryen;

/** Those that the compiler uses, so that Binaryen asks no more of a browser. */
const FEATURES =
  Features.BulkMemory |
  Features.BulkMemoryOpt |
  Features.CallIndirectOverlong |
  Features.Multivalue |
  Features.MutableGlobals |
  Features.NontrappingFPToInt |
  Features.ReferenceTypes |
  Features.SignExt |
  Features.SIMD128;

const [CUSTOM_SECTION, CODE_SECTION, FUNCTION_NAMES] = [0, 10, 1];

/** `bytes` has no names. */
export function shrink(bytes: Uint8Array): Uint8Array {
  binaryen.setOptimizeLevel(2);
  binaryen.setShrinkLevel(2);
  // Functions that are joined compress worse, and run slower.
  binaryen.setOneCallerInlineMaxSize(0);
  const optimized = through(bytes, (module) => module.optimize());
  // Binaryen takes an order only in the form of names.
  const order = likeBesideLike(bodiesOf(optimized));
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(Buffer.from(optimized))).length;
  const names = order.map((index, rank) => ({ index: imports + index, name: String(rank).padStart(8, '0') }));
  const named = Buffer.concat([optimized, nameSection(names.sort((a, b) => a.index - b.index))]);
  return through(named, (module) => module.runPasses(['reorder-functions-by-name']));
}

function through(bytes: Uint8Array, change: (module: binaryen.Module) => void): Uint8Array {
  const module = binaryen.readBinary(bytes);
  module.setFeatures(FEATURES);
  change(module);
  if (!module.validate()) throw new Error('Binaryen made a faulty module');
  const changed = module.emitBinary();
  module.dispose();
  return changed;
}

/** The code of each function. */
function bodiesOf(bytes: Uint8Array): Uint8Array[] {
  // After the magic number and the version.
  let at = 8;
  const number = (): number => {
    const byte = bytes[at++] ?? 0;
    return byte < 128 ? byte : byte - 128 + 128 * number();
  };
  const sized = () => {
    const length = number();
    at += length;
    return bytes.subarray(at - length, at);
  };
  while (at < bytes.length && number() !== CODE_SECTION) sized();
  number();
  return Array.from({ length: number() }, sized);
}

function nameSection(names: readonly { index: number; name: string }[]): Uint8Array {
  const number = (value: number): number[] => (value < 128 ? [value] : [128 + (value % 128), ...number(value >>> 7)]);
  const sized = (bytes: readonly number[]) => [...number(bytes.length), ...bytes];
  const text = (name: string) => sized([...Buffer.from(name)]);
  const list = [...number(names.length), ...names.flatMap(({ index, name }) => [...number(index), ...text(name)])];
  return Buffer.from([CUSTOM_SECTION, ...sized([...text('name'), FUNCTION_NAMES, ...sized(list)])]);
}

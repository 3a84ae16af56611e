// Runs the WebAssembly module. Its other half is `crates/wasm/src`.

import { codeOf, failure, reasonOf } from './errors.ts';
import { type Diagnostic, type ErrorKind, GlslError, type Source } from './types.ts';

/** What the module may ask for, in the order of `Ask` in `host.rs`. */
const ASKS = [
  'argument',
  'reply',
  'panic',
  'read',
  'isFolder',
  'filesBelow',
  'realPath',
  'write',
  'readStdin',
  'writeStdout',
  'writeStderr',
  'identity',
  'lock',
  'unlock',
  'find',
] as const;

/** Answers the module's questions. An error that a function throws becomes an I/O error there. */
export type Host = { [Ask in (typeof ASKS)[number]]?: (first: string, second: string) => unknown };

/** A job and its arguments, as `serve` in `lib.rs` reads them. */
export type Request = readonly [Job, ...Source[]];

type Job = 'optimize' | 'verify' | 'together' | 'program' | 'reflect' | 'paste' | 'command' | 'decode';

export type Reply<T> = { value: T } | { error: { kind: ErrorKind; diagnostics: Diagnostic[] } };

interface Exports {
  memory: WebAssembly.Memory;
  serve(argumentCount: number): void;
}

/** Memory never shrinks, so an instance that one huge shader has grown is let go. */
const KEPT_MEMORY_BYTES = 256 << 20;

const NOTHING = new Uint8Array();
const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

class Instance {
  readonly #exports: Exports;
  #host: Host = {};
  #answer: Uint8Array = NOTHING;

  constructor(module: WebAssembly.Module) {
    const host = { ask: this.#ask.bind(this), take: this.#take.bind(this) };
    this.#exports = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
  }

  get memoryBytes(): number {
    return this.#exports.memory.buffer.byteLength;
  }

  serve(host: Host, argumentCount: number): void {
    this.#host = host;
    this.#exports.serve(argumentCount);
    this.#host = {};
  }

  #ask(what: number, first: number, firstLength: number, second: number, secondLength: number): number {
    const answer = this.#host[ASKS[what] as keyof Host];
    try {
      this.#answer = toBytes(answer?.(this.#text(first, firstLength), this.#text(second, secondLength)));
      return this.#answer.length;
    } catch (error) {
      this.#answer = toBytes(`${codeOf(error)} ${reasonOf(error)}`);
      return ~this.#answer.length;
    }
  }

  #take(buffer: number): void {
    this.#bytes(buffer, this.#answer.length).set(this.#answer);
  }

  #text(start: number, length: number): string {
    return length === 0 ? '' : decoder.decode(this.#bytes(start, length));
  }

  #bytes(start: number, length: number): Uint8Array {
    // An address above 2 GiB arrives as a negative number.
    return new Uint8Array(this.#exports.memory.buffer, start >>> 0, length);
  }
}

export function isBytes(value: unknown): value is Uint8Array {
  // Not `instanceof`, which fails across the contexts that test runners make.
  return ArrayBuffer.isView(value);
}

function toBytes(value: unknown): Uint8Array {
  if (value === undefined) return NOTHING;
  return isBytes(value) ? value : encoder.encode(String(value));
}

export class Engine {
  readonly #module: WebAssembly.Module;
  /** Out of here while it runs, so that one that crashed is not used again, and a nested call gets its own. */
  #idle: Instance | undefined;

  constructor(module: WebAssembly.Module) {
    this.#module = module;
  }

  run<T>(request: Request, host: Host = {}): T {
    const instance = this.#idle ?? new Instance(this.#module);
    this.#idle = undefined;
    const said = { reply: '', panic: '' };
    let given = 0;
    const exchange: Host = {
      argument: () => request[given++],
      reply: (reply) => void Object.assign(said, { reply }),
      panic: (panic) => void Object.assign(said, { panic }),
    };
    try {
      instance.serve(Object.assign(exchange, host), request.length);
    } catch (error) {
      throw crash(error, said.panic);
    }
    if (instance.memoryBytes <= KEPT_MEMORY_BYTES) this.#idle = instance;
    const result = resultOf<T>(JSON.parse(said.reply));
    if (result instanceof GlslError) throw result;
    return result;
  }
}

export function resultOf<T>(reply: Reply<T>): T | GlslError {
  return 'error' in reply ? new GlslError(reply.error.kind, reply.error.diagnostics) : reply.value;
}

function crash(error: unknown, panic: string): GlslError {
  // V8 and JavaScriptCore throw the first when their stack is full, and SpiderMonkey the second.
  if (error instanceof RangeError || (error instanceof Error && error.name === 'InternalError')) {
    return failure('shader', 'the shader nests too deeply for the stack of this JavaScript engine', error);
  }
  return failure('internal', `a fault in glsl-opt; please report it: ${panic || reasonOf(error)}`, error);
}

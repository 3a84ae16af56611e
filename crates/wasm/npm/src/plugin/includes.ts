// Includes in the forms of vite-plugin-glsl, which are more than a preprocessor takes: with or without quotes,
// extension and semicolon, and under any keyword. As there, they are resolved whatever `#if` surrounds them.

import { dirname, extname, join, resolve } from 'node:path';
import { inspect, readShader } from '../disk.ts';
import { decode } from '../node-engine.ts';
import { type Diagnostic, GlslError } from '../types.ts';
import type { Settings } from './options.ts';
import { anyOf, diagnosticAt, offsetOf, replaceComments, type TextFile, withUnixLines } from './text.ts';

/** The optimizer's own limits. */
const [MOST_CHARACTERS, MOST_DEPTH] = [16 << 20, 64];

const PRAGMA_ONCE = /^[ \t]*#[ \t]*pragma[ \t]+once\b/m;

export interface Listener {
  /** Also gets files that are missing, whose arrival mends the build. */
  watch(path: string): void;
  warn(diagnostic: Diagnostic): void;
}

interface Directive {
  start: number;
  end: number;
  name: string;
  /** As in `<common>`. The host resolves these, unless one of `includeDirs` has the file. */
  isAngled: boolean;
}

interface Chunk extends TextFile {
  directives: Directive[];
  isOnce: boolean;
}

/** A shader with its includes in place. It knows where each piece came from. */
export class Expansion {
  text = '';
  readonly #pieces: { start: number; file: TextFile; offset: number }[] = [];
  readonly #chunks = new Map<string, Chunk>();
  readonly #duplicates = new Set<string>();
  readonly #settings: Settings['includes'];
  readonly #listener: Listener;
  readonly #pattern: RegExp;

  constructor(source: string, path: string, settings: Settings['includes'], listener: Listener) {
    this.#settings = settings;
    this.#listener = listener;
    const name = String.raw`[ \t]*<([^>\n]+)>|[ \t]*"([^"\n]+)"|[ \t]*'([^'\n]+)'|[ \t]+([^\s<>;"']+)`;
    this.#pattern = new RegExp(String.raw`(?<!\w)${anyOf(settings.importKeywords)}(?:${name});?`, 'gi');
    this.#expand(this.#parse(resolve(path), source), []);
  }

  /** Moves a diagnostic about the whole text to the file that it concerns. */
  locate(diagnostic: Diagnostic): Diagnostic {
    if (!diagnostic.location) return diagnostic;
    const offset = offsetOf(this.text, diagnostic.location);
    const piece = this.#pieces.findLast(({ start }) => start <= offset);
    const report = { ...diagnostic, length: diagnostic.location.length };
    return piece ? diagnosticAt(piece.file, piece.offset + offset - piece.start, report) : diagnostic;
  }

  #parse(path: string, source: string): Chunk {
    const blank = (text: string) => text.replace(/[^\n]/g, ' ');
    let text = withUnixLines(source);
    const code = replaceComments(text, blank);
    const directives = Array.from(code.matchAll(this.#pattern), (found) => ({
      start: found.index,
      end: found.index + found[0].length,
      name: found.slice(1).join(''),
      isAngled: found[1] !== undefined,
    }));
    const once = PRAGMA_ONCE.exec(code);
    if (once) text = text.slice(0, once.index) + blank(once[0]) + text.slice(once.index + once[0].length);
    const chunk = { path, text, directives, isOnce: once !== null };
    this.#chunks.set(path, chunk);
    return chunk;
  }

  #expand(chunk: Chunk, ancestors: readonly Chunk[]): void {
    const chain = [...ancestors, chunk];
    let done = 0;
    for (const directive of chunk.directives) {
      const path = this.#find(chunk, directive);
      if (path === undefined) continue;
      this.#append(chunk, done, directive.start);
      this.#include(path, chain, (severity, message) => report(chunk, directive, severity, message));
      done = directive.end;
    }
    this.#append(chunk, done, chunk.text.length);
  }

  #include(path: string, chain: readonly Chunk[], say: (severity: Severity, message: string) => Diagnostic): void {
    const known = this.#chunks.get(path);
    if (known && (known.isOnce || this.#settings.removeDuplicatedImports)) return;
    if (known && chain.includes(known)) stop(say('error', `${path} includes itself`));
    if (chain.length > MOST_DEPTH) stop(say('error', `includes nest more than ${MOST_DEPTH} deep`));
    if (known && this.#settings.warnDuplicatedImports && !this.#duplicates.has(path)) {
      this.#duplicates.add(path);
      this.#listener.warn(say('warning', `${path} is included more than once`));
    }
    if (!known) this.#listener.watch(path);
    this.#expand(known ?? this.#parse(path, decode(readShader(path))), chain);
    // The file may end in a comment or a directive.
    this.text += '\n';
    if (this.text.length > MOST_CHARACTERS) stop(say('error', 'the shader and its includes are larger than 16 MiB'));
  }

  #find(from: Chunk, directive: Directive): string | undefined {
    const { defaultExtension, includeDirs, root } = this.#settings;
    const name = extname(directive.name) ? directive.name : `${directive.name}.${defaultExtension}`;
    const home = name.startsWith('/') ? join(process.cwd(), root) : dirname(from.path);
    const paths = (directive.isAngled ? includeDirs : [home, ...includeDirs]).map((dir) => resolve(join(dir, name)));
    const found = paths.find((path) => this.#chunks.has(path) || inspect(path)?.isFile());
    if (found !== undefined || directive.isAngled) return found;
    for (const path of paths) this.#listener.watch(path);
    return stop(report(from, directive, 'error', `cannot find ${paths.join(' or ')}`));
  }

  #append(file: TextFile, offset: number, end: number): void {
    this.#pieces.push({ start: this.text.length, file, offset });
    this.text += file.text.slice(offset, end);
  }
}

type Severity = Diagnostic['severity'];

function report(file: TextFile, { start, end }: Directive, severity: Severity, message: string): Diagnostic {
  return diagnosticAt(file, start, { severity, message, length: end - start });
}

function stop(diagnostic: Diagnostic): never {
  throw new GlslError('shader', [diagnostic]);
}

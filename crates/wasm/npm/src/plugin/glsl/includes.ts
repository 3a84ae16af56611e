// Includes in the forms of vite-plugin-glsl. The module pastes them, and asks here where their files are.

import { dirname, extname, join, resolve } from 'node:path';
import { inspect, readBytes } from '../../disk.ts';
import type { Host } from '../../engine.ts';
import { fullEngine } from '../../node-engine.ts';
import { type Diagnostic, GlslError } from '../../types.ts';
import type { Settings } from '../options.ts';
import { diagnosticAt, offsetOf, type Span, type TextFile } from './text.ts';

export interface Listener {
  /** Also gets files that are missing, whose arrival mends the build. */
  watch(path: string): void;
  warn(diagnostic: Diagnostic): void;
}

/** The text from `start` on is that of `file` from `offset` on. */
export interface Piece {
  start: number;
  file: TextFile;
  offset: number;
}

/** What `paste.rs` replies. A place is the index of a file, and an offset in it. */
interface Pasted {
  text: string;
  files: TextFile[];
  pieces: [start: number, file: number, offset: number][];
  diagnostics: (Pick<Diagnostic, 'severity' | 'message'> & { place: [number, number]; length: number })[];
}

/** A shader with its includes in place. It knows where each piece came from. */
export class Expansion {
  readonly text: string;
  readonly pieces: Piece[];

  constructor(source: string, path: string, settings: Settings['includes'], listener: Listener) {
    const { removeDuplicatedImports, warnDuplicatedImports, importKeywords } = settings;
    const repeats = removeDuplicatedImports ? 'remove' : warnDuplicatedImports ? 'warn' : 'allow';
    const request = ['paste', resolve(path), source, repeats, ...importKeywords] as const;
    const { text, files, pieces, diagnostics } = fullEngine().run<Pasted>(request, hostOf(settings, listener));
    for (const { place, ...found } of diagnostics) {
      const diagnostic = diagnosticAt(files[place[0]] as TextFile, place[1], found);
      if (found.severity === 'error') throw new GlslError('shader', [diagnostic]);
      listener.warn(diagnostic);
    }
    this.text = text;
    this.pieces = pieces.map(([start, file, offset]) => ({ start, file: files[file] as TextFile, offset }));
  }

  /** Moves a diagnostic about the whole text to the file that it concerns. */
  locate(diagnostic: Diagnostic): Diagnostic {
    if (!diagnostic.location) return diagnostic;
    const { file, offset } = this.originOf(offsetOf(this.text, diagnostic.location));
    return diagnosticAt(file, offset, { ...diagnostic, length: diagnostic.location.length });
  }

  /** The whole lines that each of the first file's includes has brought. */
  includedSpans(): Span[] {
    const starts = this.pieces.map((piece, index) => ({ ...piece, end: this.pieces[index + 1]?.start ?? 0 }));
    const own = starts.filter(({ file }) => file === this.pieces[0]?.file);
    const spans = own.slice(1).map(({ start: end }, index) => ({ start: own[index]?.end ?? end, end }));
    const startsLine = (start: number) => !this.text.slice(this.text.lastIndexOf('\n', start - 1) + 1, start).trim();
    return spans.filter(({ start, end }) => start < end && startsLine(start));
  }

  originOf(at: number): { file: TextFile; offset: number } {
    const { start, file, offset } = this.pieces.findLast((piece) => piece.start <= at) as Piece;
    return { file, offset: offset + at - start };
  }
}

function hostOf({ defaultExtension, includeDirs, root }: Settings['includes'], { watch }: Listener): Host {
  const isFile = new Map<string, boolean>();
  const exists = (path: string) => {
    if (!isFile.has(path)) isFile.set(path, inspect(path)?.isFile() ?? false);
    return isFile.get(path);
  };
  return {
    find(from, operand) {
      // The engine resolves `<common>`, unless one of `includeDirs` has the file.
      const [isAngled, given] = [operand.startsWith('<'), operand.slice(1, -1)];
      const name = extname(given) ? given : `${given}.${defaultExtension}`;
      const home = name.startsWith('/') ? join(process.cwd(), root) : dirname(from);
      const paths = (isAngled ? includeDirs : [home, ...includeDirs]).map((dir) => resolve(join(dir, name)));
      const found = paths.find(exists);
      if (found !== undefined || isAngled) return found;
      for (const path of paths) watch(path);
      throw new Error(`cannot find ${paths.join(' or ')}`);
    },
    read(path) {
      watch(path);
      return readBytes(path);
    },
  };
}

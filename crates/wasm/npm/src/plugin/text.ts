// Places in text, and the comments of GLSL.

import type { Diagnostic, Location } from '../types.ts';

/** A file, with `\n` ending its lines. */
export interface TextFile {
  path: string;
  text: string;
}

/** A string, which hides what looks like a comment, or a comment. One that is never closed runs to the end. */
export const STRING_OR_COMMENT = /"[^"\n]*"|\/\/(?:[^\\\n]+|\\\n?)*|\/\*[\s\S]*?(?:\*\/|$)/g;

export function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function replaceComments(text: string, replace: (comment: string) => string): string {
  return text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? found : replace(found)));
}

/** A pattern for any of these words. */
export function anyOf(words: readonly string[]): string {
  return words.length === 0 ? '(?!)' : `(?:${words.map((word) => word.replace(/\W/g, '\\$&')).join('|')})`;
}

export function offsetOf(text: string, { line, column }: Location): number {
  const lines = text.split('\n', line);
  const before = [...(lines.pop() ?? '')].slice(0, column - 1).join('');
  return lines.reduce((sum, { length }) => sum + length + 1, before.length);
}

/** How much of a line an excerpt shows on each side of the place. */
const EXCERPT_REACH = 100;

export function diagnosticAt(
  { path, text }: TextFile,
  offset: number,
  { severity, message, length }: Pick<Diagnostic, 'severity' | 'message'> & { length: number },
): Diagnostic {
  const lines = text.slice(0, offset).split('\n');
  const before = [...(lines.at(-1) ?? '')];
  const location = { file: path, line: lines.length, column: before.length + 1, length };
  const left = before.slice(-EXCERPT_REACH).join('');
  const right = text.slice(offset, offset + EXCERPT_REACH).split('\n')[0] ?? '';
  const marks = left.replace(/[^\t]/gu, ' ') + '^'.repeat(Math.max(1, Math.min(length, right.length)));
  const heading = `${path}:${location.line}:${location.column}: ${severity}: ${message}`;
  return { severity, message, location, text: `${heading}\n  ${left}${right}\n  ${marks}` };
}

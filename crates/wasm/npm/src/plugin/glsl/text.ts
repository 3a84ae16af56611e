// Places in text, and the comments, lines and words of GLSL.

import type { Diagnostic, Location } from '../../types.ts';

/** A file, with `\n` ending its lines. */
export interface TextFile {
  path: string;
  text: string;
}

export interface Span {
  start: number;
  end: number;
}

export interface Line extends Span {
  text: string;
}

/** Stands for unknown text, such as a `${...}`. It is a private-use character. */
export const HOLE = '\uE000';

/** A string, which hides what looks like a comment, or a comment. One that is never closed runs to the end. */
const STRING_OR_COMMENT = /"[^"\n]*"|\/\/(?:[^\\\n]+|\\\n?)*|\/\*[\s\S]*?(?:\*\/|$)/g;

export function withUnixLines(text: string): string {
  return text.replace(/\r\n?/g, '\n');
}

export function replaceComments(text: string, replace: (comment: string) => string): string {
  return text.replace(STRING_OR_COMMENT, (found) => (found.startsWith('"') ? found : replace(found)));
}

export function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

/** Everything else stays at its offset. */
export function withoutComments(text: string): string {
  return replaceComments(text, blank);
}

export function commentsOf(text: string): Line[] {
  const found = Array.from(text.matchAll(STRING_OR_COMMENT), spanOf);
  return found.filter((comment) => !comment.text.startsWith('"'));
}

export function spanOf({ 0: text, index }: RegExpExecArray): Line {
  return { text, start: index, end: index + text.length };
}

export function overlaps(spans: readonly Span[], { start, end }: Span): boolean {
  return spans.some((span) => span.start <= end && start < span.end);
}

/** Lines as the preprocessor sees them: neither a comment nor a backslash ends one. */
export function linesOf(text: string): Line[] {
  const lines: Line[] = [];
  let start = 0;
  for (const { 0: found, index: end } of text.matchAll(new RegExp(`${STRING_OR_COMMENT.source}|\\\\\\n|\\n`, 'g'))) {
    if (found !== '\n') continue;
    lines.push({ text: text.slice(start, end), start, end });
    start = end + 1;
  }
  return [...lines, { text: text.slice(start), start, end: text.length }];
}

/** Whether the text that follows would go on with a directive or a comment. */
export function endsMidLine(text: string): boolean {
  return /#|\/\//.test(linesOf(text).at(-1)?.text ?? '');
}

/** The words and single signs of a text, without its comments. */
export function tokensOf(text: string): string[] {
  return withoutComments(text).match(/\w+|\S/g) ?? [];
}

/** The names that follow a type or `#define`. */
export function namesDeclaredIn(code: string): Set<string> {
  const declaration = /\b(?!return|else|case)\w+\s+([A-Za-z_]\w*)(?=\s*[;,=()[{])|#\s*define\s+(\w+)/g;
  return new Set(Array.from(code.matchAll(declaration), ([, name, macro]) => name ?? macro ?? ''));
}

/** A pattern for this text. */
export function literally(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A pattern for any of these words. */
export function anyOf(words: readonly string[]): string {
  return words.length === 0 ? '(?!)' : `(?:${words.map(literally).join('|')})`;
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

// Removes comments and whitespace from text that may be any piece of a shader. Nothing is parsed or expanded.
//
// A hole is unknown text. It may be half a token, a directive, the start of a comment or a macro for any name, so its
// line stays a line, with the spaces beside the hole. The text on either side of the whole is unknown too.

import { HOLE, type Line, linesOf, overlaps, replaceComments, type Span, withoutComments } from './text.ts';

/** What is not GLSL is there for the host to replace: `{{main}}`, `light{i}`, `%size%`, `$count`. */
const PLACEHOLDER = /\{\{|\{\w+\}|%\w+%|<%|[$@`'"\\\uE000]|^\s*(?!else\b|do\b)\w+\s*$/;

/** Engines read these one to a line. */
const DECLARATION = String.raw`(?:layout|uniform|attribute|varying|in|out|flat|precision)\b`;
const STARTS_DECLARATION = new RegExp(`^${DECLARATION}`);

/** Two characters that would read as one token, or as `{{`. Babylon.js 8 loses a semicolon of `;;`. */
const JOINS = /^(?:[\w.]{2}|([-+<>&|^;{/])\1|[-+*/%<>&|^!=]=|\/\*|\*\/)$/;

interface Piece {
  text: string;
  isAlone: boolean;
}

/** The lines that touch `verbatim` stay as they are written. */
export function strip(text: string, verbatim: readonly Span[] = []): string {
  // It starts inside a comment.
  if (withoutComments(text).includes('*/')) return text;
  const kept = verbatim.map(({ start, end }) => ({ start: start + 1, end: end + 1 }));
  const pieces: Piece[] = [];
  let [isInRegion, isInBlock] = [false, false];
  for (const line of linesOf(HOLE + text + HOLE)) {
    const isKept = overlaps(kept, line);
    const mark = /^\s*\/\/([[\]])\s*$/.exec(line.text)?.[1];
    if (mark) isInRegion = mark === '[';
    if (mark && !isKept) continue;
    const piece = isKept || isInRegion ? { text: line.text, isAlone: true } : stripLine(line);
    isInBlock ||= /\buniform\s+\w+\s*(?:\{|$)/.test(piece.text);
    if (piece.text || isKept) pieces.push({ ...piece, isAlone: piece.isAlone || isInBlock });
    isInBlock &&= !piece.text.includes('}');
  }
  return pieces
    .map((piece, index) => gapBetween(pieces[index - 1], piece) + piece.text)
    .join('')
    .slice(1, -1);
}

function stripLine({ text }: Line): Piece {
  const mustStay = (comment: string) => comment.includes(HOLE) || /^\/\*!|@license|@preserve/.test(comment);
  const code = replaceComments(text, (comment) => (mustStay(comment) ? comment : ' '));
  if (/["\\]|\/[/*]/.test(code)) return { text: code.trimStart(), isAlone: true };
  const spaced = code.replace(/\s+/g, ' ').trim();
  const [, directive, condition] = /^(\uE000?# ?(?:el)?if )([^\uE000]*)$/.exec(spaced) ?? [];
  if (directive && condition) return { text: directive + squeeze(condition, / /g), isAlone: true };
  if (spaced.includes('#')) return { text: spaced, isAlone: true };
  if (!PLACEHOLDER.test(spaced)) return { text: squeeze(spaced, / /g), isAlone: STARTS_DECLARATION.test(spaced) };
  return { text: squeeze(spaced, /(?<=[,;({[=]) (?!\uE000)|(?<!\uE000) (?=[,;){}\]=])/g), isAlone: true };
}

function squeeze(line: string, spaces: RegExp): string {
  return line.replace(spaces, (_, at: number) =>
    joins(line.slice(Math.max(0, at - 12), at), line[at + 1]) ? ' ' : '',
  );
}

function joins(before: string, next = ''): boolean {
  // To a preprocessor, `0x1e+2` is one number.
  return JOINS.test(before.slice(-1) + next) || (/[-+]/.test(next) && /\b0x\w*e$/i.test(before));
}

function gapBetween(before: Piece | undefined, after: Piece): string {
  if (!before) return '';
  if (before.isAlone || after.isAlone) return '\n';
  return joins(before.text.slice(-12), after.text[0]) ? ' ' : '';
}

/** Gives each declaration of the interface a line of its own, in text that the optimizer printed. */
export function withDeclarationLines(text: string): string {
  const declaration = new RegExp(`(?<=^|[;}])${DECLARATION}[^;{}]*;?`, 'g');
  const apart = (found: string) => `\n${found}${found.endsWith(';') ? '\n' : ''}`;
  const spread = (line: string) => line.replace(declaration, apart).replaceAll('\n\n', '\n').trim();
  return linesOf(text)
    .map(({ text: line }) => (/#|\/[/*]|^\s/.test(line) ? line : spread(line)))
    .join('\n');
}

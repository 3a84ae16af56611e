// Shrinks the text of one template literal.
//
// A `${...}` is unknown text. It may be half a token, a directive, the start of a comment or a macro for any name,
// so it can touch every name, and the line that it is on. Such a template loses only comments and whitespace.

import { optimize } from '../node.ts';
import { type Diagnostic, GlslError, type OptimizerOptions } from '../types.ts';
import { replaceComments, STRING_OR_COMMENT, withUnixLines } from './text.ts';

/** Stands for unknown text. It is a private-use character. */
const HOLE = '\uE000';

const STAND_IN = /^#(?:include <|if |elif )glsl_opt_hole_(\d+)>?$/gm;

/** Takes and returns the pieces between the `${...}`. `onError` hears of a fault in what seems a whole shader. */
export function shrinkTemplate(
  strings: string[],
  options: OptimizerOptions,
  onError: (error: Diagnostic) => void,
): string[] {
  if (strings.some((piece) => piece.includes(HOLE))) return strings;
  const text = withUnixLines(strings.join(HOLE));
  if (strings.length === 1 && !endsMidLine(text)) {
    const result = attempt(text, forTemplates(options));
    if (typeof result === 'string') return [withEdgesOf(text, result)];
    const error = result.diagnostics.find(({ severity }) => severity === 'error');
    if (error && /\bvoid\s+main\b/.test(text)) onError(error);
  }
  // The text on either side of a template is unknown too.
  return strip(HOLE + text + HOLE)
    .split(HOLE)
    .slice(1, -1);
}

/** What is known about the surroundings of shader files does not hold for text that a script puts together. */
function forTemplates({ closed, defines, prelude, stage, glslVersion, ...rest }: OptimizerOptions): OptimizerOptions {
  return rest;
}

function attempt(text: string, options: OptimizerOptions): string | GlslError {
  try {
    return optimize(text, options).code;
  } catch (error) {
    if (error instanceof GlslError) return error;
    throw error;
  }
}

/** Whether the text that follows would go on with a directive or a comment. */
function endsMidLine(text: string): boolean {
  return /#|\/\//.test(logicalLines(text).at(-1) ?? '');
}

/** Keeps the line breaks that part a template from the text around it. */
function withEdgesOf(original: string, code: string): string {
  const [head, tail] = [original.slice(0, -original.trimStart().length), original.slice(original.trimEnd().length)];
  const body = code.trim();
  const startsWithNewDirective = body.startsWith('#') && !original.trimStart().startsWith('#');
  const breaksBefore = (head.includes('\n') || startsWithNewDirective) && !body.startsWith('#version');
  const breaksAfter = tail.includes('\n') || endsMidLine(body);
  return (breaksBefore ? '\n' : '') + body + (breaksAfter ? '\n' : '');
}

/** Lines as the preprocessor sees them: neither a comment nor a backslash ends one. */
function logicalLines(text: string): string[] {
  const lines: string[] = [];
  let start = 0;
  for (const found of text.matchAll(new RegExp(`${STRING_OR_COMMENT.source}|\\\\\\n|\\n`, 'g'))) {
    if (found[0] !== '\n') continue;
    lines.push(text.slice(start, found.index));
    start = found.index + 1;
  }
  return [...lines, text.slice(start)];
}

/** A line with a hole stays a line. The optimizer strips the others, and sees an include in its place. */
function strip(text: string): string {
  // Only the optimizer knows where the regions are that must stay as written, and it cannot see the lines with holes.
  const tidy = text.includes('//[') ? (line: string) => line : tidyLine;
  const kept: string[] = [];
  const masked = logicalLines(text).map((line) =>
    line.includes(HOLE) ? standIn(line, kept.push(tidy(line)) - 1) : line,
  );
  const stripped = attempt(masked.join('\n'), { level: 0 });
  if (typeof stripped === 'string') {
    const order = Array.from(stripped.matchAll(STAND_IN), (found) => found[1]);
    if (order.join() === [...kept.keys()].join()) return stripped.replace(STAND_IN, (_, index) => kept[index] ?? '');
  }
  return logicalLines(text).map(tidy).filter(Boolean).join('\n');
}

function standIn(line: string, index: number): string {
  const conditional = /^[\s\uE000]*#\s*(if|elif)/.exec(line)?.[1];
  return conditional ? `#${conditional} glsl_opt_hole_${index}` : `#include <glsl_opt_hole_${index}>`;
}

/** Whitespace beside a hole stays, since `a - ${x}` may become `a - -1`. */
function tidyLine(line: string): string {
  const mustStay = (comment: string) => comment.includes(HOLE) || /^\/\*!|@license|@preserve/.test(comment);
  const code = replaceComments(line, (comment) => (mustStay(comment) ? comment : ' '));
  if (/["\\]|\/[/*]/.test(code)) return code.trimStart();
  const spaced = code.replace(/\s+/g, ' ').trim();
  if (spaced.includes('#')) return spaced;
  return spaced.replace(/(?<=[,;({[=]) (?!\uE000)|(?<!\uE000) (?=[,;){}\]=])/g, '');
}

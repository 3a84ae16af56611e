// The templates that a script marks as GLSL.

import { optimize } from '../../node.ts';
import { type Diagnostic, GlslError, type OptimizerOptions } from '../../types.ts';
import { glslify } from '../glsl/glslify.ts';
import type { Listener } from '../glsl/includes.ts';
import { strip } from '../glsl/strip.ts';
import { anyOf, diagnosticAt, endsMidLine, HOLE, offsetOf, withUnixLines } from '../glsl/text.ts';
import { inTemplate } from './edit.ts';
import type { Literal, Script } from './scan.ts';

export function markedTemplates({ code, comments, literals }: Script, tags: readonly string[]): Literal[] {
  const mark = new RegExp(`^/\\*\\*?\\s*${anyOf(tags)}\\s*\\*/$`, 'i');
  const space = /\s*/y;
  const after = (end: number) => {
    space.lastIndex = end;
    return end + (space.exec(code)?.[0].length ?? 0);
  };
  const marked = new Set(comments.filter(({ text }) => mark.test(text)).map(({ end }) => after(end)));
  const isMarked = ({ tag, start }: Literal) => tags.includes(tag ?? '') || marked.has(start);
  return literals.filter(
    (literal) => literal.isTemplate && !literal.isList && isMarked(literal) && hasOneReading(literal, code),
  );
}

/** A tag may read escapes either way, so both readings must agree. `\\` before a line break is GLSL only when cooked. */
export function hasOneReading({ tag, pieces, text }: Literal, code: string): boolean {
  if (tag === undefined) return true;
  const raw = withUnixLines(pieces.map(({ start, end }) => code.slice(start, end)).join(HOLE));
  return !raw.includes('\\') || raw.includes('\\\\\n') || inTemplate(strip(text)) === strip(raw);
}

/** The template's text with its `#pragma glslify` resolved. A `${...}` passes through as a name. */
export function glslifyTemplate({ text, start }: Literal, code: string, path: string, { watch }: Listener): string {
  if (!text.includes('#pragma glslify')) return text;
  const before = withUnixLines(code.slice(0, start + 1));
  const originOf = (at: number) => ({ file: { path, text: withUnixLines(code) }, offset: before.length + at });
  let count = 0;
  const named = text.replaceAll(HOLE, () => `glsl_opt_hole_${count++}_`);
  const resolved = glslify(named, originOf, watch);
  const order = Array.from(resolved.matchAll(/glsl_opt_hole_(\d+)_/g), ([, index]) => index);
  if (order.join() === [...Array(count).keys()].join()) return resolved.replace(/glsl_opt_hole_\d+_/g, HOLE);
  const message = 'glslify would move or repeat the values that this template interpolates';
  throw new GlslError('shader', [
    diagnosticAt(originOf(0).file, before.length, { severity: 'error', message, length: 1 }),
  ]);
}

/** A warning for a fault in what seems a whole shader. */
export function faultOf(literal: Literal, { code, calls }: Script, path: string, options: OptimizerOptions) {
  const { text, start } = literal;
  if (text.includes(HOLE) || endsMidLine(text) || !/\bvoid\s+main\b/.test(text)) return undefined;
  // A replacement is often half of `main`.
  if (calls.some((call) => call.arguments[1]?.end === literal.end)) return undefined;
  const error = firstError(text, options);
  if (!error) return undefined;
  const before = withUnixLines(code.slice(0, start + 1));
  const offset = before.length + (error.location ? offsetOf(withUnixLines(code.slice(start + 1)), error.location) : 0);
  const message = `${error.message}; only the comments and whitespace of this template are removed`;
  const report = { severity: 'warning', message, length: error.location?.length ?? 1 } as const;
  return diagnosticAt({ path, text: withUnixLines(code) }, offset, report);
}

function firstError(text: string, options: OptimizerOptions): Diagnostic | undefined {
  try {
    optimize(text, options);
    return undefined;
  } catch (error) {
    if (!(error instanceof GlslError)) throw error;
    return error.diagnostics.find(({ severity }) => severity === 'error');
  }
}

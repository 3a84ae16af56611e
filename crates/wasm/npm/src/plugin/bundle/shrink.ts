// The forms that each shader of a chunk may take. One that fails the program's searches is tried again with more kept.

import { type Shader as Job, optimizeTogether } from '../../node.ts';
import { GlslError, type Options, type Output } from '../../types.ts';
import { type Copied, withCutHeaders, withWholeHeaders } from '../glsl/cut-headers.ts';
import { type Liberties, polish } from '../glsl/polish.ts';
import { strip, withDeclarationLines } from '../glsl/strip.ts';
import {
  commentsOf,
  endsMidLine,
  HOLE,
  type Line,
  linesOf,
  overlaps,
  type Span,
  withoutComments,
  withUnixLines,
} from '../glsl/text.ts';
import type { Demands } from './demands.ts';

export interface Shader {
  text: string;
  /** A file stands alone. The others lie between unknown text, and a dependency's are read by an unknown engine. */
  kind: 'file' | 'template' | 'dependency';
  /** Without them, it loses only comments and whitespace. */
  options: Options | undefined;
  demands: Demands;
  /** Whether the program puts code before the last brace. */
  isExtended: boolean;
  /** What a file's includes have brought. */
  included: readonly Span[];
  /** For a dependency's shader. */
  liberties: Liberties | undefined;
}

export interface Optimized {
  text: string;
  output: Output;
}

/** Stands for the code that the program adds. */
const ADDED = '#include <glsl_opt_added>';

/** A library gives a shader its constants in this way. The optimizer sees an include in the line's place. */
const DEFINE_WITH_HOLE = /^[ \t]*#define \w+ [\w. ]*\uE000[\w. ]*$/gm;
const DEFINED = '#include <glsl_opt_defined>';

/** Without its comments and whitespace, as far as the searches allow. */
export function stripped(shader: Shader): string {
  const { text, demands } = shader;
  const kept = [...demands.comments];
  for (let round = 0; round < 2 && !text.includes('\r'); round++) {
    const result = demands.mend(strip(text, kept));
    const unmet = demands.unmetBy(result);
    if (!unmet) return polished(result, shader);
    kept.push(...unmet);
  }
  const unix = strip(withUnixLines(text));
  return kept.length === 0 && !demands.unmetBy(unix) ? unix : text;
}

function polished(text: string, { demands, liberties }: Shader): string {
  const shorter = liberties ? demands.mend(polish(text, liberties)) : text;
  return shorter === text || demands.unmetBy(shorter) ? text : shorter;
}

/** `context` is the other text of the chunk. A shader that the optimizer refuses has its error. */
export function optimized(shaders: readonly Shader[], context: string): Map<Shader, Optimized | GlslError> {
  const results = new Map<Shader, Optimized | GlslError>();
  let attempts = shaders.filter(mayBeOptimized).map((shader) => new Attempt(shader));
  for (let round = 0; round < 4 && attempts.length > 0; round++) {
    const done = [...results.values()].map((result) => (result instanceof GlslError ? '' : result.text));
    const jobs = attempts.map((attempt) => attempt.job());
    const outputs = optimizeTogether(jobs, { context: context + done.join('') });
    attempts = attempts.filter((attempt, index) => {
      const output = outputs[index] as Output | GlslError;
      if (attempt.retriesAfter(output)) return true;
      const result = output instanceof GlslError ? output : attempt.finish(output);
      if (typeof result === 'object') results.set(attempt.shader, result);
      return result === 'again';
    });
  }
  return results;
}

function mayBeOptimized({ text, kind, options }: Shader): boolean {
  if (options === undefined) return false;
  if (kind === 'dependency') return !text.replace(DEFINE_WITH_HOLE, '').includes(HOLE);
  return kind === 'file' || (!text.includes(HOLE) && cutOf(text) === text.length);
}

/** Where a last directive starts that the text after the string may go on with. */
function cutOf(text: string): number {
  const last = linesOf(text).at(-1) as Line;
  const isCut = /#(?!\s*(?:endif|include\s*<[^>]*>|pragma unroll_loop_end)\s*$)/.test(withoutComments(last.text));
  return isCut ? last.start : text.length;
}

class Attempt {
  readonly shader: Shader;
  readonly #verbatim: Span[];
  readonly #body: string;
  /** With a whole function in each arm that cuts a header. */
  #copied: Copied | undefined;
  #mayRename = true;
  #showsIncludes: boolean;

  constructor(shader: Shader) {
    this.shader = shader;
    this.#body = shader.kind === 'file' ? shader.text : shader.text.slice(0, cutOf(shader.text));
    this.#verbatim = [...shader.demands.replaced, ...shader.demands.comments];
    const mayCopy = shader.kind === 'dependency' && this.#verbatim.length === 0 && !shader.isExtended;
    const copied = mayCopy ? withWholeHeaders(this.#body, shader.demands.edited) : undefined;
    this.#copied = copied?.text === this.#body ? undefined : copied;
    // Nothing but `main` calls into a shader that has one, unless the program adds code.
    const isSealed = !shader.demands.isEdited && !shader.isExtended && /\bvoid\s+main\s*\(/.test(shader.text);
    this.#showsIncludes = isSealed && shader.included.length > 0;
  }

  /** After any fault the text is given as it is. An include may close a conditional that its includer opens. */
  retriesAfter(output: Output | GlslError): boolean {
    const isFaulty = output instanceof GlslError || output.verification?.verdict === 'different';
    const retries = isFaulty && (this.#showsIncludes || this.#copied !== undefined);
    if (retries) [this.#showsIncludes, this.#copied] = [false, undefined];
    return retries;
  }

  job(): Job {
    const { options = {}, demands, isExtended } = this.shader;
    const body = this.#copied?.text ?? withRegions(this.#body, this.#verbatim);
    const marked = body.replace(DEFINE_WITH_HOLE, DEFINED);
    const isOpen = !options.closed;
    const end = isExtended && isOpen ? withoutComments(marked).lastIndexOf('}') : -1;
    return {
      ...options,
      source: end < 0 ? marked : `${marked.slice(0, end)}\n${ADDED}\n${marked.slice(end)}`,
      ...(this.#showsIncludes && this.#verbatim.length === 0 && withIncludes(this.shader)),
      keep: [...(options.keep ?? []), ...demands.names],
      ...(demands.isEdited && isOpen && { part: true }),
      ...(!this.#mayRename && { rename: false }),
    };
  }

  finish(output: Output): Optimized | 'again' | 'never' {
    const { text: original, kind, demands } = this.shader;
    const printed = this.#copied ? withCutHeaders(output.code, this.#copied) : output.code;
    if (printed === undefined) return this.#withoutCopies();
    const code = printed.replace(new RegExp(`\\n?${ADDED}\\n?(?=\\})|${ADDED}\\n?`), (found, at, all) =>
      found.startsWith('\n') && endsMidLine(all.slice(0, at)) ? '\n' : '',
    );
    const defines = this.#body.match(DEFINE_WITH_HOLE) ?? [];
    const [first = '', ...others] = code.split(DEFINED);
    if (others.length !== defines.length) return 'never';
    const whole = first + others.map((after, index) => defines[index]?.trimStart() + after).join('');
    // Cesium removes line comments first, and would take the end of `*//` for one.
    const lined = (kind === 'dependency' ? withDeclarationLines(whole) : whole).replace(/\*\/(?=\/)/g, '*/\n');
    const rest = strip(original.slice(this.#body.length));
    const text = demands.mend(kind === 'file' ? lined : withEdgesOf(this.#body, lined) + rest);
    if (demands.clashesWith(text) && this.#mayRename) {
      this.#mayRename = false;
      return 'again';
    }
    const unmet = demands
      .unmetBy(text)
      ?.filter(({ start, end }) => !this.#verbatim.some((kept) => kept.start <= start && end <= kept.end));
    if (!unmet) return { text: polished(text, this.shader), output };
    if (this.#copied) return this.#withoutCopies();
    this.#verbatim.push(...unmet);
    return unmet.length > 0 ? 'again' : 'never';
  }

  #withoutCopies(): 'again' {
    this.#copied = undefined;
    return 'again';
  }
}

/** The optimizer removes what nothing reaches more freely from an include than from the file itself. */
function withIncludes({ text, included }: Shader): Pick<Job, 'source' | 'readFile'> {
  const lines = included.map(({ start }, index) => {
    return `${text.slice(included[index - 1]?.end ?? 0, start)}#include "glsl_opt_part_${index}"\n`;
  });
  const readFile = (path: string) => {
    const span = included[Number(/glsl_opt_part_(\d+)$/.exec(path)?.[1])];
    return span && text.slice(span.start, span.end);
  };
  return { source: lines.join('') + text.slice(included.at(-1)?.end), readFile };
}

/** Puts `//[` and `//]` around the lines that touch `spans`. */
function withRegions(text: string, spans: readonly Span[]): string {
  if (spans.length === 0) return text;
  const lines: string[] = [];
  let [isInOurs, isInTheirs] = [false, false];
  for (const line of linesOf(text)) {
    isInTheirs ||= line.text.trim() === '//[';
    const isKept = !isInTheirs && overlaps(spans, line);
    if (isKept !== isInOurs) lines.push(isKept ? '//[' : '//]');
    isInOurs = isKept;
    isInTheirs &&= line.text.trim() !== '//]';
    // Its indentation may go, unless a match starts there.
    const indentation = { start: line.start, end: line.end - line.text.trimStart().length - 1 };
    lines.push(isKept && !overlaps(spans, indentation) ? line.text.trimStart() : line.text);
  }
  return [...lines, ...(isInOurs ? ['//]'] : [])].join('\n');
}

/** Keeps the line breaks that part a string from the text around it. */
function withEdgesOf(original: string, code: string): string {
  const [head, tail] = [original.slice(0, -original.trimStart().length), original.slice(original.trimEnd().length)];
  const body = code.trim();
  const startsWithNewDirective = body.startsWith('#') && !original.trimStart().startsWith('#');
  const breaksBefore = (head.includes('\n') || startsWithNewDirective) && !body.startsWith('#version');
  const breaksAfter = tail.includes('\n') || (endsMidLine(body) && !endsMidLine(original));
  // What follows is part of a comment that the string leaves open.
  const comment = commentsOf(`${original} `).at(-1)?.end === original.length + 1 ? '//' : '';
  // The text before may end in a word, such as a precision.
  const space = head && /^\w/.test(body) ? ' ' : '';
  return (breaksBefore ? '\n' : space) + body + (breaksAfter ? '\n' : comment);
}

// A shader, as a program's searches see it.

import vm from 'node:vm';
import { codeOf } from '../../errors.ts';
import { commentsOf, type Line, withoutComments } from '../glsl/text.ts';
import type { Search } from '../script/searches.ts';

export class Subject {
  readonly text: string;
  readonly comments: Line[];
  /** With spaces in the place of comments. */
  readonly code: string;
  /** With one space or line break in their place, since patterns such as `\s*(flat)?\s*in` choke on long gaps. */
  readonly #short: string;
  /** From `at` on, a character of the short text lies `shift` later in the others. */
  readonly #shifts: { at: number; shift: number }[] = [];
  #lowerCase: string | undefined;

  constructor(text: string) {
    this.text = text;
    this.comments = commentsOf(text);
    this.code = withoutComments(text);
    let shift = 0;
    const shorten = (gap: string, start: number) => {
      if (text.startsWith(gap, start)) return gap;
      shift += gap.length - 1;
      this.#shifts.push({ at: start + gap.length - shift, shift });
      return gap.includes('\n') ? '\n' : ' ';
    };
    this.#short = this.comments.length > 0 ? this.code.replace(/\s{2,}/g, shorten) : text;
  }

  mentions({ pattern, words }: Search): boolean {
    if (!pattern.ignoreCase) return words.some((word) => this.text.includes(word));
    this.#lowerCase ??= this.text.toLowerCase();
    return words.some((word) => this.#lowerCase?.includes(word.toLowerCase()));
  }

  /** The matches outside comments, with their places in the text. */
  matchCode(pattern: RegExp): { found: RegExpExecArray; start: number; end: number }[] {
    const placeOf = (offset: number) => offset + (this.#shifts.findLast(({ at }) => at <= offset)?.shift ?? 0);
    const matches = [...this.#short.matchAll(pattern)].filter(([text]) => text.trim());
    return matches.map((found) => {
      // A gap that stands for comments is no part of a match that only begins or ends in it.
      const [first, last] = [found.index, found.index + found[0].length - 1];
      const start = this.#shifts.some(({ at }) => at === first + 1) ? placeOf(first + 1) : placeOf(first);
      return { found, start, end: placeOf(last) + (this.#shifts.some(({ at }) => at === last + 1) ? 0 : 1) };
    });
  }
}

const MOST_MILLISECONDS = 2000;
const call = new vm.Script('work()');
let context: vm.Context | undefined;

/** `undefined` if `work` takes too long. A pattern that was written for other text may backtrack without end. */
export function inTime<T>(work: () => T): { value: T } | undefined {
  context ??= vm.createContext();
  try {
    return { value: call.runInContext(Object.assign(context, { work }), { timeout: MOST_MILLISECONDS }) };
  } catch (error) {
    if (codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' || String(error).includes('timed out')) return undefined;
    throw error;
  }
}

// What the searches of a program demand of one shader: whatever matched must match again, with the same captures.

import {
  type Line,
  linesOf,
  literally,
  namesDeclaredIn,
  type Span,
  spanOf,
  tokensOf,
  withoutComments,
} from '../glsl/text.ts';
import type { Search } from '../script/searches.ts';
import { inTime, Subject } from './subject.ts';

interface Match extends Line {
  /** A `'name'` is one word, or the start of its call. */
  kind: 'name' | 'phrase' | 'comment';
  /** Of a name, only that. */
  captures: string[];
}

interface Hit {
  search: Search;
  matches: Match[];
}

/** The optimizer assumes nothing from these, so the program may replace them. */
const MAY_BE_REPLACED =
  /^\s*(?:#(?!\s*(?:define\s+\w+[ \t(]+\S|undef)|\s*define\s*$).*|(?:layout|uniform|attribute|varying|in|out|flat|precision)\b[^;={}]*;?|(?:void\s+)?main\s*(?:\(\s*(?:void)?\s*\)?\s*\{?)?)\s*$/;

export class Demands {
  /** The names that stay. */
  readonly names: string[];
  /** What the program replaces, so that nothing may be concluded from it. */
  readonly replaced: Span[];
  /** Where the program may edit one match and not another. */
  readonly edited: Span[];
  /** The comments that the program looks for. */
  readonly comments: Span[];
  /** Whether the program puts other text in. */
  readonly isEdited: boolean;
  readonly #before: Subject;
  readonly #hits: Hit[];
  readonly #searches: readonly Search[];
  readonly #declared: Set<string>;
  /** What the replacements declare, and the shader must not. */
  readonly #taken: string[];

  readonly #isPart: boolean;

  /** `isMark` tells the words that the program may look for in comments. A part keeps its top-level names. */
  constructor(text: string, searches: readonly Search[], isMark: (word: string) => boolean, isPart: boolean) {
    this.#isPart = isPart;
    const before = new Subject(text);
    this.#before = before;
    this.#searches = searches;
    this.#declared = namesDeclaredIn(before.code);
    this.#hits = searches.map((search) => ({ search, matches: this.#matchesOf(search, before) })).filter(isHit);
    const edits = this.#hits.filter(({ search, matches }) => search.use !== 'query' && isFirm(search, matches));
    const words = new Set(tokensOf(text));
    const inserted = edits.map(({ search }) => search.replacement).join('\n');
    const matches = this.#hits.flatMap((hit) => hit.matches);
    const spelled = this.#hits.flatMap(({ search }) => search.words).filter((word) => this.#declared.has(word));
    const named = [...namesOf(matches), ...spelled, ...tokensOf(inserted).filter((word) => this.#declared.has(word))];
    this.names = [...new Set(named)].filter((word) => /^[A-Za-z_]/.test(word) && words.has(word));
    this.#taken = [...namesDeclaredIn(withoutComments(inserted))].filter((name) => !words.has(name));
    this.isEdited = edits.length > 0;
    this.edited = edits.flatMap(({ search, matches }) => (search.use === 'sweep' ? [] : matches));
    this.replaced = edits.flatMap(({ search, matches }) =>
      matches.filter(({ kind, text }) => search.aim === 'all' || (kind === 'phrase' && isReplaced(search, text))),
    );
    const marks = before.comments.filter((comment) => isMark(/^\W*(\w+)[^A-Za-z]*$/.exec(comment.text)?.[1] ?? ''));
    this.comments = [...matches.filter(({ kind }) => kind === 'comment'), ...marks];
  }

  /** Restores the spacing of matches, where that is all that they lost. */
  mend(text: string): string {
    let mended = text;
    for (const withLines of [false, true]) {
      const failed = this.#failures(new Subject(mended)).flat();
      if (failed.length === 0) break;
      const spellings = new Map(failed.map((match) => [tokensOf(match.text).join(' '), match]));
      for (const match of spellings.values()) mended = respell(mended, spellingOf(match, this.#before, withLines));
    }
    return mended === text || linesOfTokens(mended) === linesOfTokens(text) ? mended : text;
  }

  /** `undefined` if `text` meets the demands, else the places in the original that it fails. */
  unmetBy(text: string): Span[] | undefined {
    const failures = this.#failures(new Subject(text));
    return failures.length > 0 ? failures.flat() : undefined;
  }

  /** Whether `text` has a new name that a replacement declares too. */
  clashesWith(text: string): boolean {
    const declared = this.#taken.length > 0 ? new Set(text.match(/(?<![\w.])\w+/g)) : undefined;
    return this.#taken.some((name) => declared?.has(name));
  }

  /** To replace a local name everywhere, its declaration included, is only to rename it. */
  #matchesOf(search: Search, subject: Subject): Match[] {
    const matches = matchesOf(search, subject);
    if (!this.#isPart || search.use !== 'sweep') return matches;
    return matches.filter(({ text }) => !this.#declared.has(text));
  }

  #failures(after: Subject): Line[][] {
    return inTime(() => this.#findFailures(after))?.value ?? [[]];
  }

  #findFailures(after: Subject): Line[][] {
    const before = new Map(this.#hits.map(({ search, matches }) => [search, matches]));
    return this.#searches.flatMap((search) => {
      const [old, found] = [before.get(search) ?? [], this.#matchesOf(search, after)];
      // Without a firm aim, it may be no more than a word that the program has other uses for.
      const holds = isFirm(search, [...old, ...found])
        ? agree(search, old, found)
        : namesOf(old).every((name) => !this.#declared.has(name) || namesOf(found).includes(name));
      if (holds) return [];
      // The same words in another spacing may be a new match.
      const made = old.length === 0 ? found.flatMap(({ text }) => inAnySpacing(text) ?? []) : [];
      return [[...old, ...made.flatMap((pattern) => Array.from(this.#before.code.matchAll(pattern), spanOf))]];
    });
  }
}

function isReplaced({ use }: Search, text: string): boolean {
  return !MAY_BE_REPLACED.test(text) && (use !== 'unseen' || /[;={#]|\d\.|\.\d/.test(text));
}

function isHit({ matches }: Hit): boolean {
  return matches.length > 0;
}

function isFirm({ aim }: Search, matches: readonly Match[]): boolean {
  return aim !== 'unknown' || matches.some(({ kind }) => kind !== 'name');
}

function namesOf(matches: readonly Match[]): string[] {
  return [...new Set(matches.flatMap(({ kind, captures }) => (kind === 'name' ? captures : [])))].sort();
}

/** Whether the program makes the same of both. */
function agree({ use }: Search, old: readonly Match[], found: readonly Match[]): boolean {
  if (namesOf(old).join() !== namesOf(found).join()) return false;
  const isQuery = use === 'query' || use === 'unseen';
  const [before = [], after = []] = [old, found].map((matches) => {
    const phrases = matches.filter(({ kind }) => kind !== 'name');
    // An expression that occurred twice may now occur once.
    const keyOf = (match: Match) => (isQuery && !/[;#]/.test(match.text) ? match.captures.join('\n') : match);
    return [...new Map(phrases.map((match) => [keyOf(match), match])).values()];
  });
  if (isQuery && before.every(({ captures }) => captures.length === 0)) return !before[0] === !after[0];
  // A capture of several lines, such as the body of a loop, may lose its spacing.
  const isSame = (a: string, b = '') => a === b || (a.includes('\n') && tokensOf(a).join() === tokensOf(b).join());
  const isKept = ({ captures }: Match, at: number) => captures.every((text, i) => isSame(text, after[at]?.captures[i]));
  return before.length === after.length && before.every(isKept);
}

/** The matches that count. Any text has a match for `/\s+/` or `'e'`, which tells nothing. */
function matchesOf(search: Search, subject: Subject): Match[] {
  const { pattern, words, aim } = search;
  if (words.length > 0 ? !subject.mentions(search) : !isStructural(search)) return [];
  const inCode = subject.matchCode(pattern).flatMap((found) => codeMatch(search, found, subject) ?? []);
  if (subject.comments.length === 0 || (words.length === 0 && aim !== 'all')) return inCode;
  const hasNone = inCode.length === 0;
  const inComments = [...subject.text.matchAll(pattern)].map(spanOf).filter((found) => {
    const touched = subject.comments.filter(({ start, end }) => start < found.end && found.start < end);
    return touched.some((comment) => looksFor(search, found, comment, hasNone));
  });
  return [
    ...inCode,
    ...inComments.map((found): Match => ({ ...found, kind: 'comment', captures: [found.text.trim()] })),
  ];
}

/** Whether a pattern without words still takes a shader apart, as `/(\w+) = (\d+);/` does. */
export function isStructural({ pattern: { source }, aim }: Search): boolean {
  const hasCapture = /(?<!\\)\((?!\?[:=!]|\?<[=!])/.test(source);
  const hasSign = /[;=%$@#]|\\[({]/.test(source.replace(/\(\?<?[=!]|\[(?:\\.|[^\]\\])*\]|(?<!\\)\$/g, ''));
  return aim === 'all' || (aim === 'shaders' && hasCapture && hasSign && !/\\\/\\[/*]/.test(source));
}

type Found = ReturnType<Subject['matchCode']>[number];

function codeMatch(
  { words, aim, pattern }: Search,
  { found, start, end }: Found,
  { code }: Subject,
): Match | undefined {
  const { length } = code.slice(start, end);
  while (/\w\w/.test(code.slice(Math.max(0, start - 1), start + 1))) start -= 1;
  while (/\w\w/.test(code.slice(end - 1, end + 1))) end += 1;
  const text = code.slice(start, end);
  const tokens = tokensOf(text);
  const [name = ''] = tokens;
  const isName = /^\s*[A-Za-z_]\w*\s*\(?\s*$/.test(text);
  const isWhole = text.length === length;
  const fold = (word: string) => (pattern.ignoreCase ? word.toLowerCase() : word);
  const spelled = words.map(fold).filter((word) => fold(found[0]).includes(word));
  const hasLongWord = spelled.some((word) => word.length > 2);
  const hasToken = spelled.some((word) => tokens.some((token) => fold(token) === word && /[A-Za-z]{2}/.test(word)));
  const counts = {
    all: true,
    shaders: words.length === 0 || hasLongWord || (isWhole && spelled.length > 0 && !/^\s*\d\s*$/.test(text)),
    unknown: isName ? isWhole && hasLongWord : hasToken && (hasLongWord || tokens.length > 2),
  };
  if (!counts[aim]) return undefined;
  if (isName) return { text, start, end, kind: 'name', captures: [name] };
  return { text, start, end, kind: 'phrase', captures: found.slice(1).map((capture) => capture?.trim() ?? '') };
}

/** Whether a match is about the comment that it touches, and not about a word that the comment happens to have. */
function looksFor({ pattern, words, aim, use }: Search, found: Line, comment: Line, hasNoOther: boolean): boolean {
  if (aim === 'all') return true;
  const shared = comment.text.slice(Math.max(0, found.start - comment.start), found.end - comment.start);
  const spelled = new Set(shared.match(/\w+/g));
  const isSpelled = spelled.size > 0 && [...spelled].every((word) => words.includes(word));
  const isMark = words.some((word) => isMarkLike(word) && shared.includes(word));
  const spellsComment = /\\\/\\[/*]/.test(pattern.source) && words.some((word) => found.text.includes(word));
  if (found.start <= comment.start) return isSpelled || spellsComment || (isMark && found.start === comment.start);
  if (comment.text.includes('\n')) return false;
  const isAllOfIt = comment.text.replace(/\W/g, '') === shared.replace(/\W/g, '');
  if (aim === 'unknown') return isAllOfIt && isMark;
  return isSpelled && hasNoOther && (isAllOfIt || (use !== 'query' && isMark));
}

export function isMarkLike(word: string): boolean {
  return word.length > 3 && /[A-Z]{3}|[a-z][A-Z]|_/.test(word);
}

/** The match as the original has it, and on request the line breaks beside it. */
function spellingOf({ start, end }: Span, { code }: Subject, withLines: boolean): string {
  const [lineStart, lineEnd] = [code.lastIndexOf('\n', start) + 1, `${code}\n`.indexOf('\n', end - 1)];
  const breakIfBlank = (text: string) => (withLines && !text.trim() ? '\n' : '');
  return breakIfBlank(code.slice(lineStart, start)) + code.slice(start, end) + breakIfBlank(code.slice(end, lineEnd));
}

/** `undefined` for text that is too long to be worth a pattern. */
function inAnySpacing(text: string): RegExp | undefined {
  const tokens = tokensOf(text).map((token) => (/\w/.test(token) ? `\\b${token}\\b` : literally(token)));
  return tokens.length > 0 && tokens.length <= 200 ? new RegExp(tokens.join('\\s*'), 'g') : undefined;
}

/** Writes each occurrence of the tokens of `spelling` so. */
function respell(text: string, spelling: string): string {
  const pattern = inAnySpacing(spelling);
  if (!pattern) return text;
  return text.replace(new RegExp(`\\n?${pattern.source}\\n?`, 'g'), (found, at: number) => {
    const opened = found.startsWith('\n') && !/^\s*\n/.test(spelling) ? `\n${spelling}` : spelling;
    const closed = found.endsWith('\n') && !/\n\s*$/.test(opened) ? `${opened}\n` : opened;
    return at === 0 && !found.startsWith('\n') ? closed.trimStart() : closed;
  });
}

/** Equal for two texts that differ only in spacing that has no meaning. */
function linesOfTokens(text: string): string {
  const tokens = (line: string) => line.match(/[\w.]+|([-+<>&|^])\1|\S/g)?.join(' ') ?? '';
  const lines = linesOf(withoutComments(text)).map(({ text: line }) => {
    if (!line.includes('#')) return tokens(line);
    return `\0${tokens(line.replace(/(define\s+\w+)\(/, '$1@('))}\0`;
  });
  return lines.filter(Boolean).join(' ');
}

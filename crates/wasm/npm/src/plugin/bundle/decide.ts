// The last word on the shaders of one chunk, once the whole program is known.

import { type Diagnostic, GlslError, type Options } from '../../types.ts';
import { definesFunction, hasStatements, isGlsl, isWgsl } from '../glsl/language.ts';
import { HOLE } from '../glsl/text.ts';
import { forDependencies, forTemplates, type Settings } from '../options.ts';
import type { Literal, Script } from '../script/scan.ts';
import type { Searches } from '../script/searches.ts';
import { hasOneReading } from '../script/templates.ts';
import { completed, type Draft, withDefines } from '../shader-file.ts';
import { type Choice, choose } from './choose.ts';
import { Demands, isMarkLike } from './demands.ts';
import { hasPreprocessor, mayBeRewritten } from './engines.ts';
import { relevantTo } from './relevant.ts';
import { type Optimized, optimized, type Shader, stripped } from './shrink.ts';
import { inTime } from './subject.ts';

export interface Program {
  /** The project's own shaders, by their text in the bundle. */
  drafts: ReadonlyMap<string, Draft>;
  searches: Searches;
  /** The code of the modules that `packages` names. */
  packageCode: string;
}

export interface Decision {
  /** The new value of a string of the chunk. */
  rewrite(literal: Pick<Literal, 'text'>): string | undefined;
  outcomes: Outcome[];
}

export interface Outcome {
  before: string;
  after: string;
  isVerified: boolean;
}

interface Found {
  /** As the chunk has it. */
  text: string;
  draft?: Draft;
  options: Options | undefined;
}

type Strings = Pick<Script, 'code' | 'literals'>;

/** @throws {GlslError} if `verify` is `true` and one of the project's shaders fails it. */
export async function decide(chunk: Strings, program: Program, settings: Settings, warn: (found: Diagnostic) => void) {
  const strings = stringsOf(chunk, program, settings);
  const shaders = shadersOf([...strings.values()].filter(isFound), program.searches);
  const context = [...strings].flatMap(([text, found]) => (found && shaders.has(found) ? [] : text));
  const results = optimized([...shaders.values()], context.filter(isWgsl).join(''));
  const kept = new Map<Found, Optimized>();
  const choices = [...strings].map(([text, found]): Choice => {
    const shader = found && shaders.get(found);
    if (!found || !shader)
      return { forms: [found?.draft?.path ? withDefines(found.draft.source, settings) : text], group: 'context' };
    const result = checked(results.get(shader), found, settings, warn);
    const plain = [shader.text, stripped(shader)].map((form) =>
      found.draft?.path ? withDefines(form, settings) : form,
    );
    if (result) kept.set(found, result);
    // Fewer operations, and not fewer bytes, are what these ask for.
    const isForced = result && found.draft && !/^[sz]$/.test(String(settings.optimizer.level ?? 's'));
    const forms = result ? [...(isForced || settings.optimizer.pretty ? [] : plain), result.text] : plain;
    return { forms, group: found.draft ? 'own' : 'dependencies' };
  });
  const picks = choose(choices);
  const [texts, outcomes] = [new Map<string, string>(), [] as Outcome[]];
  for (const [index, [text, found]] of [...strings].entries()) {
    if (!found) continue;
    const [before, after] = [found.draft?.source ?? text, choices[index]?.forms[picks[index] ?? 0] ?? text];
    const result = kept.get(found);
    const isVerified = result?.text === after && result.output.verification?.verdict === 'same';
    if (after !== before) outcomes.push({ before, after, isVerified });
    texts.set(text, found.draft?.path ? await completed(after, found.draft.path, settings) : after);
  }
  const embedded = [...texts].filter(([text]) => mayBeEmbedded(text, program));
  const rewrite = ({ text }: Pick<Literal, 'text'>) =>
    texts.get(text) ?? embedded.reduce((all, [draft, final]) => all.replaceAll(draft, () => final), text);
  return { rewrite, outcomes } satisfies Decision;
}

function isFound(found: Found | undefined): found is Found {
  return found !== undefined;
}

/** A bundler may fold a shader and the text beside it into one string. */
function mayBeEmbedded(text: string, { drafts }: Program): boolean {
  const draft = drafts.get(text);
  return draft !== undefined && !text.includes(HOLE) && (draft.path !== undefined || definesFunction(text));
}

/** The chunk's shaders, and the strings that they may compress against, in order. */
function stringsOf({ code, literals }: Strings, program: Program, settings: Settings): Map<string, Found | undefined> {
  const { drafts, packageCode } = program;
  const mayBeWgsl = packageCode !== '' && literals.some(({ text }) => isWgsl(text));
  const embeddable = [...drafts.values()].filter(({ text }) => mayBeEmbedded(text, program));
  // It may also fill in the holes of a template.
  const landmarks = [...drafts.keys()].filter((text) => text.includes(HOLE)).map((text) => longest(text.split(HOLE)));
  const isInPackage = ({ text, pieces }: Literal) =>
    packageCode.includes(longest(pieces.map(({ start, end }) => code.slice(start, end)))) ||
    packageCode.includes(longest(text.split(HOLE)));
  const strings = new Map<string, Found | undefined>();
  const addDraft = (draft: Draft) => {
    const options = draft.path ? { ...settings.optimizer, filename: draft.path } : forTemplates(settings.optimizer);
    strings.set(draft.text, { text: draft.text, draft, options });
  };
  for (const literal of literals) {
    const { text, tag, use } = literal;
    const draft = drafts.get(text);
    const inside = draft ? [draft] : embeddable.filter((part) => text.includes(part.text));
    if (inside.length > 0) inside.forEach(addDraft);
    else if (landmarks.some((piece) => piece.length > 40 && text.includes(piece))) {
      strings.set(text, { text, draft: { text, source: text }, options: undefined });
    } else if (packageCode && use !== 'name' && isGlsl(text, mayBeWgsl) && isInPackage(literal)) {
      if (tag !== undefined && !(/glsl/i.test(tag) && hasOneReading(literal, code))) continue;
      const isWhole = definesFunction(text) || (use === 'value' && text.trim().includes('\n'));
      const isRewritable = isWhole && hasStatements(text) && mayBeRewritten(text);
      // The same text may stand in two places, and takes the more careful way.
      const mayRewrite = isRewritable && (!strings.has(text) || strings.get(text)?.options !== undefined);
      strings.set(text, { text, options: mayRewrite ? forDependencies(settings.optimizer) : undefined });
    } else if (text.length > 20 && /[;{]\s|\n/.test(text) && !strings.has(text)) strings.set(text, undefined);
  }
  return strings;
}

function longest(texts: readonly string[]): string {
  return texts.reduce((most, text) => (text.length > most.length ? text : most), '');
}

function shadersOf(all: readonly Found[], searches: Searches): Map<Found, Shader> {
  const sourceOf = ({ text, draft }: Found) => draft?.source ?? text;
  const relevant = relevantTo(all.map(sourceOf), searches);
  const words = searches.list.flatMap((search) => (/\/\\?[/*]/.test(search.pattern.source) ? search.words : []));
  const marks = new Set([...words, ...searches.loose].filter(isMarkLike));
  const liberties = { conditions: !hasPreprocessor(searches.list), prototypes: searches.prototypes };
  const free = all.filter((found) => found.draft?.path || !relevant.needles.has(found.text));
  return new Map(
    free.flatMap((found): [Found, Shader][] => {
      const text = sourceOf(found);
      const kind = found.draft ? (found.draft.path ? 'file' : 'template') : 'dependency';
      const own = [...relevant.searches, ...relevant.loose(text)];
      const demands = inTime(() => new Demands(text, own, (word) => marks.has(word), kind === 'dependency'))?.value;
      if (!demands) return [];
      const isExtended = searches.extendsMain && /\bvoid\s+main\b/.test(text);
      const { options, draft } = found;
      const included = draft?.included ?? [];
      return [
        [found, { text, kind, options, demands, isExtended, included, liberties: draft ? undefined : liberties }],
      ];
    }),
  );
}

/** Only an output that the check has not faulted may ship. */
function checked(
  result: Optimized | GlslError | undefined,
  { text, draft }: Found,
  { optimizer }: Settings,
  warn: (found: Diagnostic) => void,
): Optimized | undefined {
  if (result instanceof GlslError && result.kind === 'mismatch') throw result;
  if (!result || result instanceof GlslError) return undefined;
  const { verification, warnings } = result.output;
  const isDifferent = verification?.verdict === 'different';
  const isUnchecked = draft && optimizer.verify === true && verification?.verdict === 'not checked';
  const warning = warnings.at(-1);
  if (warning && (isDifferent || isUnchecked)) {
    const name = draft?.path ?? draft?.place ?? `the shader ${JSON.stringify(`${text.trim().slice(0, 60)}...`)}`;
    warn({ severity: 'warning', message: warning.message, text: `${name}: warning: ${warning.message}` });
  }
  return isDifferent ? undefined : result;
}

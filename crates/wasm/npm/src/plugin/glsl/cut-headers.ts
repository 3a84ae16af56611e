// The optimizer keeps a function as text if a conditional cuts its header. With a whole copy in each arm it rewrites both.
//
// Text before and after a group means the same inside both of its arms, if that before has no directive and that after
// closes the groups that it opens.

import { linesOf, overlaps, type Span, withoutComments } from './text.ts';

/** A directive, or what a host replaces, perhaps only where it comes first. */
const NOT_PLAIN = /[#$@\uE000]|\{\{|\{\w+\}|%\w+%/;

export interface Copied {
  text: string;
  /** The conditions that `text` hides, so that the optimizer knows the same in both copies and prints them alike. */
  hidden: string[];
}

/** A function that touches one of `edited` stays as it is. */
export function withWholeHeaders(text: string, edited: readonly Span[]): Copied {
  const spans = linesOf(text);
  const lines = spans.map((line) => line.text);
  const code = lines.map((line) => withoutComments(line).trim());
  const [result, hidden] = [[] as string[][], [] as string[]];
  let [done, start, depth] = [0, 0, 0];
  for (let at = 0; at < lines.length; at++) {
    const found = depth === 0 ? cutAt(code, start, at) : undefined;
    const span = { start: spans[start]?.start ?? 0, end: spans[found?.last ?? 0]?.end ?? 0 };
    const cut = found && !overlaps(edited, span) ? found : undefined;
    if (cut) {
      const [before, after] = [lines.slice(start, at), lines.slice(cut.endif + 1, cut.last + 1)];
      const arm = (from: number, to: number) => [...before, ...lines.slice(from + 1, to), ...after];
      // A group in the body may test for a parameter that only one arm has.
      const isPlain = code.slice(start, at).join('').includes('(') && !after.join('').includes('#');
      const hides = isPlain && !testsNameInCode(code, at);
      const test = hides ? `#ifdef GLSL_OPT_ARM_${hidden.push(code[at] ?? '') - 1}` : (lines[at] ?? '');
      result.push(lines.slice(done, start), [test, ...arm(at, cut.otherwise), '#else']);
      result.push(arm(cut.otherwise, cut.endif), ['#endif']);
      [at, done] = [cut.last, cut.last + 1];
    } else depth += depthOf(code[at]);
    if (cut || /^#|[;}]$/.test(code[at] ?? '')) start = at + 1;
  }
  const copied = result.flat().map((line) => `${line}\n`);
  return { text: copied.join('') + lines.slice(done).join('\n'), hidden };
}

/** Arms that are one line each, and differ only in their first parameters. */
const TWINS = /^(#ifdef GLSL_OPT_ARM_\d+)\n([\w ]+\()([^(){}#\n]*?)([,)][^#\n]*)\n#else\n\2([^(){}#\n]*?)\4\n#endif$/gm;

/** Makes one function again of copies that are alike, and puts the conditions back. `undefined` if one is lost. */
export function withCutHeaders(code: string, { hidden }: Copied): string | undefined {
  const restored = code
    .replace(TWINS, '$2\n$1\n$3\n#else\n$5\n#endif\n$4')
    .replace(/^#ifdef GLSL_OPT_ARM_(\d+)$/gm, (line, index) => hidden[index] ?? line);
  return restored.includes('GLSL_OPT_ARM_') ? undefined : restored;
}

/** The optimizer takes such a name for a macro only while it sees the condition. */
function testsNameInCode(code: readonly string[], at: number): boolean {
  const tested = new Set(code[at]?.replace(/^#\s*\w+/, '').match(/[A-Za-z_]\w*/g));
  return code.some((line) => !/^#\s*(?:el)?if/.test(line) && line.match(/\w+/g)?.some((word) => tested.has(word)));
}

function depthOf(line = ''): number {
  return line.startsWith('#') ? 0 : line.split('{').length - line.split('}').length;
}

/** The other lines of a group of two arms that opens at `at`, in a header that starts at `start`, and the function's last. */
function cutAt(code: readonly string[], start: number, at: number) {
  if (!/^#\s*if/.test(code[at] ?? '')) return undefined;
  const endOfArm = (from: number) => {
    let next = from + 1;
    while (next < code.length && !/[#;}]/.test(code[next] ?? '')) next += 1;
    return next;
  };
  const otherwise = endOfArm(at);
  const endif = endOfArm(otherwise);
  if (!/^#\s*else$/.test(code[otherwise] ?? '') || !/^#\s*endif$/.test(code[endif] ?? '')) return undefined;
  const header = [...code.slice(start, at), ...code.slice(at + 1, otherwise)].join(' ');
  if (!/^\s*(?:\w+\s+)+\w+\s*\([^;}]*$/.test(header) || NOT_PLAIN.test(header)) return undefined;
  let [depth, groups] = [depthOf(header), 0];
  for (let last = endif + 1; last < code.length; last++) {
    const line = code[last] ?? '';
    if (/^#\s*if/.test(line)) groups += 1;
    else if (/^#\s*(?:el|endif)/.test(line) ? groups === 0 : NOT_PLAIN.test(line)) return undefined;
    else if (/^#\s*endif/.test(line)) groups -= 1;
    depth += depthOf(line);
    if (depth > 0 || !/[;}]/.test(line)) continue;
    return depth === 0 && groups === 0 && line.endsWith('}') ? { otherwise, endif, last } : undefined;
  }
  return undefined;
}

// Shaders compress against each other and against their WGSL twins, so the shortest forms may not make the smallest file.

import { brotliCompressSync, constants } from 'node:zlib';

/** One string of a chunk. */
export interface Choice {
  /** The text as it is, then ever more rewritten. */
  forms: string[];
  /** Strings of one group start out alike. */
  group: 'own' | 'dependencies' | 'context';
}

/** Into how many runs a group is cut, each of which may take another form. */
const RUNS = 6;

/** By how much an estimate of `size` bytes may be off. Smaller gains became losses on Babylon.js and pixi-filters. */
function noiseIn(size: number): number {
  return Math.min(size / 100, 1000);
}

/** The index of the form that each string takes. Together they are never larger than the first forms. */
export function choose(choices: readonly Choice[]): number[] {
  const textOf = (picks: readonly number[]) => choices.map(({ forms }, index) => forms[picks[index] ?? 0]).join('`,`');
  let best = choices.map(({ forms }) => forms.length - 1);
  let least = compressedSize(textOf(best));
  const attempt = (members: readonly number[], form: number, margin = 4) => {
    const picks = [...best];
    for (const index of members) picks[index] = Math.min(form, (choices[index]?.forms.length ?? 1) - 1);
    if (picks.every((pick, index) => pick === best[index])) return;
    const size = compressedSize(textOf(picks));
    // A few bytes are noise, which the rest of the chunk and the server's compressor would not repeat.
    if (size + margin < least) [best, least] = [picks, size];
  };
  const open = [...choices.keys()].filter((index) => (choices[index]?.forms.length ?? 0) > 1);
  const groups = [...new Set(open.map((index) => choices[index]?.group))].map((name) =>
    open.filter((index) => choices[index]?.group === name),
  );
  for (const members of [...groups, ...groups.flatMap(runsOf)]) for (const form of [2, 1, 0]) attempt(members, form);
  attempt(open, 0);
  // An engine's text stays as it is, unless rewriting it is sure to pay.
  const engines = open.filter((index) => choices[index]?.group === 'dependencies');
  attempt(engines, 0, -noiseIn(least));
  return best;
}

function runsOf(members: readonly number[]): number[][] {
  const length = Math.max(4, Math.ceil(members.length / RUNS));
  const count = members.length > length ? Math.ceil(members.length / length) : 0;
  return Array.from({ length: count }, (_, run) => members.slice(run * length, (run + 1) * length));
}

/** Quality 11, which servers use, is many times slower and ranks the forms alike. */
export function compressedSize(text: string): number {
  const params = { [constants.BROTLI_PARAM_QUALITY]: 6, [constants.BROTLI_PARAM_LGWIN]: 22 };
  return brotliCompressSync(text, { params }).length;
}

// Picks, from the thousands of searches in a bundle, those that can concern a chunk's shaders.

import { type Search, type Searches, searchFor } from '../script/searches.ts';
import { isStructural } from './demands.ts';
import { engineSearches } from './engines.ts';
import { inTime } from './subject.ts';

/** A loose string counts if it reads like a piece of a shader. */
const PHRASE = /^(?=.{8})(?=.*\w{3}).*(?:[;=#{]|\/[/*]|\b(?:float|int|vec\d|void) \w|\(.{16})/s;

export interface Relevant {
  searches: Search[];
  /** By the shader that they occur in. */
  loose: (shader: string) => Search[];
  /** The strings that must stay, since the program may look for them in other shaders. */
  needles: Set<string>;
}

export function relevantTo(shaders: readonly string[], { list, loose, needles }: Searches): Relevant {
  const all = shaders.join('\n');
  const lowerCase = all.toLowerCase();
  const isMentioned = ({ words }: Search) => words.some((word) => lowerCase.includes(word.toLowerCase()));
  const candidates = list.filter((search) => (search.words.length > 0 ? isMentioned(search) : isStructural(search)));
  const searches = withMatches(candidates, shaders);
  const phrases = [...loose].filter((text) => !needles.has(text) && PHRASE.test(text) && all.includes(text));
  const phrasesIn = (shader: string) =>
    phrases.filter((text) => shader.includes(text) && shader.trim() !== text.trim());
  return {
    searches: [...searches, ...engineSearches(all, list)],
    loose: (shader) => phrasesIn(shader).map(searchFor),
    needles: new Set([...needles, ...shaders.flatMap(phrasesIn)]),
  };
}

/** Also those that a rewrite could make match. */
function withMatches(searches: readonly Search[], shaders: readonly string[]): Search[] {
  const found: Search[] = [];
  let [next, shader, hasMatch] = [0, 0, false];
  const run = () => {
    for (; next < searches.length; [next, shader, hasMatch] = [next + 1, 0, false]) {
      const search = searches[next] as Search;
      for (; shader < shaders.length; shader++) hasMatch = shaders[shader]?.match(search.pattern) != null || hasMatch;
      if (hasMatch || search.aim !== 'unknown' || /;|\\[({]/.test(search.pattern.source)) found.push(search);
    }
  };
  while (next < searches.length) {
    const before = [next, shader].join();
    // One that has all of the time for one shader, and does not end, is one that the program does not run on it.
    if (!inTime(run) && before === [next, shader].join()) [next, shader, hasMatch] = [next + 1, 0, false];
  }
  return found;
}

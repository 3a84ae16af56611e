// The searches that engines put together at run time, which no script spells out.

import { type Search, searchFor } from '../script/searches.ts';

export function engineSearches(shaders: string, searches: readonly Search[]): Search[] {
  return [...includeArguments(shaders), ...(hasPreprocessor(searches) ? [CONDITIONS] : [])];
}

/** In Babylon.js, `#include<fog>(color,finalColor)` replaces `color` in the chunk that it includes. */
function includeArguments(shaders: string): Search[] {
  const lists = Array.from(shaders.matchAll(/#include ?<\w+>\((.*)\)/g), ([, list = '']) => list.split(','));
  const replacements = new Map<string, string>();
  for (const list of lists) {
    for (let index = 0; index + 1 < list.length; index += 2) {
      const text = list[index] ?? '';
      if (text) replacements.set(text, `${replacements.get(text) ?? ''} ${list[index + 1]}`);
    }
  }
  return Array.from(replacements, ([text, replacement]) => ({ ...searchFor(text), aim: 'shaders', replacement }));
}

const DIRECTIVE = /^(?:ifn?|n?def|ifn?def|el(?:se|if)|endif|define|undef|extension|include)$/;

/** Babylon.js, PlayCanvas and luma.gl have preprocessors of their own, which know only some forms of a condition. */
export function hasPreprocessor(searches: readonly Search[]): boolean {
  return searches.some(({ words }) => words.includes('endif') && words.every((word) => DIRECTIVE.test(word)));
}

const CONDITIONS: Search = {
  ...searchFor('if elif'),
  // All of them know `#ifdef`, which is what the optimizer makes of a single `defined`.
  pattern: /^[ \t]*(#[ \t]*(?:if\b(?![ \t!]*defined[ \t(]+\w+[ \t)]*$)|elif).*)/gm,
  use: 'query',
  aim: 'shaders',
};

/** Babylon.js inlines the function after `#define inline` as text, so it must keep its names and its one `return`. */
export function mayBeRewritten(shader: string): boolean {
  return !/#define inline\b/.test(shader);
}

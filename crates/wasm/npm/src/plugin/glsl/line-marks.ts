// For development builds: `#line` directives, by which a driver's `2:14` is line 14 of file 2.

import { relative } from 'node:path';
import { portable } from '../../disk.ts';
import type { Expansion } from './includes.ts';
import { linesOf, withoutComments } from './text.ts';

/** `#version` must come first, and PixiJS looks for a leading `precision`. */
const HEADER = /^\s*(?:#\s*version\b|precision\b|$)/;

/** A `#line` in an arm that is skipped has no effect. */
const ENDS_ARM = /^\s*#\s*(?:else|elif|endif)\b/;

/**
 * Files count from 1, since three.js takes a line of file 0 for one of the text that it has put together.
 * `afterHeader` goes before the first mark.
 */
export function withLineMarks(expansion: Expansion, afterHeader: string): string {
  const { text, pieces } = expansion;
  const paths = [...new Set(pieces.map(({ file }) => file.path))];
  const marked: string[] = [];
  const counter = new LineCounter();
  let [index, next, isHeader] = [0, '', true];
  for (const line of linesOf(text)) {
    const code = withoutComments(line.text);
    const at = line.start + Math.max(0, code.search(/\S/));
    while ((pieces[index + 1]?.start ?? Number.POSITIVE_INFINITY) <= at) index += 1;
    const { start, file, offset } = pieces[index] ?? { start: 0, ...expansion.originOf(0) };
    const number = counter.lineAt(file.text, offset + Math.max(0, line.start - start));
    const source = paths.indexOf(file.path) + 1;
    const wasHeader = isHeader;
    isHeader &&= HEADER.test(code);
    if (!isHeader && line.text.trim() && next !== `${number} ${source}`) {
      // The host may paste the text in the middle of a line.
      const before = wasHeader ? `${marked.length > 0 ? '' : '\n'}${afterHeader}` : '';
      marked.push(`${before}#line ${number} ${source}`);
      next = `${number} ${source}`;
    }
    marked.push(line.text);
    const [expected, expectedSource] = next.split(' ');
    const isLost = isHeader || (paths.length > 1 && ENDS_ARM.test(code));
    next = isLost ? '' : `${Number(expected) + line.text.split('\n').length} ${expectedSource}`;
  }
  // The names come last, where a search of the shader for its first match of a word does not meet them.
  const names = paths.map((path, index) => `// File ${index + 1}: ${nameOf(path)}\n`);
  return `${marked.join('\n')}\n${names.join('')}`;
}

/** Some drivers refuse other characters even in a comment. */
function nameOf(path: string): string {
  return portable(relative('.', path)).replace(/[^\w./ -]/g, '_');
}

/** Counts on from its last answer for each text, so that a long file is read once. */
class LineCounter {
  readonly #last = new Map<string, { offset: number; line: number }>();

  lineAt(text: string, offset: number): number {
    const last = this.#last.get(text);
    const from = last && last.offset <= offset ? last : { offset: 0, line: 1 };
    const line = from.line + text.slice(from.offset, offset).split('\n').length - 1;
    this.#last.set(text, { offset, line });
    return line;
  }
}

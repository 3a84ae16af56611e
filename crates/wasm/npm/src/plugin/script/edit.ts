// Writes new text into the strings of a script.

import MagicString from 'magic-string';
import { HOLE, type Span } from '../glsl/text.ts';
import type { Literal, Script } from './scan.ts';

export interface Edit extends Span {
  text: string;
}

/** `rewrite` gives a literal's new value, with as many holes. The edits are in the order of the script. */
export function editsOf({ literals }: Script, rewrite: (literal: Literal) => string | undefined): Edit[] {
  // A line break is one byte in a template, and two in a string. But a script without templates may be for ES5.
  const mayUseTemplate = literals.some(({ isTemplate }) => isTemplate);
  const edits = literals.flatMap((literal): Edit[] => {
    const text = literal.use === 'name' ? undefined : rewrite(literal);
    if (text === undefined || text === literal.text) return [];
    const escaped = (source: string) => (literal.tag ? source : source.replace(/<\/(?=script)/gi, '<\\/'));
    if (!literal.isTemplate) {
      const source = mayUseTemplate && text.includes('\n') ? `\`${inTemplate(text)}\`` : JSON.stringify(text);
      return [{ start: literal.start, end: literal.end, text: escaped(source) }];
    }
    const quote = literal.isList ? '`' : '';
    const strings = (quote + inTemplate(text) + quote).split(HOLE);
    const pieces = literal.pieces.map((span, index) => ({ ...span, text: escaped(strings[index] ?? '') }));
    return pieces.filter(({ start, end }) => start < end);
  });
  return edits.sort((a, b) => a.start - b.start);
}

export function inTemplate(text: string): string {
  return text.replace(/\\|`|\$\{/g, '\\$&').replaceAll('\r', '\\r');
}

/** With `source`, the name of the script, there is a source map. */
export function applyEdits(code: string, edits: readonly Edit[], source?: string) {
  if (edits.length === 0) return undefined;
  const edited = new MagicString(code);
  for (const { start, end, text } of edits) edited.update(start, end, text);
  const map = source === undefined ? null : edited.generateMap({ source, includeContent: true, hires: 'boundary' });
  return { code: edited.toString(), map };
}

// Shorter spellings for text that the optimizer left, or could not judge from one shader alone.

import { HOLE, linesOf } from './text.ts';

export interface Liberties {
  /** Whether no preprocessor but the driver's reads the conditions. */
  conditions: boolean;
  /** Functions that the program declares apart from their bodies, whose qualifiers must go on matching. */
  prototypes: ReadonlySet<string>;
}

const SIGNATURE = /\b(?!return|else)\w+\s+(\w+)\s*\(([^(){};]*)\)\s*([{;])/g;

export function prototypesIn(text: string): Set<string> {
  // The last word of a directive is no type, and the call after it no prototype.
  const code = text.replace(/^[ \t]*#[ \t]*(?:if|el|endif).*/gm, '');
  return new Set(Array.from(code.matchAll(SIGNATURE), ([, name = '', , end]) => (end === ';' ? name : '')));
}

export function polish(text: string, { conditions, prototypes }: Liberties): string {
  const withoutConst = (signature: string, name: string, _: string, end: string) =>
    end === '{' && !prototypes.has(name) && !name.startsWith('main')
      ? signature.replace(/(?<=[(,])(?:const )?(?:in )?(?!out\b)/g, '')
      : signature;
  const lines = linesOf(text).map(({ text: line }) => {
    if (line.includes(HOLE) || /["\\]|\/[/*]./.test(line)) return line;
    if (!line.includes('#')) return withShortNumbers(line).replace(SIGNATURE, withoutConst);
    if (!conditions || !/^#(?:el)?if\b/.test(line)) return line;
    return line
      .replace(/^(#\w+) ?\(([^()]*)\)$/, '$1 $2')
      .replace(/\bdefined ?\( ?(\w+) ?\)(?!\w)/g, 'defined $1')
      .replace(/^#if defined (\w+)$/, '#ifdef $1');
  });
  return lines.join('\n');
}

function withShortNumbers(line: string): string {
  return line.replace(/(?<![\w.}%$])(\d+)\.(\d*?)0*(?![\w.{%$])/g, (_, whole, fraction) =>
    whole === '0' && fraction ? `.${fraction}` : `${whole}.${fraction}`,
  );
}

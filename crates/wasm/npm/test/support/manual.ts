// The examples of a page under `docs`.

import fs from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './files.ts';

function blocksOf(page: string): { language: string; text: string }[] {
  const blocks = fs.readFileSync(join(REPOSITORY, 'docs', page), 'utf8').matchAll(/^```(\w+)\n([\s\S]*?)^```$/gm);
  return Array.from(blocks, ([, language = '', text = '']) => ({ language, text }));
}

/** The blocks whose first line is a comment with a file's name. */
export function filesOf(page: string): Record<string, string> {
  const named = blocksOf(page).map(({ text }) => /^\/\/ (\S+\.\w+)\n([\s\S]*)/.exec(text)?.slice(1));
  return Object.fromEntries(named.filter((entry) => entry !== undefined));
}

/** The commands of the `console` blocks, with what they print. There, `...` stands for any text. */
export function commandsOf(page: string): { command: string; output: RegExp }[] {
  const sessions = blocksOf(page).filter(({ language }) => language === 'console');
  return sessions
    .flatMap(({ text }) => text.split(/^\$ /m).slice(1))
    .map((step) => {
      const [command = '', ...lines] = step.trimEnd().split('\n');
      const parts = lines.join('\n').split('...');
      const pattern = parts.map((part) => part.replace(/[^\w\s]/g, '\\$&')).join('.*');
      return { command, output: new RegExp(`^${pattern}\n?$`, 's') };
    });
}

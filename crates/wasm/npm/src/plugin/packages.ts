// Which modules the option `packages` names.

import fs from 'node:fs';
import { dirname, isAbsolute, join } from 'node:path';
import { inspect, portable } from '../disk.ts';
import { literally } from './glsl/text.ts';

export function inPackages(packages: readonly string[]): (id: string) => boolean {
  if (packages.length === 0) return () => false;
  const pattern = new RegExp(`^(?:${packages.map((name) => name.split('*').map(literally).join('.*')).join('|')})$`);
  const names = new Map<string, string>();
  // A linked package lies outside `node_modules`.
  const nameAt = (folder: string): string => {
    const name =
      names.get(folder) ?? manifestName(folder) ?? (dirname(folder) === folder ? '' : nameAt(dirname(folder)));
    names.set(folder, name);
    return name;
  };
  return (id) => {
    const installed = /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)\//.exec(portable(id))?.[1];
    const name = installed ?? (isAbsolute(id) ? nameAt(dirname(id)) : '');
    return name !== '' && pattern.test(name);
  };
}

function manifestName(folder: string): string | undefined {
  // The project itself is no dependency, though `*` matches its name.
  if (folder === process.cwd()) return '';
  const path = join(folder, 'package.json');
  return inspect(path)?.isFile() ? /"name"\s*:\s*"([^"]+)"/.exec(fs.readFileSync(path, 'utf8'))?.[1] : undefined;
}

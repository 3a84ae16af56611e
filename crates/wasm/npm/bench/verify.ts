// How long a check takes in Node: `npm run bench:verify -- DIR...`, on folders of sources as their authors wrote them.

import fs from 'node:fs';
import { join, resolve } from 'node:path';
import { GlslError, type Options, optimize } from 'glsl-opt';

/** The best round of each source counts, since V8 takes some seconds to compile the module in full. */
const ROUNDS = 3;

function sourcesIn(folder: string): (Options & { source: string })[] {
  const names = fs.readdirSync(folder, { recursive: true, encoding: 'utf8' });
  const paths = names.filter((name) => /\.(glsl|vert|frag)$/.test(name)).map((name) => join(folder, name));
  return paths.sort().map((filename) => ({ filename, source: fs.readFileSync(filename, 'utf8') }));
}

/** Milliseconds for optimizing and checking, and the verdict. Nothing if the source is refused. */
function measure(source: string, options: Options): [number, string | undefined] | undefined {
  const start = performance.now();
  try {
    const { verification } = optimize(source, options);
    return [performance.now() - start, verification?.verdict];
  } catch (error) {
    if (error instanceof GlslError && error.kind === 'shader') return undefined;
    throw error;
  }
}

function row(folder: string, verify: Options['verify']): string {
  const sources = sourcesIn(resolve(process.env.INIT_CWD ?? '.', folder));
  const rounds = Array.from({ length: ROUNDS }, () =>
    sources.flatMap(({ source, ...options }) => [measure(source, { ...options, verify })].filter((it) => !!it)),
  );
  const first = rounds[0] ?? [];
  if (first.length === 0) throw new Error(`${folder} holds no source that is accepted`);
  const times = first.map((_, index) => Math.min(...rounds.map((round) => round[index]?.[0] ?? 0)));
  times.sort((a, b) => a - b);
  const figures = [times[times.length >> 1], times.at(-1), times.reduce((sum, time) => sum + time)];
  const same = verify ? first.filter(([, verdict]) => verdict === 'same').length : '';
  return `| ${[folder, `\`${verify}\``, first.length, same, ...figures.map((it) => it?.toFixed(1))].join(' | ')} |`;
}

const folders = process.argv.slice(2);
if (folders.length === 0) {
  console.error('usage: npm run bench:verify -- DIR...');
  process.exit(2);
}
console.log('| Folder | `verify` | Sources | `same` | Median, ms | Slowest, ms | All, ms |');
console.log('| --- | --- | --- | --- | --- | --- | --- |');
for (const folder of folders) for (const verify of [false, 'fallback', true] as const) console.log(row(folder, verify));

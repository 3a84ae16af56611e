// The time and the bytes that `packages` adds to a build with Vite: `npm run bench:packages -- APP_FOLDER PACKAGE...`.
// The folder has an `index.html`. Without arguments, the app is the three.js one of the tests.

import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import glsl from 'glsl-opt/vite';
import { build, type PluginOption, type Rollup } from 'vite';
import peer from 'vite-plugin-glsl';

/** The best counts. Each runs in a process of its own, as a user's build does. */
const ROUNDS = 3;

const [app, ...named] = process.argv.slice(2);
const packages = app ? named : ['three', 'postprocessing'];

const PLUGINS: Record<string, () => PluginOption> = {
  'vite-plugin-glsl': () => peer({ minify: true, warnDuplicatedImports: false }),
  'glsl-opt': () => glsl(),
  'with `packages`': () => glsl({ packages }),
  'with `packages`, unverified': () => glsl({ packages, verify: false }),
};

interface Figures {
  seconds: number;
  /** Of all threads, V8's compiler among them. */
  cpuSeconds: number;
  bytes: number;
}

async function measure(plugin: PluginOption): Promise<Figures> {
  const input = app ? undefined : join(import.meta.dirname, '../test/engines/three.js');
  const root = app ? resolve(process.env.INIT_CWD ?? '.', app) : fs.realpathSync(tmpdir());
  const options = { write: false, rolldownOptions: { ...(input && { input }), output: { codeSplitting: false } } };
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  const built = await build({ root, configFile: false, logLevel: 'error', plugins: [plugin], build: options });
  const seconds = (performance.now() - start) / 1000;
  const { user, system } = process.cpuUsage(cpuStart);
  const scripts = (built as Rollup.RollupOutput).output.map((file) => (file.type === 'chunk' ? file.code : ''));
  return { seconds, cpuSeconds: (user + system) / 1e6, bytes: brotliCompressSync(scripts.join('')).length };
}

function measureApart(name: string): Figures {
  const env = { ...process.env, GLSL_OPT_BENCH: name };
  const args = [...process.execArgv, ...process.argv.slice(1)];
  const { stdout, status } = spawnSync(process.execPath, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  if (status !== 0) throw new Error(`the build with ${name} failed`);
  return JSON.parse(String(stdout));
}

const chosen = PLUGINS[process.env.GLSL_OPT_BENCH ?? ''];
if (chosen) console.log(JSON.stringify(await measure(chosen())));
else {
  console.log('| Plugin | Seconds | CPU seconds | Bytes after Brotli |\n| --- | ---: | ---: | ---: |');
  for (const name of Object.keys(PLUGINS)) {
    const rounds = Array.from({ length: ROUNDS }, () => measureApart(name));
    const best = (key: keyof Figures) => Math.min(...rounds.map((round) => round[key])).toFixed(2);
    console.log(
      `| ${name} | ${best('seconds')} | ${best('cpuSeconds')} | ${rounds[0]?.bytes.toLocaleString('en-US')} |`,
    );
  }
}

// Throughput beside spglsl in one process: `npm run bench -- DIR...`, on folders of complete WebGL shaders.

import fs from 'node:fs';
import { extname, join, resolve } from 'node:path';
import { optimize } from 'glsl-opt';
import * as browser from 'glsl-opt/browser';
import { spglslAngleCompile } from 'spglsl';

/** For each folder. The best round counts, and V8 takes some seconds to compile both tools in full. */
const SECONDS = 15;

interface Shader {
  path: string;
  source: string;
}

/** Returns the output, or nothing if the shader is refused. */
type Tool = (shader: Shader) => Promise<string | null>;

function toolOf(run: typeof optimize): Tool {
  return async ({ path, source }) => run(source, { filename: path, closed: true, target: 'webgl' }).code;
}

await browser.init(fs.readFileSync(new URL(import.meta.resolve('glsl-opt/glsl-opt.wasm'))));
const [ours, ofBrowsers] = [toolOf(optimize), toolOf(browser.optimize)];

const peer: Tool = async ({ path, source }) => {
  const language = extname(path) === '.vert' ? 'Vertex' : 'Fragment';
  const settings = { compileMode: 'Optimize', minify: true, mangle: true } as const;
  const result = await spglslAngleCompile({ ...settings, mainSourceCode: source, language });
  return result.valid ? result.output : null;
};

/** The shaders that both tools accept. Finding them warms both up. */
async function acceptedIn(folder: string): Promise<Shader[]> {
  const names = fs
    .readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(vert|frag)$/.test(name));
  const accepted: Shader[] = [];
  for (const path of names.sort().map((name) => join(folder, name))) {
    const shader = { path, source: fs.readFileSync(path, 'utf8') };
    const outputs = await Promise.all([ours, peer].map((tool) => tool(shader).catch(() => null)));
    if (outputs.every(Boolean)) accepted.push(shader);
  }
  return accepted;
}

/** Processor time, which other work on the machine disturbs less than the clock. */
async function secondsFor(tool: Tool, shaders: Shader[]): Promise<number> {
  const start = process.cpuUsage();
  for (const shader of shaders) await tool(shader);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

async function row(folder: string): Promise<string> {
  const shaders = await acceptedIn(resolve(process.env.INIT_CWD ?? '.', folder));
  if (shaders.length === 0) throw new Error(`${folder} holds no shader that both tools accept`);
  const megabytes = shaders.reduce((sum, { source }) => sum + Buffer.byteLength(source), 0) / 1e6;
  const best = new Map([peer, ours, ofBrowsers].map((tool) => [tool, Number.POSITIVE_INFINITY]));
  for (const end = Date.now() + SECONDS * 1000; Date.now() < end; ) {
    for (const [tool, seconds] of best) best.set(tool, Math.min(seconds, await secondsFor(tool, shaders)));
  }
  const [peerSpeed = 0, ...speeds] = Array.from(best.values(), (seconds) => megabytes / seconds);
  const figures = [peerSpeed, ...speeds.flatMap((speed) => [speed, speed / peerSpeed])];
  return `| ${[folder, shaders.length, ...figures.map((figure) => figure.toPrecision(3))].join(' | ')} |`;
}

const folders = process.argv.slice(2);
if (folders.length === 0) {
  console.error('usage: npm run bench -- DIR...');
  process.exit(2);
}
console.log("| Folder | Shaders | spglsl, MB/s | Node's module, MB/s | Ratio | Browsers' module, MB/s | Ratio |");
console.log('| --- | --- | --- | --- | --- | --- | --- |');
for (const folder of folders) console.log(await row(folder));

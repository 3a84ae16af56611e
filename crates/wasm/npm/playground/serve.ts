// Builds the playground into `playground/dist`, which any static server can host, and serves it on this machine.

import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { context } from 'esbuild';

const { values } = parseArgs({ options: { port: { type: 'string' }, build: { type: 'boolean' } } });
const outdir = join(import.meta.dirname, 'dist');

const site = await context({
  absWorkingDir: import.meta.dirname,
  entryPoints: [
    'index.html',
    'style.css',
    'src/main.ts',
    'src/worker.ts',
    'src/preview/drawer.ts',
    '../dist/glsl-opt-full.wasm',
  ],
  entryNames: '[name]',
  loader: { '.html': 'copy', '.wasm': 'copy', '.frag': 'text' },
  bundle: true,
  minify: true,
  format: 'esm',
  outdir,
});
await site.rebuild();

if (values.build) {
  await site.dispose();
  console.log(`The playground is in ${outdir}`);
} else {
  const { port } = await site.serve({
    servedir: outdir,
    host: '127.0.0.1',
    ...(values.port && { port: Number(values.port) }),
  });
  console.log(`The playground is at http://127.0.0.1:${port}/`);
}

// Development builds, which are for debugging.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import glsl, { type PluginOptions } from 'glsl-opt/vite';
import { createServer } from 'vite';
import { visit } from './support/browser.ts';
import { defaultOf } from './support/bundle.ts';
import { type Files, folderWith } from './support/files.ts';

/** The default export of the first of `files`, as Vite's server sends it. */
async function serve(files: Files, options?: PluginOptions): Promise<string> {
  const server = await createServer({
    root: folderWith(files),
    logLevel: 'silent',
    plugins: [glsl(options)],
    server: { middlewareMode: true, ws: false },
  });
  try {
    return await defaultOf((await server.transformRequest(`/${Object.keys(files)[0]}`))?.code ?? '');
  } finally {
    await server.close();
  }
}

test('nothing is rewritten unless `minify` asks, but macros apply and errors show', async () => {
  const text = 'void main() {\n  gl_FragColor = vec4(1.0 / N); // Half.\n}';
  const defines = { N: '2.0' };
  assert.ok((await serve({ 'a.frag': text }, { defines })).includes(`#define N 2.0\n#line 1 1\n${text}`));
  assert.equal(await serve({ 'a.frag': text }, { defines, minify: true }), 'void main(){gl_FragColor=vec4(.5);}');
  assert.equal(await serve({ 'a.js': `export default /* glsl */ \`${text}\`` }), text);
  await assert.rejects(serve({ 'a.frag': '#include b', 'b.glsl': '\nfloat x = ;' }), {
    message: /b\.glsl:2:11: error/,
  });
});

test("a driver's line number leads to the author's file and line", async () => {
  const files = {
    'a.frag': `// A comment may come first.
      #version 300 es
      precision highp float;
      /* Two
         lines. */
      #include lib/b
      float f() { return first; }
      #ifdef NEVER
      #include lib/c
      #endif
      void main() { second; }`,
    'lib/b.glsl': '// A note.\r\n\r\nfloat g() { return third; }',
    'lib/c.glsl': 'float h() {\n  return 1.0;\n}\n',
  };
  // A host puts lines of its own first.
  const shader = (await serve(files)).replace('\n', '\n#define FROM_HOST\n\n');
  const log = await visit(folderWith({ 'index.html': '<link rel="icon" href="data:,">' }), (page) =>
    page.evaluate((source) => {
      const gl = document.createElement('canvas').getContext('webgl2') as WebGL2RenderingContext;
      const compiled = gl.createShader(gl.FRAGMENT_SHADER) as WebGLShader;
      gl.shaderSource(compiled, source);
      gl.compileShader(compiled);
      return gl.getShaderInfoLog(compiled) ?? '';
    }, shader),
  );
  const places = Array.from(log.matchAll(/(\d+):(\d+): '(\w+)' : undeclared/g), ([, file, line, name]) => {
    return `${name} ${new RegExp(`// File ${file}: .*/(.*)`).exec(shader)?.[1]}:${line}`;
  });
  assert.deepEqual(places, ['third b.glsl:3', 'first a.frag:7', 'second a.frag:11']);
});

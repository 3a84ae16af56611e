import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GlslError, optimize, optimizeTogether } from 'glsl-opt';

const paint = (value: string) => `void main() { gl_FragColor = vec4(${value}); }`;

function codesOf(results: ReturnType<typeof optimizeTogether>): string[] {
  return results.map((result) => (result instanceof GlslError ? result.kind : result.code));
}

test('each shader of a set has its own options, files and faults', () => {
  const including = (value: string) => ({
    source: `#include "tone.glsl"\n${paint('TONE')}`,
    closed: true,
    readFile: () => `#define TONE ${value}`,
  });
  const results = optimizeTogether([
    including('.25'),
    { source: '}' },
    { source: paint('1.'), level: 'x' as 's' },
    including('.75'),
  ]);
  const [first, ...rest] = codesOf(results);
  assert.equal(first, 'void main(){gl_FragColor=vec4(.25);}');
  assert.deepEqual(rest, ['shader', 'options', 'void main(){gl_FragColor=vec4(.75);}']);
  assert.deepEqual(optimizeTogether([]), []);
});

test('a shader keeps the text that its context repeats', () => {
  const source = `void main() {
    float brightness = gl_FragCoord.x * 0.25, contrast = sin(brightness) * 1.0;
    gl_FragColor = vec4(brightness * contrast, contrast - brightness, 0.0, 1.0);
  }`;
  const context = optimize(source, { level: 0 }).code;
  assert.deepEqual(codesOf(optimizeTogether([{ source }], { context })), [context]);
  assert.deepEqual(codesOf(optimizeTogether([{ source }])), [optimize(source).code]);
});

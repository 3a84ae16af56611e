import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import type { Page } from 'playwright-core';
import { countColours, visit } from './support/browser.ts';
import { PACKAGE, shell } from './support/files.ts';

const SAME = 'Every pixel is the same';

shell('npx tsx playground/serve.ts --build', PACKAGE);

function playground(name: string, work: (page: Page) => Promise<void>): void {
  test(name, () => visit(join(PACKAGE, 'playground/dist'), work));
}

/** The text of an element, once the page has the answer to the last change. */
async function settled(page: Page, selector: string): Promise<string> {
  await page.waitForSelector('#output[aria-busy=false]');
  return page.innerText(selector);
}

async function type(page: Page, source: string): Promise<void> {
  await settled(page, '#status');
  await page.getByRole('textbox', { name: 'Source' }).press('ControlOrMeta+a');
  await page.keyboard.insertText(source);
}

const output = (page: Page) => settled(page, '#output .cm-content');

playground('every example is drawn the same before and after', async (page) => {
  for (const name of ['Shadertoy', 'Run-time macros', 'Ray marching']) {
    await settled(page, '#status');
    await page.selectOption('#examples', name);
    assert.equal(await settled(page, '#verdict'), SAME, name);
    assert.match(await settled(page, '#sizes'), /Bytes\s+-[4-9]\d%/);
    const row = "[...document.getElementById('after').getContext('2d').getImageData(0, 100, 480, 1).data]";
    assert.ok(countColours(await page.evaluate(row)) > 10, name);
  }
});

playground('the options and views change the output', async (page) => {
  await type(page, 'void main() { gl_FragColor = vec4(TONE / 2.0); }');
  await page.getByLabel('Macros', { exact: true }).fill('TONE=1.0');
  assert.equal(await output(page), 'void main(){gl_FragColor=vec4(.5);}');
  assert.match(await settled(page, '#sizes'), /48 → 35/);
  await page.getByLabel('Diff').check();
  assert.match(await settled(page, '#output .cm-deletedChunk'), / \/ 2/);
  await page.getByLabel('Readable').check();
  assert.match(await output(page), /\n\s+gl_FragColor = vec4\(0?\.5\);/);
  await page.getByRole('radio', { name: 'Output' }).check();
  await page.getByLabel('-O0').check();
  assert.match(await output(page), /\/2\.0/);
});

playground('diagnostics show in place, as text', async (page) => {
  await type(page, 'void main() { /* 😀 */ gl_FragColor = tint; }');
  assert.equal(await settled(page, '.cm-lintRange-warning'), 'tint');
  assert.match(await settled(page, '#verdict'), /WebGL refuses the source.*tint/);
  await page.getByLabel('Closed').check();
  assert.equal(await settled(page, '.cm-lintRange-error'), 'tint');
  assert.match(await settled(page, '#diagnostics'), /^1:38 /);
  await type(page, '#error <b>bold</b>');
  assert.match(await settled(page, '#diagnostics'), /<b>bold<\/b>/);
});

playground('a difference between the pictures is reported', async (page) => {
  // The optimizer is told that this is desktop GLSL, and the browser knows better.
  await type(page, 'void main() {\n#ifdef GL_ES\ngl_FragColor.r = 1.0;\n#endif\ngl_FragColor.g = 1.0; }');
  await page.getByLabel('Closed').check();
  await page.selectOption('[name=target]', 'opengl');
  assert.match(await settled(page, '#verdict'), /values differ/);
});

playground('the address keeps the source and the options, and a damaged one is harmless', async (page) => {
  await type(page, '// Grüße\nvoid main() { gl_FragColor = vec4(1.0); }');
  await page.getByLabel('-O0').check();
  await output(page);
  await page.waitForTimeout(500);
  await page.reload();
  assert.equal(await output(page), 'void main(){gl_FragColor=vec4(1.0);}');
  assert.match(await settled(page, '#source'), /Grüße/);
  await page.goto(page.url().slice(0, -9));
  await page.getByText('Three glossy orbs').waitFor();
});

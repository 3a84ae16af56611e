import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, test } from 'node:test';
import { deflateSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import puppeteer from 'puppeteer-core';
import { findProgram, serving, visit } from './support/browser.ts';
import { PACKAGE, shell } from './support/files.ts';
import { colours, editor, output, proof, SAME, SITE, settled, type, verdict } from './support/playground.ts';

shell('npx tsx playground/serve.ts --build', PACKAGE);

/** A link as the first release wrote them. Its source is empty, which spares a test the drawing of an example. */
const BLANK = `#${deflateSync('{"version":1,"source":"","fields":{"level":"s","rename":"on"}}').toString('base64')}`;

function playground(name: string, work: (page: Page) => Promise<void>, hash = BLANK): void {
  test(name, () => visit(SITE, work, hash));
}

function firstVisit(name: string, work: (page: Page) => Promise<void>): void {
  playground(name, work, '');
}

const paint = (value: string) => `void main() { gl_FragColor = vec4(${value}); }`;
const es300 = (rest: string) => `#version 300 es\nprecision highp float;\nout vec4 colour;\n${rest}`;
const shadertoy = (value: string) => `void mainImage(out vec4 colour, vec2 at) { colour = ${value}; }`;

firstVisit('every example is drawn the same and verified, and an edit is optimized', async (page) => {
  for (const name of ['Shadertoy', 'Run-time macros', 'Ray marching']) {
    await settled(page, '#status');
    await page.selectOption('#examples', name);
    assert.equal(await verdict(page), SAME, name);
    assert.ok((await colours(page)) > 10, name);
    assert.match(await proof(page), /^same/, name);
    assert.match(await settled(page, '#sizes'), /Bytes\s+-[4-9]\d%/);
  }
  await type(page, paint('TONE / 2.0 /* Grüße */'));
  await page.getByLabel('Macros', { exact: true }).fill('TONE=1.0');
  assert.equal(await output(page), 'void main(){gl_FragColor=vec4(.5);}');
  await page.reload();
  assert.equal(await output(page), 'void main(){gl_FragColor=vec4(.5);}');
  assert.match(await settled(page, '#source'), /Grüße/);
});

test('the same in Firefox', async (context) => {
  // Without a display, Firefox has no WebGL.
  const display = spawn(findProgram('XVFB', ['Xvfb']), ['-displayfd', '1'], { stdio: ['ignore', 'pipe', 'ignore'] });
  context.after(() => display.kill());
  const [number] = await once(display.stdout, 'data');
  // Playwright drives only its own build of Firefox.
  const browser = await puppeteer.launch({
    browser: 'firefox',
    headless: false,
    env: { ...process.env, DISPLAY: `:${Number(number)}` },
    executablePath: findProgram('FIREFOX', ['firefox-esr', 'firefox']),
    extraPrefsFirefox: { 'ui.prefersReducedMotion': 1, 'webgl.force-enabled': true },
  });
  await serving(SITE, async (address) => {
    const page = await browser.newPage();
    const text = async (id: string) => {
      await page.waitForSelector('#output[aria-busy=false]', { timeout: 60_000 });
      const element = await page.waitForSelector(`${id}[aria-busy=false]`, { timeout: 60_000 });
      return (await element?.evaluate((found) => found.textContent)) ?? '';
    };
    await page.goto(address);
    assert.match(await text('#verdict'), /the same/i);
    assert.match(await text('#proof'), /^same/);
    await page.select('#examples', 'Shadertoy');
    assert.match(await text('#verdict'), /the same/i);

    await page.click('#source .cm-line');
    await page.keyboard.down('Control');
    await page.keyboard.press('a');
    await page.keyboard.up('Control');
    await page.keyboard.type('float half_way = 1. / 2.;');
    assert.match(await text('#output'), /half_way=\.5;/);
    await page.reload();
    assert.match(await text('#output'), /half_way=\.5;/);
  }).finally(() => browser.close());
});

describe('options', () => {
  playground('the views and levels change the output', async (page) => {
    await type(page, paint('1.0 / 2.0'));
    assert.match(await settled(page, '#sizes'), /47 → 35/);
    await page.getByLabel('Readable').check();
    assert.match(await output(page), /\n\s+gl_FragColor = vec4\(0?\.5\);/);
    await page.getByRole('radio', { name: 'Output' }).check();
    await page.getByLabel('-O0').check();
    assert.match(await output(page), /\/2\.0/);
  });

  playground('a macro can be on, off or open, and a host can be named', async (page) => {
    await type(page, `#ifdef FOG\n${paint('.25')}\n#else\n${paint('.75')}\n#endif`);
    assert.match(await output(page), /#ifdef FOG/);
    for (const [macros, value] of Object.entries({ FOG: '.25', '!FOG': '.75' })) {
      await page.getByLabel('Macros', { exact: true }).fill(macros);
      assert.equal(await output(page), `void main(){gl_FragColor=vec4(${value});}`);
    }
    await type(page, paint('cameraPosition, 1'));
    assert.match(await settled(page, '#diagnostics'), /cameraPosition/);
    await page.getByLabel('Host').selectOption('three');
    assert.equal(await settled(page, '#diagnostics'), '');
  });

  playground('the levels and the operations are explained without a pointer', async (page) => {
    assert.match(await settled(page, '#help'), /^-Os aims at the fewest bytes/);
    await page.getByLabel('-Os').press('ArrowRight');
    assert.match(await settled(page, '#help'), /^-Oz .* after compression/);
    await page.locator('#help summary').press('Enter');
    assert.match(await settled(page, '#help'), /-O0.*-O1.*-O2.*-Os.*-Oz.*Closed.*!DEBUG/s);
    assert.match(await settled(page, 'main'), /Operations are the operators and built-in calls/);
  });

  playground('the diff folds what did not change', async (page) => {
    const uniforms = Array.from({ length: 30 }, (_, index) => `uniform ${index % 2 ? 'highp' : 'lowp'} int u${index};`);
    await type(page, `${uniforms.join('\n')}\n${paint('1.0 / 2.0')}`);
    await page.getByLabel('Diff').check();
    assert.match(await settled(page, '#output .cm-deletedChunk'), / \/ 2/);
    assert.match(await settled(page, '#output .cm-collapsedLines'), /\d+ unchanged lines/);
  });

  firstVisit('the arrow keys go through the examples', async (page) => {
    for (const [key, text] of [
      ['ArrowDown', /mainImage|hash/],
      ['ArrowDown', /WARP/],
      ['ArrowUp', /mainImage|hash/],
      ['ArrowUp', /orbs/],
    ] as const) {
      await settled(page, '#status');
      await page.getByLabel('Examples').press(key);
      assert.match(await settled(page, '#source'), text);
    }
  });
});

describe('diagnostics', () => {
  playground('they show in place, as text', async (page) => {
    await type(page, 'void main() { /* 😀 */ gl_FragColor = tint; }');
    assert.equal(await settled(page, '.cm-lintRange-warning'), 'tint');
    assert.match(await verdict(page), /WebGL refuses the source.*tint/);
    await page.getByLabel('Closed').check();
    assert.equal(await settled(page, '.cm-lintRange-error'), 'tint');
    assert.match(await settled(page, '#diagnostics'), /^1:38 /);
    await type(page, '#error <b>bold</b>');
    assert.match(await settled(page, '#diagnostics'), /<b>bold<\/b>/);
  });

  playground("a typo beside Shadertoy's names has the mark", async (page) => {
    await type(page, shadertoy('vec4(at / iResolution.xy, iTime, 1) * color'));
    await settled(page, '#status');
    assert.deepEqual(await page.locator('.cm-lintRange').allInnerTexts(), ['color']);
  });
});

/** Takes the optimizer seconds at `-Oz`. */
const LONG = `precision highp float; uniform float u; void main() { float x = u;
${Array.from({ length: 1500 }, (_, n) => `float v${n} = sin(x + ${n}.); x += v${n} * cos(v${n});`).join('\n')}
gl_FragColor = vec4(x); }`;

describe('Copy', () => {
  playground('it gives the current output or nothing', async (page) => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    const copy = page.getByRole('button', { name: 'Copy', exact: true });
    const copied = async () => {
      await page.locator('#copy').click({ force: true });
      return page.evaluate('navigator.clipboard.readText()');
    };
    await type(page, paint('.25'));
    const first = await output(page);
    assert.equal(await copied(), first);

    await page.getByLabel('-Oz').check();
    await page.evaluate((text) => navigator.clipboard.writeText(text), LONG);
    await editor(page).press('ControlOrMeta+a');
    await editor(page).press('ControlOrMeta+v');
    assert.equal(await page.innerText('#status'), 'Working…');
    assert.equal(await copied(), LONG);

    // This does not wait for the long shader.
    await page.keyboard.insertText('}');
    assert.match(await settled(page, '#status'), /No output/);
    assert.equal(await copied(), LONG);
    assert.ok(await copy.isDisabled());
    assert.match(await verdict(page), /^No pictures/);
  });
});

describe('memory', () => {
  playground('a reload straight after typing loses nothing, and leaves nothing to undo', async (page) => {
    await page.getByLabel('-O0').check();
    await page.getByLabel('Readable').check();
    await type(page, paint('.25'));
    await settled(page, '#status');
    // No timer fires from here on, so the reload comes before any work.
    await page.evaluate('window.setTimeout = () => 0');
    await editor(page).fill(paint('.125'));
    await page.getByLabel('Fast math').check();
    await page.reload();
    assert.match(await output(page), /gl_FragColor = vec4\(0?\.125\)/);
    for (const name of ['-O0', 'Readable', 'Fast math']) assert.ok(await page.getByLabel(name).isChecked(), name);
    await editor(page).press('ControlOrMeta+z');
    assert.equal(await editor(page).innerText(), paint('.125'));
  });

  playground('a link opens in another tab, and one that was cut short says so', async (page) => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await type(page, paint('.25'));
    await page.getByRole('button', { name: 'Copy link' }).click();
    await page.getByText('Copied').waitFor();
    const link: string = await page.evaluate('navigator.clipboard.readText()');
    const open = async (address: string) => {
      await page.evaluate('sessionStorage.clear()');
      await page.goto('about:blank');
      await page.goto(address);
      return settled(page, '#source .cm-content');
    };
    assert.equal(await open(link), paint('.25'));
    assert.ok(await page.locator('#notice').isHidden());

    const cut = link.slice(0, -9);
    await page.goto(cut);
    await page.getByText('This link is damaged').waitFor();
    assert.equal(await editor(page).innerText(), paint('.25'));
    assert.equal((await open(cut)).trim(), '');
    assert.match(await page.getByRole('alert').innerText(), /This link is damaged/);
    assert.equal(page.url(), cut);
  });
});

describe('pictures', () => {
  const DRAWN = {
    'samplers of several types': es300(`in vec2 uv;
      uniform sampler2D plane; uniform samplerCube cubes[2]; uniform highp sampler3D volume;
      uniform highp sampler2DShadow shadow; uniform highp usampler2D counts; uniform highp sampler2DArray layers;
      void main() {
        vec3 at = vec3(uv, .5);
        colour = texture(plane, uv) * texture(cubes[1], at) * texture(volume, at) * texture(layers, at);
        colour += vec4(texture(counts, uv)) / 999. + texture(shadow, at) * .1;
      }`),
    'a uniform block': es300(`in vec2 uv; uniform Light { float gain; mat3 turn; vec3 tints[2]; };
      void main() { colour = vec4(turn * vec3(uv, 1) * tints[1] * gain, 1); }`),
    'inputs behind macros, in arrays and flat': es300(`#define varying in
      #define COUNT 2
      #ifdef WIDE
      varying vec4 uv;
      #else
      varying vec2 uv;
      #endif
      varying vec4 shadows[COUNT]; flat in int id;
      void main() { colour = shadows[1] * uv.x * float(id); }`),
    "Shadertoy's rarer uniforms": shadertoy('vec4(at / iResolution.xy * iChannelTime[1] * iFrameRate / 60., 0, 1)'),
    'a channel as a cube': shadertoy('texture(iChannel0, at / 99.) * texture(iChannel1, vec3(at / 99., 1))'),
  };

  playground('whatever a shader reads is supplied', async (page) => {
    for (const [name, source] of Object.entries(DRAWN)) {
      await type(page, source);
      assert.equal(await verdict(page), SAME, name);
      assert.ok((await colours(page)) > 10, name);
    }
  });

  playground('a flat picture has a note, and a failed draw no verdict', async (page) => {
    await type(page, paint('.25'));
    assert.match(await verdict(page), /one flat colour/);
    await type(page, '#version 300 es\nout highp uvec4 id; void main() { id = uvec4(gl_FragCoord); }');
    assert.match(await verdict(page), /^No pictures: the draw failed/);
    assert.ok(await page.locator('#after').isHidden());
    await type(page, '#version 450\nout vec4 colour; void main() { colour = gl_FragCoord; }');
    assert.equal(await verdict(page), 'No pictures: WebGL does not run GLSL 450');
  });

  playground('a lost context takes the verdict with it, until the next change', async (page) => {
    await type(page, shadertoy('at.xyxy / 99.'));
    assert.equal(await verdict(page), SAME);
    const drawer = page.workers().find((worker) => worker.url().endsWith('drawer.js'));
    await drawer?.evaluate(`void (WebGL2RenderingContext.prototype.drawArrays = function () {
      this.getExtension('WEBGL_lose_context').loseContext();
    })`);
    await page.getByRole('button', { name: 'Play' }).click();
    await page.getByText('No pictures: the browser took the WebGL context away').waitFor();
    await type(page, paint('gl_FragCoord / 99.'));
    assert.equal(await verdict(page), SAME);
  });

  playground('a difference is reported', async (page) => {
    // The optimizer is told that this is desktop GLSL, and the browser knows better.
    await type(page, 'void main() {\n#ifdef GL_ES\ngl_FragColor.r = 1.0;\n#endif\ngl_FragColor.g = 1.0; }');
    await page.getByLabel('Closed').check();
    await page.getByLabel('Target').selectOption('opengl');
    assert.match(await verdict(page), /values differ/);
  });

  /** Counts the frames that reach the page, and collects the texts of the verdict. */
  const WATCH = `
    globalThis.frames_ = 0;
    const put = CanvasRenderingContext2D.prototype.putImageData;
    CanvasRenderingContext2D.prototype.putImageData = function (...args) { frames_ += 0.5; put.apply(this, args); };
    globalThis.verdicts = [];
    new MutationObserver(() => verdicts.push(verdict.textContent)).observe(verdict, { childList: true });`;

  firstVisit("the first example's verdict stands still while it plays", async (page) => {
    assert.equal(await verdict(page), SAME);
    await page.evaluate(WATCH);
    await page.getByRole('button', { name: 'Play' }).click();
    await page.waitForFunction('frames_ >= 12');
    assert.deepEqual(await page.evaluate('verdicts'), []);
  });

  playground('a slow shader is drawn smaller, off the thread of the page, and not during typing', async (page) => {
    await page.addInitScript(
      'HTMLCanvasElement.prototype.getContext = ((get) => function (kind) { return kind === "2d" ? get.call(this, kind) : null; })(HTMLCanvasElement.prototype.getContext)',
    );
    await page.reload();
    const loop = 'float x = gl_FragCoord.x; for (int i = 0; i < 20000; i++) x = sin(x * 9. + gl_FragCoord.y);';
    await type(page, es300(`void main() { ${loop} colour = vec4(x * .01 + gl_FragCoord.xyy / 32., 1); }`));
    assert.equal(await verdict(page), SAME);
    assert.ok(Number(await page.getAttribute('#after', 'width')) < 480);
    await page.evaluate(WATCH);
    await page.getByRole('button', { name: 'Play' }).click();
    await page.waitForFunction('frames_ >= 2');

    // The pause after the last key never ends.
    await page.evaluate('window.setTimeout = ((set) => (run, ms) => ms !== 150 && set(run, ms))(setTimeout); 0');
    await editor(page).press('Space');
    const frames = await page.evaluate('frames_');
    await editor(page).pressSequentially('// still typing', { delay: 100 });
    assert.equal(await page.evaluate('frames_'), frames);
  });
});

playground('the page is usable on a phone, upright or sideways', async (page) => {
  await type(page, 'void main() {');
  for (const [width, height] of [
    [360, 740],
    [740, 360],
    [915, 412],
  ] as const) {
    await page.setViewportSize({ width, height });
    await settled(page, '#status');
    const heightOf = async (selector: string) => (await page.locator(selector).boundingBox())?.height ?? 0;
    assert.ok((await heightOf('#status')) < 30, `the status has one line at ${width}`);
    assert.ok((await heightOf('#output')) >= 200 && (await heightOf('#source')) >= 200, `the editors at ${width}`);
    assert.equal(await page.evaluate('document.documentElement.scrollWidth'), width);
  }
});

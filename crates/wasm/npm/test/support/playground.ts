// What a user does in the playground.

import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { PACKAGE } from './files.ts';

export const SITE = join(PACKAGE, 'playground/dist');
export const SAME = 'Every pixel is the same';

export const editor = (page: Page) => page.getByRole('textbox', { name: 'Source' });

/** The text of an element, once the page has the output for the last change. */
export async function settled(page: Page, selector: string): Promise<string> {
  await page.waitForSelector('#output[aria-busy=false]');
  return page.innerText(selector);
}

export const output = async (page: Page) => (await settled(page, '#output .cm-content')).trim();

async function answered(page: Page, id: string): Promise<string> {
  await settled(page, '#status');
  return page.innerText(`${id}[aria-busy=false]`);
}

/** What the page says of the pictures, and what `verify` says. */
export const verdict = (page: Page) => answered(page, '#verdict');
export const proof = (page: Page) => answered(page, '#proof');

export async function type(page: Page, source: string): Promise<void> {
  await settled(page, '#status');
  await editor(page).fill(source);
}

/** How many colours the picture of the output has. */
export function colours(page: Page): Promise<number> {
  return page.locator('#after').evaluate((canvas: HTMLCanvasElement) => {
    const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width, canvas.height);
    return new Set(pixels && new Uint32Array(pixels.data.buffer)).size;
  });
}

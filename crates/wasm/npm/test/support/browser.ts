import fs from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { delimiter, extname, join } from 'node:path';
import { after } from 'node:test';
import { chromium, type Page } from 'playwright-core';

const FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];

const MEDIA_TYPES: Record<string, string> = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

function findChromium(): string {
  const names = ['chromium', 'chromium-browser', 'google-chrome'];
  const paths = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env.CHROMIUM ?? paths.find((path) => fs.existsSync(path));
  if (!found) throw new Error('Chromium is missing: put it on PATH, or name it in CHROMIUM');
  return found;
}

export const browser = await chromium.launch({ executablePath: findChromium(), args: FLAGS });
after(() => browser.close());

/** A page that runs one script. */
export function pageFor(script: string): string {
  return `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="${script}"></script>`;
}

/** Serves `folder` on this machine while `work` uses its `index.html`. An error that the page logs is a failure. */
export async function visit<T>(folder: string, work: (page: Page) => Promise<T>): Promise<T> {
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url ?? '', 'http://localhost').pathname);
    fs.readFile(path, (error, bytes) => {
      response.writeHead(error ? 404 : 200, { 'content-type': MEDIA_TYPES[extname(path)] ?? '' }).end(bytes);
    });
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  // Animation is off, since drawing without a GPU would take the processor from the tests.
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1400, height: 860 } });
  const failed = new Promise<never>((_, reject) => {
    page.on('pageerror', reject);
    page.on('console', (message) => message.type() === 'error' && reject(new Error(message.text().slice(0, 4000))));
  });
  page.setDefaultTimeout(300_000);
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`;
  try {
    return await Promise.race([failed, page.goto(address).then(() => work(page))]);
  } finally {
    await page.close();
    server.close();
  }
}

/** What the script of `folder`'s page puts in `globalThis.result`. */
export function resultOf<T>(folder: string): Promise<T> {
  return visit(folder, async (page) => (await page.waitForFunction('globalThis.result')).jsonValue() as Promise<T>);
}

/** How many colours a picture has. A shader that does nothing gives one. */
export function countColours(rgba: number[]): number {
  return new Set(new Uint32Array(Uint8Array.from(rgba).buffer)).size;
}

/** The count and the greatest of the differences between the values of two pictures. */
export function difference(a: number[], b: number[]): { count: number; greatest: number } {
  const gaps = a.map((value, index) => Math.abs(value - (b[index] ?? Number.NaN))).filter((gap) => gap !== 0);
  return { count: gaps.length, greatest: gaps.reduce((most, gap) => Math.max(most, gap), 0) };
}

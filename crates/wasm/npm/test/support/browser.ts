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

/** The program that the environment's `variable` names, or else the first of `names` on the path. */
export function findProgram(variable: string, names: string[]): string {
  const paths = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  const found = process.env[variable] ?? paths.find((path) => fs.existsSync(path));
  if (!found) throw new Error(`${names[0]} is missing: put it on PATH, or name it in ${variable}`);
  return found;
}

const executablePath = findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']);
export const browser = await chromium.launch({ executablePath, args: FLAGS });
after(() => browser.close());

/** A page that runs one script. */
export function pageFor(script: string): string {
  return `<!doctype html><link rel="icon" href="data:,"><body><script type="module" src="${script}"></script>`;
}

/** Serves `folder` on this machine while `work` uses the address of its `index.html`. */
export async function serving<T>(folder: string, work: (address: string) => Promise<T>): Promise<T> {
  const server = createServer((request, response) => {
    const path = join(folder, new URL(request.url ?? '', 'http://localhost').pathname);
    fs.readFile(path, (error, bytes) => {
      response.writeHead(error ? 404 : 200, { 'content-type': MEDIA_TYPES[extname(path)] ?? '' }).end(bytes);
    });
  });
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening));
  return work(`http://127.0.0.1:${(server.address() as AddressInfo).port}/index.html`).finally(() => server.close());
}

/** Opens the page of `folder` in Chromium, with `hash` after its address. An error that it logs is a failure. */
export async function visit<T>(folder: string, work: (page: Page) => Promise<T>, hash = ''): Promise<T> {
  // Animation is off, since drawing without a GPU would take the processor from the tests.
  const page = await browser.newPage({ reducedMotion: 'reduce', viewport: { width: 1400, height: 860 } });
  const failed = new Promise<never>((_, reject) => {
    page.on('pageerror', reject);
    page.on('console', (message) => message.type() === 'error' && reject(new Error(message.text().slice(0, 4000))));
  });
  page.setDefaultTimeout(300_000);
  const use = (address: string) => Promise.race([failed, page.goto(address + hash).then(() => work(page))]);
  return serving(folder, use).finally(() => page.close());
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

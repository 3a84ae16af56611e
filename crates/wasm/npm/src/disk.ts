// Node's files and standard streams, behaving as those of the native program do.

import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { codeOf, failure, reasonOf } from './errors.ts';

/** Past the limit on sources in any encoding. Reading stops here, so an endless stream is refused too. */
const MOST_BYTES = 40 << 20;

const ABANDONED_AFTER_MS = 10_000;

/** The module knows only `/` as a separator, which Windows takes too. */
export function portable(path: string): string {
  return path.replaceAll(sep, '/');
}

export function readShader(path: string): Uint8Array {
  try {
    return readBytes(path);
  } catch (error) {
    throw failure('io', `cannot read ${path}: ${reasonOf(error)}`, error);
  }
}

export function readBytes(path: string): Uint8Array {
  const descriptor = fs.openSync(path, 'r');
  try {
    return readAll(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function readAll(descriptor: number): Uint8Array {
  const buffer = Buffer.allocUnsafe(1 << 16);
  const pieces: Buffer[] = [];
  for (let total = 0, count = 1; count > 0 && total < MOST_BYTES; total += count) {
    count = whenReady(() => fs.readSync(descriptor, buffer));
    pieces.push(Buffer.from(buffer.subarray(0, count)));
  }
  return Buffer.concat(pieces);
}

export function writeAll(descriptor: number, text: string): void {
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += whenReady(() => fs.writeSync(descriptor, bytes, done));
}

/** A pipe or terminal that another process has made non-blocking answers `EAGAIN` in place of waiting. */
function whenReady(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (codeOf(error) === 'EOF') return 0;
      if (codeOf(error) !== 'EAGAIN') throw error;
      pause();
    }
  }
}

function pause(): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
}

/** What is at `path`, through links. */
export function inspect(path: string): fs.Stats | undefined {
  try {
    return fs.statSync(path);
  } catch {
    return undefined;
  }
}

/** What tells the regular file at `path` from all others. */
export function identity(path: string): string | undefined {
  const found = fs.statSync(path, { bigint: true, throwIfNoEntry: false });
  if (!found?.isFile()) return undefined;
  // Some file systems of Windows number no files.
  return found.ino ? `${found.dev}:${found.ino}` : fs.realpathSync.native(path);
}

/** Makes the folder `path`, and waits while another process has it. */
export function lock(path: string): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  for (;;) {
    try {
      fs.mkdirSync(path);
      return;
    } catch (error) {
      if (codeOf(error) !== 'EEXIST') throw error;
    }
    try {
      if (Math.abs(Date.now() - fs.lstatSync(path).mtimeMs) > ABANDONED_AFTER_MS) fs.rmdirSync(path);
      else pause();
    } catch (error) {
      if (codeOf(error) !== 'ENOENT') throw error;
    }
  }
}

/** Replaces a file in one step, creating its folders. A failure leaves what was there. */
export function writeFile(path: string, text: string): void {
  const old = inspect(path);
  if (!old) replace(path, text);
  else if (old.isFile()) replace(fs.realpathSync(path), text, old.mode);
  // A device or a pipe, such as /dev/null, must stay what it is.
  else fs.writeFileSync(path, text);
}

function replace(path: string, text: string, mode?: number): void {
  fs.mkdirSync(dirname(path), { recursive: true });
  const temporary = join(dirname(path), `.glsl-opt-${randomUUID()}`);
  try {
    fs.writeFileSync(temporary, text, { flag: 'wx' });
    if (mode !== undefined) fs.chmodSync(temporary, mode);
    fs.renameSync(temporary, path);
  } finally {
    fs.rmSync(temporary, { force: true });
  }
}

export interface Listing {
  /** Relative to the folder. */
  files: string[];
  errors: string[];
}

/** Every file below `root`. Links are followed, and names that start with a dot are left out. */
export function filesBelow(root: string): Listing {
  const listing: Listing = { files: [], errors: [] };
  const visit = (prefix: string, ancestors: readonly string[]): void => {
    const folder = `${root}/${prefix}`;
    try {
      const real = fs.realpathSync(folder);
      if (ancestors.includes(real)) return;
      for (const name of fs.readdirSync(folder).filter((name) => !name.startsWith('.'))) {
        const found = inspect(folder + name);
        if (found?.isDirectory()) visit(`${prefix}${name}/`, [...ancestors, real]);
        // A broken link matters only if it is named like a shader, and then reading it fails.
        else if (found?.isFile() ?? true) listing.files.push(prefix + name);
      }
    } catch (error) {
      listing.errors.push(`${folder}: ${reasonOf(error)}`);
    }
  };
  visit('', []);
  return listing;
}

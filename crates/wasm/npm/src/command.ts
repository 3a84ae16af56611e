// The command line inside the module, with Node as its host. `bin.ts` runs this as a worker.

import { realpathSync, rmdirSync } from 'node:fs';
import { isatty } from 'node:tty';
import { filesBelow, identity, inspect, lock, portable, readAll, readBytes, writeAll, writeFile } from './disk.ts';
import type { Host } from './engine.ts';
import { fullEngine } from './node-engine.ts';
import { GlslError } from './types.ts';

const [STDIN, STDOUT, STDERR] = [0, 1, 2];

const host: Host = {
  read: readBytes,
  isFolder: (path) => inspect(path)?.isDirectory(),
  filesBelow: (folder) => JSON.stringify(filesBelow(folder)),
  realPath: (path) => portable(realpathSync.native(path)),
  identity,
  lock,
  unlock: (path) => rmdirSync(path),
  write: writeFile,
  readStdin: () => readAll(STDIN),
  writeStdout: (text) => writeAll(STDOUT, isatty(STDOUT) && text && !text.endsWith('\n') ? `${text}\n` : text),
  writeStderr: (text) => writeAll(STDERR, text),
};

try {
  process.exitCode = fullEngine().run<number>(['command', ...process.argv.slice(2).map(portable)], host);
} catch (error) {
  if (!(error instanceof GlslError)) throw error;
  writeAll(STDERR, `${error.message}\n`);
  process.exitCode = 1;
}

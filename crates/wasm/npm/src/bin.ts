#!/usr/bin/env node
// `npx glsl-opt`. Only a worker can have a stack that holds every shader within the limits.

import { once } from 'node:events';
import { Worker } from 'node:worker_threads';

// With its streams left unconnected, since Node would make ours non-blocking. It writes to the descriptors itself.
const options = { argv: process.argv.slice(2), resourceLimits: { stackSizeMb: 64 }, stdout: true, stderr: true };
[process.exitCode] = await once(new Worker(new URL('./command.js', import.meta.url), options), 'exit');

import { createVitePlugin } from 'unplugin';
import type { Plugin } from 'vite';
import { factory } from './plugin/index.ts';
import type { PluginOptions } from './plugin/options.ts';

export type { PluginOptions };

/** Optimizes imported shader files and GLSL template literals. */
const glsl: (options?: PluginOptions) => Plugin | Plugin[] = createVitePlugin(factory);

export { minify } from './plugin/shader-file.ts';
export { glsl as default, glsl as 'module.exports' };

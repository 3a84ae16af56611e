import { createBunPlugin } from 'unplugin';
import { factory } from './plugin/index.ts';
import type { PluginOptions } from './plugin/options.ts';

export type { PluginOptions };

/** Optimizes imported shader files and GLSL template literals. */
const glsl: (options?: PluginOptions) => ReturnType<ReturnType<typeof createBunPlugin>> = createBunPlugin(factory);

export { glsl as default, glsl as 'module.exports' };

import { createWebpackPlugin } from 'unplugin';
import type { WebpackPluginInstance } from 'webpack';
import { factory } from './plugin/index.ts';
import type { PluginOptions } from './plugin/options.ts';

export type { PluginOptions };

/** Optimizes imported shader files and GLSL template literals. */
const glsl: (options?: PluginOptions) => WebpackPluginInstance = createWebpackPlugin(factory);

export { glsl as default, glsl as 'module.exports' };

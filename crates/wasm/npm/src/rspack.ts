import type { RspackPluginInstance } from '@rspack/core';
import { createRspackPlugin } from 'unplugin';
import { factory } from './plugin/index.ts';
import type { PluginOptions } from './plugin/options.ts';

export type { PluginOptions };

/** Optimizes imported shader files and GLSL template literals. */
const glsl: (options?: PluginOptions) => RspackPluginInstance = createRspackPlugin(factory);

export { glsl as default, glsl as 'module.exports' };

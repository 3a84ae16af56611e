// A loader for tools that take no plugin, such as Turbopack. It sees one module at a time, and never the bundle.

import type { LoaderContext } from 'webpack';
import { decode } from './node-engine.ts';
import { isDevelopmentEnvironment, messageOf } from './plugin/build.ts';
import { wantsText } from './plugin/bundlers/webpack.ts';
import { type Job, transformFile, transformScript } from './plugin/modules.ts';
import { type PluginOptions, settle } from './plugin/options.ts';
import { markPattern } from './plugin/script/scan.ts';

export type LoaderOptions = Omit<PluginOptions, 'include' | 'exclude' | 'packages' | 'raw'>;

type Context = LoaderContext<LoaderOptions>;

/** Optimizes a shader file, or the GLSL template literals of a script. */
function loader(this: Context, bytes: Buffer | string): void {
  const done = this.async();
  load(this, Buffer.from(bytes)).then(
    ({ code, map }) => done(null, code, map ? JSON.parse(String(map)) : undefined),
    (error) => done(error?.name === 'GlslError' ? Object.assign(new Error(), messageOf(error)) : error),
  );
}

async function load(context: Context, bytes: Buffer): Promise<{ code: string; map?: unknown }> {
  const settings = settle(context.getOptions());
  if (settings.packages.length > 0)
    throw new Error('`packages` needs the plugin, since a loader cannot see the bundle');
  const isDevelopment = context.mode ? context.mode === 'development' : isDevelopmentEnvironment();
  const job: Job = {
    settings,
    timing: isDevelopment && settings.minify !== true ? 'never' : 'now',
    count: () => {},
    watch: (path) => settings.watch && context.addDependency(path),
    warn: ({ text }) => context.emitWarning(Object.assign(new Error(text), { stack: '' })),
  };
  const path = context.resourcePath;
  if (!/\.[cm]?[jt]sx?$/.test(path)) {
    const { text } = await transformFile(decode(bytes), path, job);
    return { code: wantsText(context) ? text : `export default ${JSON.stringify(text)};` };
  }
  const source = bytes.toString();
  if (!settings.templates || !markPattern(settings.templates.tags).test(source)) return { code: source };
  const { code = source, map } = await transformScript(source, path, job);
  return { code, map };
}

/** The loader is given bytes, since a shader may be saved as UTF-16. */
export const raw = true;

export default loader;

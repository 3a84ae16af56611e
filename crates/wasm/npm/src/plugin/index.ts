// One plugin for every bundler.

import { extname } from 'node:path';
import type { Loader } from 'esbuild';
import type { UnpluginContext, UnpluginFactory, UnpluginMessage, UnpluginOptions } from 'unplugin';
import { inspect, readShader } from '../disk.ts';
import { optimize } from '../node.ts';
import { decode } from '../node-engine.ts';
import { type Diagnostic, GlslError } from '../types.ts';
import { type PluginOptions, type Settings, settle } from './options.ts';
import { markPattern, transformScript } from './script.ts';
import { buildShader } from './shader-file.ts';

export const factory: UnpluginFactory<PluginOptions | undefined, true> = (options = {}, meta) => {
  const settings = settle(options);
  // A faulty option is reported now, and not once for every shader.
  optimize('', { ...settings.optimizer, closed: false, verify: false });
  if (meta.framework === 'esbuild') meta.esbuildHostName = 'glsl-opt';
  return [shaderFiles(settings), ...(settings.templates ? [templates(settings, settings.templates)] : [])];
};

function shaderFiles(settings: Settings): UnpluginOptions {
  const filter = { id: settings.files };
  return {
    name: 'glsl-opt',
    enforce: 'pre',
    // Bundlers read every file as UTF-8.
    load: {
      filter,
      handler(id) {
        if (!inspect(id)?.isFile()) return undefined;
        // Rollup watches only the files that it reads itself.
        this.addWatchFile(id);
        return decode(readShader(id));
      },
    },
    transform: {
      filter,
      async handler(source, id) {
        const watch = (path: string) => settings.watch && this.addWatchFile(path);
        const warn = (diagnostic: Diagnostic) => this.warn(toMessage([diagnostic]));
        const shader = await buildShader(source, id, settings, { watch, warn }).catch((error) => fail(this, error));
        return { code: `export default ${JSON.stringify(shader)};`, map: { mappings: '' }, moduleType: 'js' };
      },
    },
  };
}

function templates(settings: Settings, { scripts, tags }: NonNullable<Settings['templates']>): UnpluginOptions {
  return {
    name: 'glsl-opt:templates',
    enforce: 'pre',
    esbuild: keepingLoaders(),
    transform: {
      filter: { id: scripts, code: markPattern(tags) },
      handler(code, id) {
        const warn = (diagnostic: Diagnostic) => this.warn(toMessage([diagnostic]));
        return transformScript(code, id, { tags, optimizer: settings.optimizer, warn });
      },
    },
  };
}

/** A changed script keeps the loader that the project has chosen, as for JSX in `.js` files. */
function keepingLoaders(): UnpluginOptions['esbuild'] {
  const chosen: Record<string, Loader> = {};
  return {
    config: ({ loader }) => void Object.assign(chosen, loader),
    loader: (_code, id) => chosen[extname(id)] ?? ((/[jt]sx?$/.exec(id)?.[0] ?? 'js') as Loader),
  };
}

/** Not a `throw`, after which esbuild would forget the files that it is to watch. */
function fail(context: UnpluginContext, error: unknown): string {
  if (!(error instanceof GlslError)) throw error;
  context.error(toMessage(error.diagnostics.filter(({ severity }) => severity === 'error')));
  return '';
}

function toMessage(diagnostics: Diagnostic[]): UnpluginMessage {
  const message = diagnostics.map(({ text }) => text).join('\n\n');
  const at = diagnostics[0]?.location;
  // Bundlers count columns from 0.
  return { message, stack: '', ...(at && { loc: { file: at.file, line: at.line, column: at.column - 1 } }) };
}

// One plugin for every bundler.

import { extname, isAbsolute } from 'node:path';
import type { Loader } from 'esbuild';
import type { PluginContext } from 'rollup';
import {
  createEsbuildPlugin,
  type UnpluginBuildContext,
  type UnpluginContext,
  type UnpluginContextMeta,
  type UnpluginFactory,
  type UnpluginOptions,
} from 'unplugin';
import type { Compiler, LoaderContext } from 'webpack';
import { inspect, readShader } from '../disk.ts';
import { decode } from '../node-engine.ts';
import { Build, DRAFTS, isDevelopmentEnvironment, messageOf, toMessage } from './build.ts';
import { type Rehearsal, setUpEsbuild } from './bundlers/esbuild.ts';
import { rollupHooks, viteHooks } from './bundlers/rollup.ts';
import { applyToWebpack, storeDrafts, wantsText } from './bundlers/webpack.ts';
import { type Job, transformFile, transformScript, tryScan } from './modules.ts';
import { type PluginOptions, RAW_QUERY, settle } from './options.ts';
import { markPattern } from './script/scan.ts';
import type { Draft } from './shader-file.ts';

type Context = UnpluginBuildContext & UnpluginContext;

export const factory: UnpluginFactory<PluginOptions | undefined, true> = (options = {}, meta) =>
  pluginsFor(new Build(settle(options)), meta);

function pluginsFor(build: Build, meta: UnpluginContextMeta, rehearsal?: Rehearsal): UnpluginOptions[] {
  if (meta.framework === 'esbuild') meta.esbuildHostName = 'glsl-opt';
  if (meta.framework === 'bun') meta.bunHostName = 'glsl-opt';
  const { templates, packages } = build.settings;
  const hooks = rehearsal ? {} : bundleHooks(build);
  return [
    { ...shaderFiles(build, rehearsal), ...hooks },
    ...(templates ? [markedTemplates(build, templates, rehearsal)] : []),
    ...(packages.length > 0 && meta.framework === 'esbuild' ? [dependencies(build, rehearsal)] : []),
  ];
}

function bundleHooks(build: Build): Partial<UnpluginOptions> {
  const pluginFor = (first: Build, rehearsal: Rehearsal) =>
    createEsbuildPlugin((_, meta) => pluginsFor(first, meta, rehearsal))(undefined);
  const rollup = { ...rollupHooks(build), ...(build.settings.raw && { resolveId: resolveRaw }) };
  return {
    vite: viteHooks(build),
    rollup,
    rolldown: rollup as UnpluginOptions['rolldown'],
    webpack: (compiler) => applyToWebpack(build, compiler),
    rspack: (compiler) => applyToWebpack(build, compiler as unknown as Compiler),
    esbuild: { loader: 'js', setup: (host) => setUpEsbuild(build, host, pluginFor) },
    bun: { loader: 'js', setup: () => build.start(isDevelopmentEnvironment(), false) },
  };
}

/** Rollup knows no queries. */
async function resolveRaw(this: PluginContext, id: string, importer: string | undefined) {
  if (!RAW_QUERY.test(id)) return undefined;
  const resolved = await this.resolve(id.replace(RAW_QUERY, ''), importer);
  return resolved && isAbsolute(resolved.id) ? `${resolved.id}?raw` : undefined;
}

function shaderFiles(build: Build, rehearsal?: Rehearsal): UnpluginOptions {
  const filter = { id: build.settings.files };
  const pathOf = (id: string) => (build.settings.raw ? id.replace(RAW_QUERY, '') : id);
  return {
    name: 'glsl-opt',
    enforce: 'pre',
    // Bundlers read every file as UTF-8.
    load: {
      filter,
      handler(id) {
        if (!inspect(pathOf(id))?.isFile()) return undefined;
        // Rollup watches only the files that it reads itself.
        this.addWatchFile(pathOf(id));
        return decode(readShader(pathOf(id)));
      },
    },
    transform: {
      filter,
      async handler(source, id) {
        const loader = loaderOf(this);
        const asText = loader && wantsText(loader);
        const job = jobOf(build, this);
        // A file of its own is in no script, where it could be finished later.
        if (asText === 'file' && job.timing === 'later') job.timing = 'now';
        const { text, drafts } = await transformFile(source, pathOf(id), job).catch((error) => fail(this, error));
        const code = asText ? text : `export default ${JSON.stringify(text)};`;
        return { code, map: asText ? null : { mappings: '' }, moduleType: 'js', ...keep(drafts, this, rehearsal) };
      },
    },
  };
}

function markedTemplates(
  build: Build,
  { scripts, tags }: NonNullable<Build['settings']['templates']>,
  rehearsal?: Rehearsal,
): UnpluginOptions {
  return {
    name: 'glsl-opt:templates',
    enforce: 'pre',
    esbuild: keepingLoaders(),
    transform: {
      filter: { id: scripts, code: markPattern(tags) },
      async handler(source, id) {
        if (build.isInPackages(id)) return undefined;
        const { code, map, drafts } = await transformScript(source, id, jobOf(build, this)).catch((e) => fail(this, e));
        const kept = keep(drafts, this, rehearsal);
        if (code !== undefined) return { code, map, ...kept };
        // Only Rollup's family takes a result without code.
        return this.getNativeBuildContext || drafts.length === 0 ? undefined : { code: source, map: null, ...kept };
      },
    },
  };
}

/** The other bundlers finish these strings in their chunks. */
function dependencies(build: Build, rehearsal?: Rehearsal): UnpluginOptions {
  return {
    name: 'glsl-opt:packages',
    esbuild: keepingLoaders(),
    transform: {
      filter: { id: /\.[cm]?[jt]sx?$/, code: /\b(?:vec[234]|float|void|gl_\w+)\b|#if/ },
      async handler(source, id) {
        if (!build.isInPackages(id) || !(rehearsal || typeof build.timing === 'object')) return undefined;
        if (rehearsal) {
          const { literals = [] } = tryScan(source, id, () => {}) ?? {};
          rehearsal.packageTexts.push(literals.map(({ text }) => text).join('\n'));
          return undefined;
        }
        const { code, map } = await transformScript(source, id, jobOf(build, this), true);
        return code === undefined ? undefined : { code, map };
      },
    },
  };
}

function jobOf(build: Build, context: Context): Job {
  return {
    settings: build.settings,
    timing: build.timing,
    count: (outcomes) => build.count(outcomes),
    watch: (path) => build.settings.watch && context.addWatchFile(path),
    warn: (diagnostic) => context.warn(toMessage([diagnostic])),
  };
}

function loaderOf(context: Context): LoaderContext<unknown> | undefined {
  const native = context.getNativeBuildContext?.();
  return native && 'loaderContext' in native ? (native.loaderContext as LoaderContext<unknown>) : undefined;
}

/** Stores a module's drafts where its bundler's last step finds them. */
function keep(drafts: Draft[], context: Context, rehearsal?: Rehearsal) {
  const loader = loaderOf(context);
  if (loader) storeDrafts(loader, drafts);
  rehearsal?.drafts.push(...drafts);
  return { meta: { [DRAFTS]: drafts } };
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
function fail(context: UnpluginContext, error: unknown) {
  context.error(messageOf(error));
  return { text: '', code: undefined, map: undefined, drafts: [] };
}

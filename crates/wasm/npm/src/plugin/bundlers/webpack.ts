// webpack and Rspack: each script is finished before it is minified, and before its real content hash is taken.

import type { Compilation, Compiler, LoaderContext, Module } from 'webpack';
import type { Diagnostic } from '../../types.ts';
import { type Build, DRAFTS, messageOf } from '../build.ts';
import { decide } from '../bundle/decide.ts';
import { byText, tryScan } from '../modules.ts';
import { editsOf } from '../script/edit.ts';
import { searchesOf } from '../script/searches.ts';
import type { Draft } from '../shader-file.ts';

const NAME = 'glsl-opt';

export function applyToWebpack(build: Build, compiler: Compiler): void {
  const { mode, devtool } = compiler.options;
  // Under `eval`, a module is itself a string.
  build.start(mode === 'development', !JSON.stringify(devtool ?? '').includes('eval'));
  compiler.hooks.compilation.tap(NAME, (compilation) => {
    if (build.timing !== 'later') return;
    let found = { drafts: [] as Draft[], packageCode: '' };
    compilation.hooks.finishModules.tap(NAME, (modules) => {
      const all = [...modules];
      const drafts = all.flatMap((module) => (module.buildInfo?.[DRAFTS] as Draft[] | undefined) ?? []);
      const packaged = all.filter((module) => build.isInPackages(module.nameForCondition() ?? ''));
      found = { drafts, packageCode: packaged.map(codeOf).join('') };
    });
    const stage = compiler.webpack.Compilation.PROCESS_ASSETS_STAGE_OPTIMIZE;
    compilation.hooks.processAssets.tapPromise({ name: NAME, stage }, async () => {
      if (found.drafts.length > 0 || found.packageCode) await finish(build, compilation, found);
    });
  });
  compiler.hooks.done.tap(NAME, () => {
    const summary = build.takeSummary();
    if (summary) compiler.getInfrastructureLogger(NAME).info(summary);
  });
}

function codeOf(module: Module): string {
  return String(module.originalSource()?.source() ?? '');
}

async function finish(build: Build, compilation: Compilation, found: { drafts: Draft[]; packageCode: string }) {
  const { WebpackError, sources } = compilation.compiler.webpack;
  const warn = ({ text }: Diagnostic) => compilation.warnings.push(new WebpackError(`${NAME}: ${text}`));
  const names = new Set([...compilation.chunks].flatMap(({ files }) => [...files]));
  const assets = compilation.getAssets().filter(({ name }) => names.has(name) && /\.[cm]?js(?:\?|$)/.test(name));
  const scripts = assets.map(({ name, source }) => tryScan(String(source.source()), name, warn));
  const parsed = scripts.filter((script) => script !== undefined);
  const program = { ...found, drafts: byText(found.drafts), searches: searchesOf(parsed, build.settings.keepText) };
  for (const [index, { name, source }] of assets.entries()) {
    const script = scripts[index];
    if (!script) continue;
    try {
      const { rewrite, outcomes } = await decide(script, program, build.settings, warn);
      const edited = new sources.ReplaceSource(source);
      for (const { start, end, text } of editsOf(script, rewrite)) edited.replace(start, end - 1, text);
      if (outcomes.length > 0 || found.drafts.length > 0) compilation.updateAsset(name, edited);
      build.count(outcomes);
    } catch (error) {
      compilation.errors.push(new WebpackError(`${NAME}: ${messageOf(error).message}`));
    }
  }
}

/** Whether the project's rules take the module for text, as `asset/source` and raw-loader do, and not for a script. */
export function wantsText({ _module, loaders = [] }: LoaderContext<unknown>): 'inline' | 'file' | undefined {
  if (_module?.type === 'asset/source' || loaders.some(({ path }) => /[/\\]raw-loader[/\\]/.test(path)))
    return 'inline';
  return _module?.type?.startsWith('asset') ? 'file' : undefined;
}

export function storeDrafts({ _module }: LoaderContext<unknown>, drafts: Draft[]): void {
  if (_module?.buildInfo && drafts.length > 0) _module.buildInfo[DRAFTS] = drafts;
}

// esbuild has no hook between bundling and hashing. So a first build, which is not written, shows the whole program,
// and the real one gets what was decided on it.

import type { BuildOptions, Plugin, PluginBuild } from 'esbuild';
import type { Diagnostic } from '../../types.ts';
import { Build, isDevelopmentEnvironment, messageOf } from '../build.ts';
import { type Decision, decide } from '../bundle/decide.ts';
import { byText, tryScan } from '../modules.ts';
import { searchesOf } from '../script/searches.ts';
import type { Draft } from '../shader-file.ts';

/** What the first build learns of its modules. */
export interface Rehearsal {
  drafts: Draft[];
  packageTexts: string[];
}

type PluginFor = (build: Build, rehearsal: Rehearsal) => Plugin;

export function setUpEsbuild(build: Build, host: PluginBuild, pluginFor: PluginFor): void {
  const options = host.initialOptions;
  const isDevelopment =
    isDevelopmentEnvironment() || /development/.test(options.define?.['process.env.NODE_ENV'] ?? '');
  build.start(isDevelopment, false);
  // Bun takes esbuild's plugins, but cannot start a build from one.
  if (build.timing === 'never' || typeof host.esbuild?.build !== 'function') return;
  host.onStart(async () => {
    const warnings: { text: string }[] = [];
    build.start(isDevelopment, false);
    try {
      build.timing = (await rehearse(build, host, pluginFor, ({ text }) => warnings.push({ text }))) ?? 'now';
      return { warnings };
    } catch (error) {
      return { warnings, errors: [{ text: messageOf(error).message }] };
    }
  });
  host.onEnd(({ errors }) => {
    const summary = build.takeSummary();
    const isQuiet = errors.length > 0 || /silent|error/.test(options.logLevel ?? '');
    if (summary && !isQuiet) console.error(`glsl-opt: ${summary}`);
  });
}

async function rehearse(build: Build, host: PluginBuild, pluginFor: PluginFor, warn: (found: Diagnostic) => void) {
  const rehearsal: Rehearsal = { drafts: [], packageTexts: [] };
  const first = new Build(build.settings);
  first.start(false, true);
  const { plugins = [] } = host.initialOptions;
  const options: BuildOptions = {
    ...host.initialOptions,
    ...{
      write: false,
      sourcemap: false,
      logLevel: 'silent',
      minify: false,
      minifyIdentifiers: false,
      minifySyntax: false,
    },
    plugins: plugins.map((plugin) => (plugin.name === 'glsl-opt' ? pluginFor(first, rehearsal) : withoutEnd(plugin))),
  };
  // The real build reports the errors.
  const result = await host.esbuild.build(options).catch(() => undefined);
  if (!result || rehearsal.drafts.length + rehearsal.packageTexts.length === 0) return undefined;
  const files = (result.outputFiles ?? []).filter(({ path }) => /\.[cm]?jsx?$|^<stdout>$/.test(path));
  const scripts = files.flatMap(({ path, text }) => tryScan(text, path, warn) ?? []);
  const searches = searchesOf(scripts, build.settings.keepText);
  const program = { drafts: byText(rehearsal.drafts), searches, packageCode: rehearsal.packageTexts.join('') };
  const decisions: Decision[] = [];
  for (const script of scripts) decisions.push(await decide(script, program, build.settings, warn));
  build.count(decisions.flatMap(({ outcomes }) => outcomes));
  const rewrite: Decision['rewrite'] = (literal) =>
    decisions.map((decision) => decision.rewrite(literal)).find((text) => text !== literal.text) ?? literal.text;
  return { rewrite };
}

/** Plugins copy, serve and report when a build ends, which they must not do twice. */
function withoutEnd({ name, setup }: Plugin): Plugin {
  return { name, setup: (host) => setup({ ...host, onEnd: () => {} }) };
}

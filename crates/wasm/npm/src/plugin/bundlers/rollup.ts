// Vite, Rollup and Rolldown: each chunk is finished before it is minified and hashed.

import type { PluginContext, RenderedChunk, Plugin as RollupPlugin } from 'rollup';
import type { Logger, Plugin as VitePlugin } from 'vite';
import { type Build, DRAFTS, isDevelopmentEnvironment, messageOf, toMessage } from '../build.ts';
import { decide, type Program } from '../bundle/decide.ts';
import { byText, tryScan } from '../modules.ts';
import { applyEdits, editsOf } from '../script/edit.ts';
import type { Script } from '../script/scan.ts';
import { searchesOf } from '../script/searches.ts';
import type { Draft } from '../shader-file.ts';

type Chunks = Record<string, RenderedChunk>;

export function rollupHooks(build: Build): Partial<RollupPlugin> {
  return {
    ...chunkHooks(build),
    buildStart: () => build.start(isDevelopmentEnvironment(), true),
    generateBundle() {
      const summary = build.takeSummary();
      if (summary) this.info(summary);
    },
  };
}

export function viteHooks(build: Build): Partial<VitePlugin> {
  let logger: Logger | undefined;
  return {
    ...(chunkHooks(build) as Partial<VitePlugin>),
    configResolved(config) {
      const isBuild = config.command === 'build';
      build.start(!isBuild || config.mode === 'development', isBuild);
      logger = isBuild ? config.logger : undefined;
    },
    closeBundle() {
      const summary = build.takeSummary();
      if (summary) logger?.info(`glsl-opt: ${summary}`);
    },
  };
}

function chunkHooks(build: Build): Partial<RollupPlugin> {
  // Vite may build several environments with one plugin.
  const programs = new Map<unknown, Program | undefined>();
  const keyOf = (context: PluginContext) => (context as { environment?: { name: string } }).environment?.name;
  return {
    renderStart() {
      programs.delete(keyOf(this));
    },
    async renderChunk(code, chunk, { sourcemap }, { chunks }) {
      if (build.timing !== 'later') return undefined;
      const warn = (found: Parameters<typeof toMessage>[0][0]) => this.warn(toMessage([found]));
      let script: Script | undefined;
      const own = () => (script ??= tryScan(code, chunk.fileName, warn));
      if (!programs.has(keyOf(this))) {
        const scripts = () =>
          Object.values(chunks).map((other) => {
            return other.fileName === chunk.fileName
              ? own()
              : tryScan(
                  codeOf(other, () => true),
                  other.fileName,
                  warn,
                );
          });
        programs.set(keyOf(this), programOf(build, this, chunks, scripts));
      }
      const program = programs.get(keyOf(this));
      const strings = program && own();
      if (!program || !strings) return undefined;
      const decision = await decide(strings, program, build.settings, warn).catch((e) => this.error(messageOf(e)));
      build.count(decision.outcomes);
      return applyEdits(code, editsOf(strings, decision.rewrite), sourcemap ? chunk.fileName : undefined);
    },
  };
}

/** `undefined` if the bundle has nothing to optimize, and so need not be parsed. */
function programOf(build: Build, context: PluginContext, chunks: Chunks, scripts: () => (Script | undefined)[]) {
  const drafts: Draft[] = [...context.getModuleIds()].flatMap((id) => context.getModuleInfo(id)?.meta[DRAFTS] ?? []);
  const packageCode = Object.values(chunks)
    .map((chunk) => codeOf(chunk, build.isInPackages))
    .join('');
  if (drafts.length === 0 && packageCode === '') return undefined;
  const parsed = scripts().filter((script) => script !== undefined);
  return { drafts: byText(drafts), searches: searchesOf(parsed, build.settings.keepText), packageCode };
}

function codeOf({ modules }: RenderedChunk, isWanted: (id: string) => boolean): string {
  const wanted = Object.entries(modules).filter(([id]) => isWanted(id));
  return wanted.map(([, { code }]) => (code ? `${code}\n` : '')).join('');
}

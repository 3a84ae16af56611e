// What the hooks of one plugin share.

import type { UnpluginMessage } from 'unplugin';
import { type Diagnostic, GlslError } from '../types.ts';
import { compressedSize } from './bundle/choose.ts';
import type { Outcome } from './bundle/decide.ts';
import type { Timing } from './modules.ts';
import type { Settings } from './options.ts';
import { inPackages } from './packages.ts';

/** The key under which a module's drafts are stored, so that a bundler's cache has them too. */
export const DRAFTS = 'glslOptDrafts';

export class Build {
  readonly settings: Settings;
  readonly isInPackages: (id: string) => boolean;
  timing: Timing = 'now';
  #isDevelopment = false;
  #outcomes: Outcome[] = [];

  constructor(settings: Settings) {
    this.settings = settings;
    this.isInPackages = inPackages(settings.packages);
  }

  start(isDevelopment: boolean, seesBundle: boolean): void {
    if (isDevelopment && this.settings.minify !== true) this.timing = 'never';
    else this.timing = seesBundle ? 'later' : 'now';
    this.#isDevelopment = isDevelopment;
    this.#outcomes = [];
  }

  count(outcomes: Outcome[]): void {
    if (!this.#isDevelopment) this.#outcomes = this.#outcomes.concat(outcomes);
  }

  /** The line that ends a production build, if it had shaders. */
  takeSummary(): string | undefined {
    const outcomes = this.#outcomes.splice(0);
    if (outcomes.length === 0) return undefined;
    const [before = '', after = ''] = (['before', 'after'] as const).map((key) => outcomes.map((o) => o[key]).join(''));
    const saved = (size: (text: string) => number) => (size(before) - size(after)).toLocaleString('en-US');
    const verified = outcomes.filter(({ isVerified }) => isVerified).length;
    const shaders = `${outcomes.length} shader${outcomes.length === 1 ? '' : 's'} optimized, ${verified} verified`;
    return `${shaders}; ${saved(Buffer.byteLength)} bytes saved, about ${saved(compressedSize)} after Brotli`;
  }
}

/** Rollup, Rolldown, esbuild and Bun have no mode of their own. */
export function isDevelopmentEnvironment(): boolean {
  return process.env.NODE_ENV === 'development';
}

export function toMessage(diagnostics: Diagnostic[]): UnpluginMessage {
  const message = diagnostics.map(({ text }) => text).join('\n\n');
  const at = diagnostics[0]?.location;
  // Bundlers count columns from 0.
  return { message, stack: '', ...(at && { loc: { file: at.file, line: at.line, column: at.column - 1 } }) };
}

export function messageOf(error: unknown): UnpluginMessage {
  if (!(error instanceof GlslError)) throw error;
  return toMessage(error.diagnostics.filter(({ severity }) => severity === 'error'));
}

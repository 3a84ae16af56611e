// From an imported file to the text that it exports.

import { portable } from '../disk.ts';
import { optimize } from '../node.ts';
import { type Diagnostic, GlslError } from '../types.ts';
import { Expansion, type Listener } from './includes.ts';
import type { Settings } from './options.ts';
import { replaceComments } from './text.ts';

/** vite-plugin-glsl resolves includes in these languages too. */
const NOT_GLSL = /\.(wgsl|slang|hlsl|metal)$/i;

/** Removes comments and whitespace only. */
export function minify(shader: string): string {
  return optimize(shader, { level: 0 }).code;
}

export async function buildShader(source: string, path: string, settings: Settings, listener: Listener) {
  const expansion = new Expansion(source, path, settings.includes, listener);
  const shader = await shrink(expansion, path, settings, listener);
  return (await settings.onComplete?.(shader, path)) ?? shader;
}

function shrink(expansion: Expansion, path: string, settings: Settings, listener: Listener): string | Promise<string> {
  if (NOT_GLSL.test(path) && typeof settings.minify !== 'function') return expansion.text.trim();
  if (settings.minify === true) return optimizeExpansion(expansion, portable(path), settings, listener);
  // As in vite-plugin-glsl, `///` comments stay: programs use them as places to insert text.
  const plain = replaceComments(expansion.text, (comment) => (comment.startsWith('///') ? comment : ' ')).trim();
  return settings.minify ? settings.minify(plain) : plain;
}

function optimizeExpansion(expansion: Expansion, filename: string, settings: Settings, listener: Listener): string {
  const locate = (found: Diagnostic) => (found.location?.file === filename ? expansion.locate(found) : found);
  try {
    const { code, warnings } = optimize(expansion.text, { ...settings.optimizer, filename });
    // That a shader could not be verified is a warning too.
    if (settings.warnings || settings.optimizer.verify) for (const warning of warnings) listener.warn(locate(warning));
    return code;
  } catch (error) {
    throw error instanceof GlslError ? new GlslError(error.kind, error.diagnostics.map(locate)) : error;
  }
}

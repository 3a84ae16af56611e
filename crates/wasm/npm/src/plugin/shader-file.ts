// From an imported file to the text that it exports.

import { createHash } from 'node:crypto';
import { relative } from 'node:path';
import { portable } from '../disk.ts';
import { optimize } from '../node.ts';
import { type Diagnostic, GlslError } from '../types.ts';
import { glslify } from './glsl/glslify.ts';
import { Expansion, type Listener } from './glsl/includes.ts';
import { withLineMarks } from './glsl/line-marks.ts';
import { diagnosticAt, offsetOf, replaceComments, type Span, withoutComments } from './glsl/text.ts';
import { forChecking, type Settings } from './options.ts';

/** One of the project's shaders, which waits in the bundle until the whole program is known. */
export interface Draft {
  /** What the bundle holds until then. It works as it is. */
  text: string;
  /** What is optimized. */
  source: string;
  /** Of a shader file. */
  path?: string;
  /** What a shader file's includes have brought. */
  included?: Span[];
  /** Of a template: its script and line. */
  place?: string;
}

/** vite-plugin-glsl resolves includes in these languages too. */
const NOT_GLSL = /\.(wgsl|slang|hlsl|metal)$/i;

/** Removes comments and whitespace only. */
export function minify(shader: string): string {
  return optimize(shader, { level: 0 }).code;
}

/** A string is final. */
export async function loadShader(
  file: { source: string; path: string; isDevelopment: boolean },
  settings: Settings,
  listener: Listener,
): Promise<string | Draft> {
  const expansion = new Expansion(file.source, file.path, settings.includes, listener);
  const [path, isGlsl] = [portable(file.path), !NOT_GLSL.test(file.path)];
  const source = isGlsl ? glslify(expansion.text, (at) => expansion.originOf(at), listener.watch) : expansion.text;
  if (!isGlsl && typeof settings.minify !== 'function') return completed(source.trim(), file.path, settings);
  if (!settings.optimizes) {
    // As in vite-plugin-glsl, `///` comments stay: programs use them as places to insert text.
    const plain = replaceComments(source, (comment) => (comment.startsWith('///') ? comment : ' ')).trim();
    return completed(typeof settings.minify === 'function' ? await settings.minify(plain) : plain, file.path, settings);
  }
  check(source, expansion, path, settings, listener);
  if (file.isDevelopment) {
    // Text without a statement is for pasting into a line or a directive.
    const hasLines = source === expansion.text && source.includes(';');
    const text = hasLines
      ? withVersionFirst(withLineMarks(expansion, definesOf(settings)))
      : withDefines(source, settings);
    return completed(text, file.path, settings);
  }
  // The comment tells the text from all others in the bundle.
  const mark = createHash('sha256')
    .update(portable(relative('.', path)))
    .digest('hex')
    .slice(0, 12);
  const included = source === expansion.text ? expansion.includedSpans() : [];
  return { text: `${withDefines(source, settings)}/*${mark}*/`, source, path, included };
}

export async function completed(shader: string, path: string, { onComplete }: Settings): Promise<string> {
  return (await onComplete?.(shader, path)) ?? shader;
}

/** Text that the optimizer has not rewritten needs the macros that it would have applied. */
export function withDefines(shader: string, settings: Settings): string {
  return withVersionFirst(shader, definesOf(settings));
}

/** WebGL 2 takes `#version` only on the first line, where vite-plugin-glsl puts it by removing comments. */
function withVersionFirst(shader: string, next = ''): string {
  const [head = '', before = ''] = /^(\s*)#[ \t]*version\b.*\n/.exec(withoutComments(shader)) ?? [];
  const comments = shader.slice(0, before.length).trim();
  return shader.slice(before.length, head.length) + next + (comments && `${comments}\n`) + shader.slice(head.length);
}

function definesOf({ optimizer: { defines = {} } }: Settings): string {
  const set = Object.entries(defines).filter(([, value]) => value !== undefined && value !== false);
  return set.map(([name, value]) => `#define ${name} ${value === true ? 1 : value}\n`).join('');
}

function check(source: string, expansion: Expansion, filename: string, settings: Settings, listener: Listener): void {
  const locate = (found: Diagnostic) => {
    if (found.location?.file !== filename) return found;
    return source === expansion.text ? expansion.locate(found) : locateAfterGlslify(found, source, expansion);
  };
  try {
    const { warnings } = optimize(source, { ...forChecking(settings.optimizer), filename });
    if (settings.warnings || settings.optimizer.verify === true)
      warnings.filter(isAboutShader).map(locate).forEach(listener.warn);
  } catch (error) {
    throw error instanceof GlslError ? new GlslError(error.kind, error.diagnostics.map(locate)) : error;
  }
}

/** One list of names to keep serves all of the files, so most of them lack some. */
function isAboutShader({ message }: Diagnostic): boolean {
  return !message.includes('is to be kept, but matches no name');
}

/** glslify keeps no places, but it leaves most lines as they are. */
function locateAfterGlslify(found: Diagnostic, source: string, expansion: Expansion): Diagnostic {
  if (!found.location) return found;
  const { line, column, length, file: path } = found.location;
  const text = source.split('\n')[line - 1] ?? '';
  const start = text.trim() ? expansion.text.indexOf(text) : -1;
  const made = { file: { path: `${path} (after glslify)`, text: source }, offset: offsetOf(source, found.location) };
  const { file, offset } = start < 0 ? made : expansion.originOf(start + column - 1);
  return diagnosticAt(file, offset, { ...found, length });
}

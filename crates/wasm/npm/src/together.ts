// Sets of shaders that ship in one compressed file.

import { checked, optimizeWith, readFrom } from './api.ts';
import { type Engine, type Reply, resultOf } from './engine.ts';
import { settingsOf } from './settings.ts';
import { GlslError, type Options, type Output, type Source } from './types.ts';

/** One shader of a set, with its own options. */
export interface Shader extends Options {
  source: Source;
}

export interface SetOptions {
  /** The other text in the file, which the shaders are compressed against. */
  context?: string | undefined;
}

export function optimizeTogetherWith(
  engine: Engine,
  shaders: readonly Shader[],
  { context = '' }: SetOptions,
): (Output | GlslError)[] {
  const read = (path: string, index: string) => readFrom(shaders[Number(index)] ?? {}, path);
  const run = () => engine.run<Reply<Output>[]>(['together', context, ...shaders.flatMap(argumentsOf)], { read });
  const replies = attempt(run);
  if (!(replies instanceof GlslError)) return replies.map(resultOf);
  // One shader has faulty options, or took the module down with it. The others make a set without it.
  const alone = shaders.map(({ source, ...options }) => attempt(() => optimizeWith(engine, source, options)));
  const sound = shaders.filter((_, index) => !(alone[index] instanceof GlslError));
  if (sound.length === shaders.length && replies.kind === 'options') throw replies;
  if (sound.length === shaders.length) return alone;
  const together = optimizeTogetherWith(engine, sound, { context }).values();
  return alone.map((result) => (result instanceof GlslError ? result : (together.next().value ?? result)));
}

function argumentsOf({ source, ...options }: Shader): Source[] {
  return [options.filename ?? '<source>', checked(source), ...settingsOf(options), ''];
}

function attempt<T>(work: () => T): T | GlslError {
  try {
    return work();
  } catch (error) {
    if (error instanceof GlslError) return error;
    throw error;
  }
}

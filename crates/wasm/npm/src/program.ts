// Whole programs: linking, the names of the interface, and reflection.

import { checked, readFrom } from './api.ts';
import type { Engine } from './engine.ts';
import { failure } from './errors.ts';
import type { Program, ProgramOptions, ProgramStage, Reflection, ReflectOptions } from './program-types.ts';
import { programSettingsOf } from './settings.ts';
import type { Source } from './types.ts';

const EMPTY_MAP = { version: 1, names: {} };

export function optimizeProgramWith(engine: Engine, stages: readonly ProgramStage[], options: ProgramOptions): Program {
  if (!Array.isArray(stages) || !stages.every((stage) => typeof stage?.filename === 'string')) {
    throw failure('options', 'a program is an array of `{ filename, source }`');
  }
  const { nameMap = EMPTY_MAP, ...rest } = options;
  const texts = stages.flatMap(({ filename, source }) => [filename, checked(source)]);
  return engine.run(['program', JSON.stringify(nameMap), ...programSettingsOf(rest), '', ...texts], {
    read: (path) => readFrom(options, path),
  });
}

export function reflectWith(engine: Engine, code: Source, options: ReflectOptions): Reflection {
  const { nameMap = EMPTY_MAP, filename = '<source>', ...rest } = options;
  return engine.run(['reflect', JSON.stringify(nameMap), filename, checked(code), ...programSettingsOf(rest)], {
    read: (path) => readFrom(options, path),
  });
}

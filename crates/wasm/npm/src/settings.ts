// From the options of `types.ts` to those of the command line, as `name` or `name=value`.

import { failure } from './errors.ts';
import type { Options } from './types.ts';

/** What an option takes, and the settings for a value. `undefined` refuses the value. */
type Form = [takes: string, encode: (value: unknown) => string[] | undefined];

const isScalar = (value: unknown) => typeof value === 'string' || typeof value === 'number';

function flag(name: string, when = true): Form {
  return ['a boolean', (value) => (typeof value === 'boolean' ? (value === when ? [name] : []) : undefined)];
}

function scalar(name: string): Form {
  return ['a string or a number', (value) => (isScalar(value) ? [`${name}=${value}`] : undefined)];
}

function list(name: string, ...start: string[]): Form {
  const encode = (items: unknown[]) => [...start, ...items].map((item) => `${name}=${item}`);
  return [
    'an array of strings',
    (value) => (Array.isArray(value) && value.every(isScalar) ? encode(value) : undefined),
  ];
}

function macros(defines: unknown): string[] | undefined {
  if (typeof defines !== 'object' || defines === null || Array.isArray(defines)) return undefined;
  const entries = Object.entries(defines).filter(([, value]) => value !== undefined);
  if (!entries.every(([, value]) => isScalar(value) || typeof value === 'boolean')) return undefined;
  return entries.map(([name, value]) =>
    value === false ? `undefine=${name}` : `define=${name}=${value === true ? 1 : value}`,
  );
}

const FORMS = new Map<string, Form>(
  Object.entries({
    level: scalar('level'),
    stage: scalar('stage'),
    target: scalar('target'),
    closed: flag('closed'),
    glslVersion: scalar('glsl-version'),
    defines: ['an object of strings, numbers and booleans', macros],
    includeDirs: list('include-dir'),
    prelude: scalar('prelude'),
    entries: list('entry'),
    keep: list('keep'),
    rename: flag('no-rename', false),
    fastMath: flag('fast-math'),
    maxUnroll: scalar('max-unroll'),
    // The empty name starts a list, which may stay empty.
    passes: list('passes', ''),
    disable: list('disable'),
    pretty: flag('pretty'),
    verify: flag('verify'),
    filename: ['a string', (value) => (typeof value === 'string' ? [] : undefined)],
    readFile: ['a function', (value) => (typeof value === 'function' ? [] : undefined)],
  } satisfies Record<keyof Options, Form>),
);

export function settingsOf(options: Options): string[] {
  const settings: string[] = [];
  for (const [name, value] of Object.entries(options)) {
    const [takes, encode] = FORMS.get(name) ?? refuse(`\`${name}\` is not an option`);
    if (value !== undefined) settings.push(...(encode(value) ?? refuse(`\`${name}\` takes ${takes}`)));
  }
  return settings;
}

function refuse(message: string): never {
  throw failure('options', message);
}

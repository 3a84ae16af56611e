// From the options of `types.ts` to those of the command line, as `name` or `name=value`.

import { failure } from './errors.ts';
import type { ProgramOptions } from './program-types.ts';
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

function record(encode: (name: string, value: unknown) => string): Form {
  const encodeAll = (values: unknown) => {
    if (typeof values !== 'object' || values === null || Array.isArray(values)) return undefined;
    const entries = Object.entries(values).filter(([, value]) => value !== undefined);
    if (!entries.every(([, value]) => isScalar(value) || typeof value === 'boolean')) return undefined;
    return entries.map(([name, value]) => encode(name, value));
  };
  return ['an object of strings, numbers and booleans', encodeAll];
}

function macro(name: string, value: unknown): string {
  return value === false ? `undefine=${name}` : `define=${name}=${value === true ? 1 : value}`;
}

const FORMS = new Map<string, Form>(
  Object.entries({
    level: scalar('level'),
    stage: scalar('stage'),
    target: scalar('target'),
    host: scalar('host'),
    closed: flag('closed'),
    part: flag('part'),
    glslVersion: scalar('glsl-version'),
    defines: record(macro),
    set: record((name, value) => `set=${name}=${value}`),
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
    verify: [
      "a boolean or 'fallback'",
      (value) => (value === 'fallback' ? ['verify-fallback'] : flag('verify')[1](value)),
    ],
    filename: ['a string', (value) => (typeof value === 'string' ? [] : undefined)],
    readFile: ['a function', (value) => (typeof value === 'function' ? [] : undefined)],
  } satisfies Record<keyof Options, Form>),
);

const PROGRAM_FORMS = new Map([...FORMS, ['link', flag('link')], ['renameInterface', flag('rename-interface')]]);

export function settingsOf(options: Options): string[] {
  return encoded(options, FORMS);
}

export function programSettingsOf(options: Omit<ProgramOptions, 'nameMap'>): string[] {
  return encoded(options, PROGRAM_FORMS);
}

function encoded(options: object, forms: Map<string, Form>): string[] {
  const settings: string[] = [];
  for (const [name, value] of Object.entries(options)) {
    const fault = PROGRAM_FORMS.has(name) ? 'needs `optimizeProgram`' : 'is not an option';
    const [takes, encode] = forms.get(name) ?? refuse(`\`${name}\` ${fault}`);
    if (value !== undefined) settings.push(...(encode(value) ?? refuse(`\`${name}\` takes ${takes}`)));
  }
  return settings;
}

function refuse(message: string): never {
  throw failure('options', message);
}

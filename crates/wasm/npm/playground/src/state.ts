// What the user has chosen: in the forms, and as the optimizer's options.

import type { Host, Level, Options, Stage, Target } from 'glsl-opt/browser';

export type Fields = Record<string, string>;

const VIEWS = ['output', 'readable', 'diff'] as const;
export type View = (typeof VIEWS)[number];

export interface State {
  source: string;
  fields: Fields;
  view: View;
}

/** From stored JSON. */
export function stateFrom({ source, fields, view }: Record<string, unknown>): State {
  const known = VIEWS.find((name) => name === view);
  return { source: String(source), fields: { level: 's', ...(fields as Fields) }, view: known ?? 'output' };
}

export function readFields(form: HTMLFormElement): Fields {
  return Object.fromEntries(new FormData(form)) as Fields;
}

export function writeFields(form: HTMLFormElement, fields: Fields): void {
  for (const control of form.querySelectorAll<HTMLInputElement>('input, select')) {
    const value = fields[control.name] ?? '';
    if (control.type === 'checkbox' || control.type === 'radio') control.checked = control.value === value;
    else control.value = value;
  }
}

/** `FOG` is on, `STEPS=8` has a value, and `!DEBUG` is off. */
function definesOf(fields: Fields): Record<string, string | false> {
  const words = Array.from((fields.defines ?? '').matchAll(/(!?)([^\s=]+)(?:=(\S*))?/g));
  return Object.fromEntries(words.map(([, off, name, value]) => [name, off ? false : (value ?? '1')]));
}

export function optionsOf(fields: Fields): Options {
  return {
    level: fields.level as Level,
    stage: (fields.stage || undefined) as Stage | undefined,
    target: (fields.target || undefined) as Target | undefined,
    host: (fields.host || undefined) as Host | undefined,
    closed: 'closed' in fields,
    fastMath: 'fastMath' in fields,
    rename: 'rename' in fields,
    defines: definesOf(fields),
  };
}

// What the user has chosen: in the form, in a link, and as the optimizer's options.

import type { Level, Options, Stage, Target } from 'glsl-opt/browser';
import { through } from './compression.ts';

export type Fields = Record<string, string>;

export interface State {
  source: string;
  fields: Fields;
}

const LINK_VERSION = 1;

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

export function definesOf(fields: Fields): Record<string, string> {
  const words = Array.from((fields.defines ?? '').matchAll(/([^\s=]+)(?:=(\S*))?/g));
  return Object.fromEntries(words.map(([, name, value]) => [name, value ?? '1']));
}

export function optionsOf(fields: Fields): Options {
  return {
    level: fields.level as Level,
    stage: (fields.stage || undefined) as Stage | undefined,
    target: (fields.target || undefined) as Target | undefined,
    closed: 'closed' in fields,
    fastMath: 'fastMath' in fields,
    rename: 'rename' in fields,
    defines: definesOf(fields),
  };
}

/** The state goes after `#`, which browsers never send to a server. */
export async function toHash(state: State): Promise<string> {
  const bytes = await through(JSON.stringify({ version: LINK_VERSION, ...state }), new CompressionStream('deflate'));
  return `#${btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(''))}`;
}

/** `undefined` if the link is damaged, or is not one of ours. */
export async function fromHash(hash: string): Promise<State | undefined> {
  try {
    const bytes = Uint8Array.from(atob(hash.slice(1)), (letter) => letter.charCodeAt(0));
    const json = new TextDecoder().decode(await through(bytes, new DecompressionStream('deflate')));
    const { version, source, fields } = JSON.parse(json);
    return version === LINK_VERSION ? { source: String(source), fields: { ...fields } } : undefined;
  } catch {
    return undefined;
  }
}

// Runs the optimizer and `verify` beside the page.

import {
  type Diagnostic,
  GlslError,
  init,
  type Options,
  optimize,
  reflect,
  type Stats,
  verify,
} from 'glsl-opt/browser';
import { answerWith } from './answer.ts';
import { gzippedLength } from './compression.ts';
import { type Plan, planFor } from './preview/program.ts';
import { optionsOf, type State } from './state.ts';

/** With `code`, it asks whether that behaves as the source does. */
export interface Question extends State {
  code?: string;
}

export interface Result {
  code: string;
  /** What the view shows, and what a diff compares it with. */
  shown: { text: string; original?: string };
  stats: Stats;
  gzipped: [before: number, after: number];
  milliseconds: number;
  plan: Plan;
}

export interface Answer {
  diagnostics: Diagnostic[];
  result?: Result;
  verification?: ReturnType<typeof verify>;
}

function show({ source, view }: State, options: Options, code: string): Result['shown'] {
  if (view === 'output') return { text: code };
  const print = (extra: Options) => optimize(source, { ...options, pretty: true, ...extra }).code;
  if (view === 'readable') return { text: print({}) };
  // Both sides come from the printer with their names intact, so that only the work of the passes shows.
  return { text: print({ rename: false }), original: print({ rename: false, passes: [] }) };
}

/** Only a compiler sees through macros. If the text is faulty, WebGL will say so. */
function inputsOf(fragment: string) {
  try {
    return reflect(fragment, { stage: 'frag', closed: true }).inputs;
  } catch {
    return [];
  }
}

async function answer(question: Question): Promise<Answer> {
  const { source, fields } = question;
  const options = optionsOf(fields);
  if (question.code !== undefined) return { diagnostics: [], verification: verify(source, question.code, options) };
  const start = performance.now();
  const { code, warnings, stats } = optimize(source, options);
  const milliseconds = performance.now() - start;
  const gzipped = await Promise.all([gzippedLength(source), gzippedLength(code)]);
  const [shown, plan] = [show(question, options, code), planFor(source, code, options, inputsOf)];
  return { diagnostics: warnings, result: { code, shown, stats, gzipped, milliseconds, plan } };
}

function failed(error: unknown): Answer {
  if (error instanceof GlslError) return { diagnostics: error.diagnostics };
  return { diagnostics: [{ severity: 'error', message: String(error), text: String(error) }] };
}

answerWith((question: Question) => answer(question).catch(failed), init('glsl-opt-full.wasm'));

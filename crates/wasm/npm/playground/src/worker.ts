// Runs the optimizer beside the page, so that typing never waits for it.

import { type Diagnostic, GlslError, init, type Options, optimize, type Stats } from 'glsl-opt/browser';
import { gzippedLength } from './compression.ts';
import { optionsOf, type State } from './state.ts';

export type View = 'output' | 'readable' | 'diff';

export interface Question extends State {
  view: View;
}

export interface Result {
  code: string;
  /** What the view shows, and what a diff compares it with. */
  shown: { text: string; original?: string };
  stats: Stats;
  gzipped: [before: number, after: number];
  milliseconds: number;
}

export interface Answer {
  question: Question;
  diagnostics: Diagnostic[];
  result?: Result;
}

function show({ source, view }: Question, options: Options, code: string): Result['shown'] {
  if (view === 'output') return { text: code };
  const print = (extra: Options) => optimize(source, { ...options, pretty: true, ...extra }).code;
  if (view === 'readable') return { text: print({}) };
  // Both sides come from the printer with their names intact, so that only the work of the passes shows.
  return { text: print({ rename: false }), original: print({ rename: false, passes: [] }) };
}

async function answer(question: Question): Promise<Answer> {
  await init();
  const options = optionsOf(question.fields);
  const start = performance.now();
  const { code, warnings, stats } = optimize(question.source, options);
  const milliseconds = performance.now() - start;
  const gzipped = await Promise.all([gzippedLength(question.source), gzippedLength(code)]);
  const result = { code, shown: show(question, options, code), stats, gzipped, milliseconds };
  return { question, diagnostics: warnings, result };
}

function diagnosticsOf(error: unknown): Diagnostic[] {
  if (error instanceof GlslError) return error.diagnostics;
  return [{ severity: 'error', message: String(error), text: String(error) }];
}

self.onmessage = async ({ data: question }: MessageEvent<Question>) => {
  postMessage(await answer(question).catch((error): Answer => ({ question, diagnostics: diagnosticsOf(error) })));
};

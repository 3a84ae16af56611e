import { EditorView } from '@codemirror/view';
import type { Diagnostic } from 'glsl-opt/browser';
import defines from '../examples/defines.frag';
import orbs from '../examples/orbs.frag';
import shadertoy from '../examples/shadertoy.frag';
import { byId, copiesOnClick, create, say } from './dom.ts';
import { SourceEditor, showOutput } from './editors.ts';
import { Preview } from './preview.ts';
import { sizeCards } from './sizes.ts';
import { definesOf, fromHash, readFields, type State, toHash, writeFields } from './state.ts';
import type { Answer, Question, View } from './worker.ts';

const EXAMPLES = new Map([
  ['Ray marching', orbs],
  ['Shadertoy', shadertoy],
  ['Run-time macros', defines],
]);
const TYPING_PAUSE_MS = 150;

const form = byId<HTMLFormElement>('options');
const examples = byId<HTMLSelectElement>('examples');
const source = new SourceEditor(byId('source'), schedule);
const output = new EditorView({ parent: byId('output') });
const preview = new Preview();
const worker = new Worker('worker.js', { type: 'module' });

let timer: number | undefined;
let isWorking = false;

function currentState(): State {
  return { source: source.text, fields: readFields(form) };
}

function currentQuestion(): Question {
  return { ...currentState(), view: byId('views').querySelector<HTMLInputElement>(':checked')?.value as View };
}

function schedule(): void {
  byId('output').ariaBusy = 'true';
  clearTimeout(timer);
  timer = window.setTimeout(ask, TYPING_PAUSE_MS);
}

/** One question at a time: an answer that is out of date leads to the next. */
function ask(): void {
  if (!isWorking) worker.postMessage(currentQuestion());
  isWorking = true;
}

worker.onerror = () => say('status', 'The optimizer did not load', 'bad');
worker.onmessage = ({ data }: MessageEvent<Answer>) => {
  isWorking = false;
  if (JSON.stringify(data.question) === JSON.stringify(currentQuestion())) show(data);
  else ask();
};

function show({ question, diagnostics, result }: Answer): void {
  source.mark(diagnostics);
  byId('diagnostics').replaceChildren(...diagnostics.map(listItem));
  for (const id of ['output', 'sizes', 'previews', 'verdict']) byId(id).classList.toggle('stale', !result);
  if (result) {
    say('status', `${Math.ceil(result.milliseconds)} ms`);
    showOutput(output, result.shown);
    byId('sizes').replaceChildren(...sizeCards(result));
    preview.show(question.source, result.code, definesOf(question.fields));
  } else {
    say('status', 'No new output: see the errors', 'bad');
  }
  byId('output').ariaBusy = 'false';
  void remember();
}

function listItem({ severity, message, location }: Diagnostic): HTMLElement {
  const place = location ? `${location.line}:${location.column} ` : '';
  const onclick = () => location && source.goTo(location);
  return create('li', {}, create('button', { className: severity, textContent: place + message, onclick }));
}

/** In the address, so that a reload loses nothing. */
async function remember(): Promise<string> {
  history.replaceState(null, '', await toHash(currentState()));
  return location.href;
}

async function restore(): Promise<void> {
  const state = await fromHash(location.hash);
  if (state) writeFields(form, state.fields);
  source.text = state?.source ?? orbs;
  schedule();
}

examples.append(...Array.from(EXAMPLES.keys(), (name) => new Option(name)));
examples.onchange = () => {
  source.text = EXAMPLES.get(examples.value) ?? source.text;
  examples.value = '';
};
form.oninput = schedule;
form.onsubmit = (event) => event.preventDefault();
byId('views').oninput = schedule;
copiesOnClick('copy', () => output.state.doc.toString());
copiesOnClick('share', remember);
window.onhashchange = restore;
await restore();

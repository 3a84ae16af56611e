import { EditorView } from '@codemirror/view';
import { type Diagnostic, hosts } from 'glsl-opt/browser';
import defines from '../examples/defines.frag';
import orbs from '../examples/orbs.frag';
import shadertoy from '../examples/shadertoy.frag';
import { byId, copiesOnClick, create, say } from './dom.ts';
import { SourceEditor, showOutput } from './editors.ts';
import { Helper } from './helper.ts';
import { recall, saveDraft, saveLink } from './memory.ts';
import { Pictures } from './preview/pictures.ts';
import { sizeCards } from './sizes.ts';
import { readFields, type State, type View, writeFields } from './state.ts';
import type { Answer, Question } from './worker.ts';

const EXAMPLES = new Map([
  ['Ray marching', orbs],
  ['Shadertoy', shadertoy],
  ['Run-time macros', defines],
]);
const TYPING_PAUSE_MS = 150;
const MOODS = { same: 'good', different: 'bad', 'not checked': 'neutral' } as const;

const form = byId<HTMLFormElement>('options');
const views = byId<HTMLFormElement>('views');
const examples = byId<HTMLSelectElement>('examples');
const source = new SourceEditor(byId('source'), changed);
const output = new EditorView({ parent: byId('output') });
const pictures = new Pictures();
const optimizer = new Helper<Question, Answer>('worker.js');
/** A worker of its own, so that a slow check never holds up the next output. */
const verifier = new Helper<Question, Answer>('worker.js');

let timer: number | undefined;
/** Counts the changes. An answer is shown only if none came after its question. */
let changes = 0;
/** What Copy gives: nothing, unless it belongs to the source and the options as they are now. */
let copyable: string | undefined;

function currentState(): State {
  return { source: source.text, fields: readFields(form), view: readFields(views).view as View };
}

function changed(): void {
  byId('notice').hidden = true;
  saveDraft(currentState());
  refresh(() => void saveLink(currentState()));
}

function refresh(afterPause = () => {}): void {
  const [change, state] = [++changes, currentState()];
  examples.value = [...EXAMPLES].find(([, text]) => text === state.source)?.[0] ?? '';
  for (const hint of byId('levels').children) hint.classList.toggle('chosen', hint.id === `O${state.fields.level}`);
  setOutput(undefined, true);
  say('status', 'Working…');
  say('proof', '');
  pictures.hold();
  clearTimeout(timer);
  timer = window.setTimeout(() => {
    afterPause();
    void update(state, () => change === changes);
  }, TYPING_PAUSE_MS);
}

function setOutput(text: string | undefined, isBusy: boolean): void {
  copyable = text;
  byId<HTMLButtonElement>('copy').disabled = text === undefined;
  byId('output').ariaBusy = byId('proof').ariaBusy = String(isBusy);
  for (const id of ['output', 'sizes']) byId(id).classList.toggle('stale', text === undefined);
  byId('previews').classList.add('stale');
}

function ask(question: Question): Promise<Answer> {
  const failed = ({ message }: Error): Answer => ({ diagnostics: [{ severity: 'error', message, text: message }] });
  return (question.code === undefined ? optimizer : verifier).ask(question).catch(failed);
}

async function update(state: State, isCurrent: () => boolean): Promise<void> {
  const { diagnostics, result } = await ask(state);
  if (!isCurrent()) return;
  source.mark(diagnostics);
  byId('diagnostics').replaceChildren(...diagnostics.map(listItem));
  setOutput(state.view === 'readable' ? result?.shown.text : result?.code, false);
  if (!result) {
    say('status', 'No output: see the errors', 'bad');
    return pictures.show({ obstacle: 'there is no output' });
  }
  say('status', `${Math.ceil(result.milliseconds)} ms`);
  showOutput(output, result.shown);
  byId('sizes').replaceChildren(...sizeCards(result));
  void pictures.show(result.plan);
  await prove({ ...state, code: result.code }, isCurrent);
}

async function prove(question: Question, isCurrent: () => boolean): Promise<void> {
  say('proof', 'Checking…');
  byId('proof').ariaBusy = 'true';
  const { diagnostics, verification } = await ask(question);
  if (!isCurrent()) return;
  const { verdict, text } = verification ?? { verdict: 'not checked', text: `not checked: ${diagnostics[0]?.message}` };
  say('proof', text, MOODS[verdict]);
  byId('proof').ariaBusy = 'false';
}

function listItem({ severity, message, location }: Diagnostic): HTMLElement {
  const place = location ? `${location.line}:${location.column} ` : '';
  const onclick = () => location && source.goTo(location);
  return create('li', {}, create('button', { className: severity, textContent: place + message, onclick }));
}

/** A damaged link leaves the editor and the address as they are. */
async function restore(): Promise<void> {
  const state = await recall();
  byId('notice').hidden = state !== 'damaged';
  if (typeof state === 'object') {
    writeFields(form, state.fields);
    writeFields(views, { view: state.view });
  }
  if (state !== 'damaged') source.open(state?.source ?? orbs);
  refresh();
}

form.host.append(...hosts.toSorted().map((name) => new Option(name)));
examples.append(...Array.from(EXAMPLES.keys(), (name) => new Option(name)));
examples.onchange = () => {
  source.text = EXAMPLES.get(examples.value) ?? source.text;
};
for (const each of [form, views]) {
  each.oninput = changed;
  each.onsubmit = (event) => event.preventDefault();
}
copiesOnClick('copy', () => copyable ?? Promise.reject());
copiesOnClick('share', () => saveLink(currentState()));
window.onhashchange = restore;
await restore();

import { HighlightStyle, StreamLanguage, syntaxHighlighting } from '@codemirror/language';
import { shader } from '@codemirror/legacy-modes/mode/clike';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { unifiedMergeView } from '@codemirror/merge';
import { EditorState, type Extension, type Text } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';
import { basicSetup, minimalSetup } from 'codemirror';
import type { Diagnostic, Location } from 'glsl-opt/browser';
import type { Result } from './worker.ts';

const highlights = HighlightStyle.define([
  { tag: [tags.keyword, tags.meta], color: 'var(--accent)' },
  { tag: tags.typeName, color: 'var(--type)' },
  { tag: tags.standard(tags.variableName), color: 'var(--good)' },
  { tag: [tags.number, tags.atom], color: 'var(--number)' },
  { tag: tags.comment, color: 'var(--faint)', fontStyle: 'italic' },
]);

const theme = EditorView.theme(
  {
    '&': { height: '100%', fontSize: '13px' },
    '&.cm-focused': { outline: 'none' },
    '.cm-scroller': { fontFamily: 'var(--code)', lineHeight: '1.55' },
    '.cm-gutters': { background: 'var(--pane)', color: 'var(--faint)', border: 'none' },
    '.cm-activeLine, .cm-activeLineGutter': { background: '#8882' },
    '.cm-line': { padding: '0 12px' },
    '.cm-lineWrapping': { wordBreak: 'break-all' },
  },
  { dark: matchMedia('(prefers-color-scheme: dark)').matches },
);

function glsl(label: string): Extension {
  const attributes = EditorView.contentAttributes.of({ 'aria-label': label });
  return [StreamLanguage.define(shader), syntaxHighlighting(highlights), theme, attributes];
}

export class SourceEditor {
  readonly #view: EditorView;
  readonly #extensions: Extension;

  constructor(parent: HTMLElement, onChange: () => void) {
    const listener = EditorView.updateListener.of(({ docChanged }) => docChanged && onChange());
    this.#extensions = [basicSetup, glsl('Source'), lintGutter(), listener];
    this.#view = new EditorView({ parent, extensions: this.#extensions });
  }

  /** Starts anew, with nothing to undo. This does not count as a change. */
  open(doc: string): void {
    this.#view.setState(EditorState.create({ doc, extensions: this.#extensions }));
  }

  get text(): string {
    return this.#view.state.doc.toString();
  }

  /** Undo brings the former text back. */
  set text(insert: string) {
    const changes = { from: 0, to: this.#view.state.doc.length, insert };
    this.#view.dispatch({ changes, selection: { anchor: 0 }, scrollIntoView: true });
  }

  mark(diagnostics: Diagnostic[]): void {
    const { state } = this.#view;
    const marks = diagnostics.flatMap(({ severity, message, location }) =>
      location ? [{ severity, message, ...rangeOf(state.doc, location) }] : [],
    );
    this.#view.dispatch(setDiagnostics(state, marks));
  }

  goTo(location: Location): void {
    const { from, to } = rangeOf(this.#view.state.doc, location);
    this.#view.dispatch({ selection: { anchor: from, head: to }, scrollIntoView: true });
    this.#view.focus();
  }
}

/** Columns count characters, and the editor counts UTF-16 units. */
function rangeOf(document: Text, { line, column, length }: Location): { from: number; to: number } {
  const { from, text } = document.line(Math.min(line, document.lines));
  const offset = (characters: number) => from + [...text].slice(0, characters).join('').length;
  return { from: offset(column - 1), to: offset(column - 1 + length) };
}

/** With the default limit on its search, a long shader would be one change. */
const DIFF = {
  mergeControls: false,
  collapseUnchanged: { margin: 2 },
  diffConfig: { scanLimit: 20_000, timeout: 300 },
};

export function showOutput(view: EditorView, { text, original }: Result['shown']): void {
  const diff = original === undefined ? [] : unifiedMergeView({ original, ...DIFF });
  const extensions = [minimalSetup, glsl('Output'), EditorView.lineWrapping, EditorState.readOnly.of(true), diff];
  view.setState(EditorState.create({ doc: text, extensions }));
}

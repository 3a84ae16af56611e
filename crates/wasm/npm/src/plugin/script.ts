// Finds the GLSL template literals of a script, and replaces their text.

import { type ParserPlugin, parse } from '@babel/parser';
import type { Comment, Node, TemplateLiteral } from '@babel/types';
import MagicString from 'magic-string';
import type { Diagnostic, OptimizerOptions } from '../types.ts';
import { shrinkTemplate } from './template.ts';
import { anyOf, diagnosticAt, offsetOf, withUnixLines } from './text.ts';

export interface ScriptSettings {
  tags: readonly string[];
  optimizer: OptimizerOptions;
  warn(diagnostic: Diagnostic): void;
}

interface Found {
  literal: TemplateLiteral;
  isTagged: boolean;
}

/** Matches every script that may have a template, so that the others are never parsed. */
export function markPattern(tags: readonly string[]): RegExp {
  return new RegExp(`${anyOf(tags)}\\s*(?:\\*/\\s*)?\``, 'i');
}

export function transformScript(code: string, id: string, settings: ScriptSettings) {
  const edited = new MagicString(code);
  for (const found of findTemplates(code, id, settings)) {
    const onError = (error: Diagnostic) => settings.warn(placeInScript(error, found.literal, code, id));
    const pieces = rewrite(found, (strings) => shrinkTemplate(strings, settings.optimizer, onError));
    for (const [index, { start, end }] of found.literal.quasis.entries()) {
      const piece = pieces?.[index];
      if (piece !== undefined && typeof start === 'number' && typeof end === 'number' && start < end) {
        edited.update(start, end, piece);
      }
    }
  }
  if (!edited.hasChanged()) return undefined;
  return { code: edited.toString(), map: edited.generateMap({ source: id, includeContent: true, hires: 'boundary' }) };
}

/** The new source text of each piece between the `${...}`, or `undefined` to leave the template alone. */
function rewrite({ literal, isTagged }: Found, shrink: (strings: string[]) => string[]): string[] | undefined {
  const raw = literal.quasis.map(({ value }) => value.raw);
  const cooked = literal.quasis.map(({ value }) => value.cooked);
  if (!cooked.every((text) => typeof text === 'string')) return undefined;
  const pieces = shrink(cooked).map((text) => text.replace(/\\|`|\$\{/g, '\\$&'));
  if (!isTagged || !raw.some((text) => text.includes('\\'))) return pieces;
  // A tag may read escapes either way, so both readings must agree. `\\` before a line break is GLSL only when cooked.
  if (raw.some((text) => text.includes('\\\\\n'))) return pieces;
  const fromRaw = shrink(raw);
  return pieces.every((piece, index) => piece === fromRaw[index]) ? pieces : undefined;
}

function findTemplates(code: string, id: string, { tags, warn }: ScriptSettings): Found[] {
  let file: ReturnType<typeof parse>;
  try {
    const options = { sourceType: 'unambiguous', errorRecovery: true, attachComment: false } as const;
    file = parse(code, { ...options, plugins: syntaxOf(id) });
  } catch (error) {
    const message = `the templates of ${id} stay as they are, since it does not parse: ${error}`;
    warn({ severity: 'warning', message, text: message });
    return [];
  }
  const marked = markedOffsets(file.comments ?? [], code, tags);
  const tagged = new Set<Node>();
  const found: Found[] = [];
  for (const node of walk(file.program)) {
    if (node.type === 'TaggedTemplateExpression') {
      tagged.add(node.quasi);
      const tag = code.slice(node.tag.start ?? 0, node.tag.end ?? 0);
      if (tags.includes(tag) || marked.has(node.quasi.start)) found.push({ literal: node.quasi, isTagged: true });
    } else if (node.type === 'TemplateLiteral' && marked.has(node.start) && !tagged.has(node)) {
      found.push({ literal: node, isTagged: false });
    }
  }
  return found;
}

function syntaxOf(id: string): ParserPlugin[] {
  const shared: ParserPlugin[] = ['decorators', 'decoratorAutoAccessors', 'explicitResourceManagement'];
  if (/\.[cm]?ts$/.test(id)) return [...shared, 'typescript'];
  return id.endsWith('.tsx') ? [...shared, 'typescript', 'jsx'] : [...shared, 'jsx'];
}

/** Where the code after each marking comment starts. */
function markedOffsets(comments: Comment[], code: string, tags: readonly string[]): Set<unknown> {
  const mark = new RegExp(`^\\*?\\s*${anyOf(tags)}\\s*$`, 'i');
  const space = /\s*/y;
  const after = ({ end = 0 }: Comment) => {
    space.lastIndex = end;
    return end + (space.exec(code)?.[0].length ?? 0);
  };
  return new Set(comments.filter(({ type, value }) => type === 'CommentBlock' && mark.test(value)).map(after));
}

/** Parents come before their children. Types are left out: their templates are not text of the program. */
function* walk(root: Node): Generator<Node> {
  const pending = [root];
  for (let node = pending.pop(); node; node = pending.pop()) {
    yield node;
    if (node.type === 'TSLiteralType') continue;
    for (const child of Object.values(node).flat()) if (typeof child?.type === 'string') pending.push(child);
  }
}

function placeInScript(error: Diagnostic, literal: TemplateLiteral, code: string, path: string): Diagnostic {
  const before = withUnixLines(code.slice(0, (literal.start ?? 0) + 1));
  const raw = literal.quasis[0]?.value.raw ?? '';
  const offset = before.length + (error.location ? offsetOf(raw, error.location) : 0);
  const message = `${error.message}; only the comments and whitespace of this template are removed`;
  const report = { severity: 'warning', message, length: error.location?.length ?? 1 } as const;
  return diagnosticAt({ path, text: withUnixLines(code) }, offset, report);
}

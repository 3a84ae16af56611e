// One walk over a script, for its strings, its searches of text and its constants.

import { type ParserPlugin, parse } from '@babel/parser';
import type { CallExpression, Node, OptionalCallExpression, StringLiteral, TemplateLiteral } from '@babel/types';
import { anyOf, type Span } from '../glsl/text.ts';
import { joinedLines, textOf } from './lines.ts';

/** A string, a template, or a list of them that is joined into lines. */
export interface Literal extends Span {
  /** Its value, with a hole for each `${...}`. */
  text: string;
  /** The source text between the quotes and the `${...}`. */
  pieces: Span[];
  isTemplate: boolean;
  /** The pieces of a list take in all of its syntax. */
  isList?: true;
  /** The source of its tag. */
  tag: string | undefined;
  /** `'joined'` to other text on the spot; or a `'name'` that is compared or looked up, and so never changed. */
  use: 'joined' | 'name' | 'value';
}

export type Call = CallExpression | OptionalCallExpression;

export interface Script {
  code: string;
  literals: Literal[];
  /** Calls of methods that search text. */
  calls: Call[];
  /** Regular expressions, as literals or calls of `RegExp`. */
  patterns: Node[];
  /** What is assigned to each variable, and under `.name` to each property, in any scope. */
  values: Map<string, Node[]>;
  comments: (Span & { text: string })[];
}

export const EDITS = new Set(['replace', 'replaceAll', 'split']);
export const QUERIES = new Set('indexOf lastIndexOf includes startsWith endsWith match matchAll search'.split(' '));
/** These are methods of the pattern. */
export const TESTS = new Set(['test', 'exec']);

/** Matches every script that may have a marked template, so that the others are never parsed. */
export function markPattern(tags: readonly string[]): RegExp {
  return new RegExp(`${anyOf(tags)}\\s*(?:\\*/\\s*)?\``, 'i');
}

/** @throws {SyntaxError} */
export function scan(code: string, id = ''): Script {
  const file = parse(code, {
    sourceType: 'unambiguous',
    errorRecovery: true,
    attachComment: false,
    plugins: syntaxOf(id),
  });
  const comments = (file.comments ?? []).map((comment) => ({ ...spanOf(comment), text: sourceOf(comment, code) }));
  const script: Script = { code, literals: [], calls: [], patterns: [], values: new Map(), comments };
  const lines = new Set<Node>();
  const pending: [Node, Node][] = [[file.program, file]];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parent] = next;
    // A list that is joined holds the lines of a text.
    if (/^\.(?:join|filter)$/.test(nameOf(node) ?? '') && 'object' in node) lines.add(node.object);
    const use = () => (lines.has(parent) ? 'joined' : useOf(node, parent));
    const list = joinedLines(node);
    // A comment in the list may be a licence, or mark a template.
    if (list && !list.gaps.some((gap) => sourceOf(gap, code).includes('/'))) {
      const { text, pieces, holes } = list;
      const isTemplate = holes.length > 0;
      script.literals.push({ ...spanOf(node), text, pieces, isTemplate, isList: true, tag: undefined, use: use() });
      // They are joined to the text as in any template.
      lines.add(node);
      for (const hole of holes) pending.push([hole, node]);
      continue;
    }
    if (node.type === 'StringLiteral' || node.type === 'TemplateLiteral') noteLiteral(script, node, parent, use());
    else note(script, node);
    // The templates of types are not text of the program.
    if (node.type === 'TSLiteralType') continue;
    for (const value of Object.values(node)) {
      if (typeof value?.type === 'string') pending.push([value, node]);
      else if (Array.isArray(value)) for (const child of value) if (child?.type) pending.push([child, node]);
    }
  }
  script.literals.sort((a, b) => a.start - b.start);
  return script;
}

function syntaxOf(id: string): ParserPlugin[] {
  const shared: ParserPlugin[] = ['decorators', 'decoratorAutoAccessors', 'explicitResourceManagement'];
  if (/\.[cm]?ts$/.test(id)) return [...shared, 'typescript'];
  return id.endsWith('.tsx') ? [...shared, 'typescript', 'jsx'] : [...shared, 'jsx'];
}

function note(script: Script, node: Node): void {
  switch (node.type) {
    case 'RegExpLiteral':
      script.patterns.push(node);
      break;
    case 'NewExpression':
    case 'CallExpression':
    case 'OptionalCallExpression': {
      const name = nameOf(node.callee) ?? '';
      if (name === 'RegExp') script.patterns.push(node);
      const isSearch = name.startsWith('.') && [EDITS, QUERIES, TESTS].some((names) => names.has(name.slice(1)));
      if (isSearch && node.type !== 'NewExpression') script.calls.push(node);
      break;
    }
    case 'VariableDeclarator':
      noteValue(script, nameOf(node.id), node.init);
      break;
    case 'AssignmentExpression':
    case 'AssignmentPattern':
      if (node.type === 'AssignmentPattern' || node.operator === '=') noteValue(script, nameOf(node.left), node.right);
      break;
    case 'ObjectProperty':
    case 'ClassProperty':
      if (!node.computed && node.key.type === 'Identifier') noteValue(script, `.${node.key.name}`, node.value);
      break;
    case 'ForOfStatement':
      if (node.left.type === 'VariableDeclaration')
        noteValue(script, nameOf(node.left.declarations[0]?.id), node.right);
  }
}

function noteValue({ values }: Script, name: string | undefined, value: Node | null | undefined): void {
  if (name === undefined || !value) return;
  const known = values.get(name);
  if (known) known.push(value);
  else values.set(name, [value]);
}

function noteLiteral(
  { code, literals }: Script,
  node: StringLiteral | TemplateLiteral,
  parent: Node,
  use: Literal['use'],
): void {
  const isTemplate = node.type === 'TemplateLiteral';
  const text = textOf(node);
  if (text === undefined) return;
  const { start, end } = spanOf(node);
  const pieces = isTemplate ? node.quasis.map(spanOf) : [{ start: start + 1, end: end - 1 }];
  const tag = parent.type === 'TaggedTemplateExpression' ? sourceOf(parent.tag, code) : undefined;
  literals.push({ start, end, text, pieces, isTemplate, tag, use });
}

function useOf(node: Node, parent: Node): Literal['use'] {
  switch (parent.type) {
    case 'BinaryExpression':
      return parent.operator === '+' ? 'joined' : 'name';
    case 'AssignmentExpression':
      return parent.operator === '+=' ? 'joined' : 'value';
    case 'TemplateLiteral':
      return 'joined';
    case 'CallExpression':
      return /^\.(?:push|unshift|concat|add\w*Lines?)$/.test(nameOf(parent.callee) ?? '') ? 'joined' : 'value';
    case 'SwitchCase':
    case 'MemberExpression':
      return 'object' in parent && parent.object === node ? 'value' : 'name';
    default:
      return ('key' in parent && parent.key === node) || parent.type === 'JSXAttribute' ? 'name' : 'value';
  }
}

/** The name of a variable, or `.name` for a property. */
export function nameOf(node: Node | undefined): string | undefined {
  if (node?.type === 'Identifier') return node.name;
  if (node?.type !== 'MemberExpression' && node?.type !== 'OptionalMemberExpression') return undefined;
  return !node.computed && node.property.type === 'Identifier' ? `.${node.property.name}` : undefined;
}

type Located = { start?: number | null | undefined; end?: number | null | undefined };

function spanOf({ start, end }: Located): Span {
  return { start: start ?? 0, end: end ?? 0 };
}

function sourceOf({ start, end }: Located, code: string): string {
  return code.slice(start ?? 0, end ?? 0);
}

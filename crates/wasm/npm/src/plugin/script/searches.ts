// What a program searches text for. Names are followed without regard to scope, which finds too much and not too little.

import type { Node } from '@babel/types';
import { prototypesIn } from '../glsl/polish.ts';
import { HOLE, literally } from '../glsl/text.ts';
import { joinedLines } from './lines.ts';
import { type Call, EDITS, nameOf, type Script, TESTS } from './scan.ts';

export interface Search {
  /** Finds every match. */
  pattern: RegExp;
  /** The runs of letters and digits that the pattern spells out. */
  words: string[];
  /**
   * An `'edit'` may replace the match, or put text beside it. A `'sweep'` does no more than replace every match.
   * An `'unseen'` use counts as an edit where the match has a number or is a statement.
   */
  use: 'query' | 'edit' | 'sweep' | 'unseen';
  /** `'shaders'` if it seems meant for them, `'all'` if the user says so. Most searches of a bundle are for other text. */
  aim: 'unknown' | 'shaders' | 'all';
  /** What is known of the texts that replace a match. */
  replacement: string;
}

export interface Searches {
  list: Search[];
  /** The values of strings that are searched for, which therefore stay. */
  needles: Set<string>;
  /** Strings that may reach a search by ways that cannot be followed, such as the program's own functions. */
  loose: Set<string>;
  /** Whether the program looks for the last brace of a shader, to add to `main`. */
  extendsMain: boolean;
  /** The functions that any string declares without a body. */
  prototypes: Set<string>;
}

/** A string with holes, or with `flags` the source of a regular expression. */
interface Value {
  text: string;
  flags?: string;
}

/** A name with more values than this is one that a minifier reuses. */
const MOST_VALUES = 6;
const MOST_DEPTH = 6;
const LONGEST_LOOSE = 400;

const SHADER_NAME = /shader|glsl|frag|vert(?!ic)|source$|src|code$|chunk|^\.?lines?$|^\.?[vf]s(?![a-z])/i;

export function searchesOf(scripts: readonly Script[], keepText: readonly (string | RegExp)[]): Searches {
  const collector = new Collector(scripts);
  for (const text of keepText) {
    const value = typeof text === 'string' ? { text } : { text: text.source, flags: text.flags };
    collector.add(value, { use: 'edit', aim: 'all' });
  }
  for (const { calls } of scripts) for (const call of calls) collector.addCall(call);
  for (const { patterns } of scripts) for (const pattern of patterns) collector.addUnused(pattern);
  const values = scripts.flatMap(({ literals }) => literals).filter(({ use }) => use !== 'joined');
  const loose = values.map(({ text }) => text).filter((text) => text.length <= LONGEST_LOOSE && !text.includes(HOLE));
  const texts = scripts.flatMap(({ literals }) => literals.map(({ text }) => text));
  const prototypes = prototypesIn(texts.filter((text) => /\b(?:const|in) /.test(text)).join('\n'));
  const list = [...collector.found.values()];
  const extendsMain = collector.seeksLastBrace || list.some(({ pattern }) => /^[(\\]*\}.*\$\)?$/.test(pattern.source));
  return { list, needles: collector.needles, loose: new Set(loose), extendsMain, prototypes };
}

export function searchFor(text: string): Search {
  const pattern = new RegExp(literally(text), 'g');
  return { pattern, words: text.match(/\w+/g) ?? [], use: 'edit', aim: 'unknown', replacement: '' };
}

class Collector {
  readonly found = new Map<string, Search>();
  readonly needles = new Set<string>();
  seeksLastBrace = false;
  readonly #scripts: readonly Script[];

  constructor(scripts: readonly Script[]) {
    this.#scripts = scripts;
  }

  addCall({ callee, arguments: [first, second] }: Call): void {
    const method = nameOf(callee)?.slice(1) ?? '';
    if (!('object' in callee) || !first) return;
    const [subject, needle] = TESTS.has(method) ? [first, callee.object] : [callee.object, first];
    const isShader = this.#isShader(subject);
    const replacement = method.startsWith('replace') && second ? this.#textsIn(second).join('\n') : '';
    for (const value of this.#valuesOf(needle)) {
      if (value.flags === undefined) this.needles.add(value.text);
      this.seeksLastBrace ||= method === 'lastIndexOf' && value.text === '}';
      // `match` and `search` take a string for a regular expression.
      const asPattern = /^(?:match|search)/.test(method) ? { flags: '', ...value } : value;
      const isPlainWord = value.flags !== undefined || !/[a-z][A-Z]|[A-Z_]{3}|^\d+\.\d+$/.test(value.text);
      const aim = isShader || !isPlainWord ? 'shaders' : 'unknown';
      // A place that is found is one at which to cut.
      const isEdit =
        EDITS.has(method) || (isShader && /ndexOf$|search/.test(method) && /[{};]|\/[/*]/.test(value.text));
      const isSweep = method === 'replaceAll' || (method === 'replace' && value.flags?.includes('g'));
      this.add(asPattern, { use: isSweep ? 'sweep' : isEdit ? 'edit' : 'query', aim, replacement }, method);
    }
  }

  /** A regular expression is a search even where its use cannot be seen. */
  addUnused(node: Node): void {
    for (const value of this.#valuesOf(node)) {
      if (!this.found.has(String(patternOf(value, '')))) this.add(value, { use: 'unseen', aim: 'unknown' });
    }
  }

  add(value: Value, { use, aim, replacement = '' }: Pick<Search, 'use' | 'aim'> & Partial<Search>, method = '') {
    const pattern = patternOf(value, method);
    if (!pattern) return;
    const spelled = value.flags === undefined ? value.text : value.text.replace(NOT_SPELLED, ' ');
    const words = spelled.match(/\w+/g) ?? [];
    // Its holes could be anything, so only words tell what it matches.
    if (value.text.includes(HOLE) && !words.some((word) => word.length > 2)) return;
    const known = this.found.get(String(pattern));
    this.found.set(String(pattern), {
      pattern,
      words,
      use: known && known.use !== use ? 'edit' : use,
      aim: known && (aim === 'unknown' || known.aim === 'all') ? known.aim : aim,
      replacement: `${known?.replacement ?? ''}\n${replacement}`,
    });
  }

  #assigned(node: Node): Node[] {
    const name = nameOf(node);
    if (name === undefined) return [];
    const valuesNamed = (key: string) => this.#scripts.flatMap(({ values }) => values.get(key)?.slice(0, 99) ?? []);
    // webpack makes an imported constant a property.
    const found = [name, name.slice(1)].slice(0, name.startsWith('.') ? 2 : 1).map(valuesNamed);
    const values = found.find(({ length }) => length > 0) ?? [];
    return values.length <= MOST_VALUES ? values : [];
  }

  #valuesOf(node: Node | null | undefined, depth = 0): Value[] {
    if (!node || depth > MOST_DEPTH) return [];
    const valuesOf = (inner: Node | null | undefined) => this.#valuesOf(inner, depth + 1);
    const textOf = (inner: Node | undefined) => {
      const [only, other] = valuesOf(inner);
      // A parameter is easily taken for a constant of the same name.
      const isDoubtful = inner?.type === 'Identifier' && /^[a-z]+$/.test(inner.name);
      return only && !other && !isDoubtful ? only.text : HOLE;
    };
    switch (node.type) {
      case 'StringLiteral':
        return [{ text: node.value }];
      case 'RegExpLiteral':
        return [{ text: node.pattern, flags: node.flags }];
      case 'TemplateLiteral': {
        const holes = node.expressions.map(textOf);
        return [{ text: node.quasis.map(({ value }, index) => `${value.cooked}${holes[index] ?? ''}`).join('') }];
      }
      case 'TaggedTemplateExpression': {
        const raw = node.quasi.quasis.map(({ value }) => value.raw).join(HOLE);
        return nameOf(node.tag) === '.raw' ? [{ text: raw }] : valuesOf(node.quasi);
      }
      case 'BinaryExpression':
        return node.operator === '+' ? [{ text: operandsOf(node).map(textOf).join('') }] : [];
      case 'ConditionalExpression':
        return [node.consequent, node.alternate].flatMap(valuesOf);
      case 'LogicalExpression':
        return [node.left, node.right].flatMap(valuesOf);
      case 'ArrayExpression':
        return node.elements.slice(0, 64).flatMap(valuesOf);
      case 'NewExpression':
      case 'CallExpression': {
        const lines = joinedLines(node);
        if (lines) return [{ text: lines.text }];
        if (nameOf(node.callee) !== 'RegExp') return [];
        const flags = valuesOf(node.arguments[1])[0]?.text.replace(/[^imsuv]/g, '');
        return valuesOf(node.arguments[0]).map((value) => ({ ...value, flags: flags ?? value.flags ?? '' }));
      }
      case 'TSAsExpression':
        return valuesOf(node.expression);
      default:
        return this.#assigned(node).flatMap(valuesOf);
    }
  }

  /** The strings that a replacement is made of, also where a function returns it. */
  #textsIn(node: Node): string[] {
    const results = (body: Node) =>
      body.type === 'BlockStatement' ? body.body.map((last) => ('argument' in last ? last.argument : null)) : [body];
    const isFunction = node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
    return (isFunction ? results(node.body) : [node]).flatMap((part) => this.#valuesOf(part)).map(({ text }) => text);
  }

  #isShader(subject: Node): boolean {
    for (let node = subject; ; ) {
      const name = nameOf(node);
      if (name !== undefined && SHADER_NAME.test(name)) return true;
      if ('callee' in node && 'object' in node.callee && !SHADER_NAME.test(nameOf(node.callee) ?? '')) {
        node = node.callee.object;
      } else if ('callee' in node) node = node.callee;
      else if ('object' in node && name === undefined) node = node.object;
      else return this.#valuesOf(node).some(({ text }) => /\b(?:vec[234]|float|void)\b[^;]*;/.test(text));
    }
  }
}

/** Escapes, classes, counts and the heads of groups. */
const NOT_SPELLED = /\\(?:[pPu]\{[^}]*\}|u\w{4}|x\w\w|.)|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|\(\?<\w+>/g;

function operandsOf(sum: Node): Node[] {
  const operands: Node[] = [];
  let rest = sum;
  for (; rest.type === 'BinaryExpression' && rest.operator === '+'; rest = rest.left) operands.push(rest.right);
  return [rest, ...operands.reverse()];
}

/** Engines often search line by line, so `^` and `$` hold at every line, whatever its indentation. */
function patternOf({ text, flags }: Value, method: string): RegExp | undefined {
  if (!text || text === HOLE) return undefined;
  const source = (flags === undefined ? literally(text) : text).replaceAll(HOLE, '\\w+');
  const anchored = { startsWith: `^${source}`, endsWith: `${source}$` }[method] ?? source;
  try {
    return new RegExp(anchored.replace(/^\^(?!\\s|\[)/, '(?<=^[ \\t]*)'), `${flags?.replace(/[^isuv]/g, '') ?? ''}gm`);
  } catch {
    // The program's own would throw too, or a hole was no word.
    return undefined;
  }
}

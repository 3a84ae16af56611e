// `['void main() {', '}'].join('\n')` is one text, which is how shaders were written before templates.

import type { Node, TemplateLiteral } from '@babel/types';
import { HOLE, type Span } from '../glsl/text.ts';

export interface JoinedLines {
  /** With a hole for each `${...}`. */
  text: string;
  /** The source text around the holes, from the start of the call to its end. */
  pieces: Span[];
  /** The source text before each line. */
  gaps: Span[];
  holes: TemplateLiteral['expressions'];
}

export function joinedLines(node: Node): JoinedLines | undefined {
  if (node.type !== 'CallExpression' || node.callee.type !== 'MemberExpression') return undefined;
  const { object: list, property, computed } = node.callee;
  if (list.type !== 'ArrayExpression' || computed || property.type !== 'Identifier') return undefined;
  if (property.name !== 'join' || node.arguments.length !== 1 || textOf(node.arguments[0]) !== '\n') return undefined;
  const lines = list.elements.map(textOf);
  if (lines.length < 2 || lines.some((line) => line === undefined || line.includes('\n'))) return undefined;
  const gaps = list.elements.map((line, index) => ({
    start: list.elements[index - 1]?.end ?? list.start ?? 0,
    end: line?.start ?? 0,
  }));
  const templates = list.elements.filter((line) => line?.type === 'TemplateLiteral');
  const ends = [...templates.flatMap(({ quasis }) => quasis.slice(0, -1)), node];
  const starts = [node, ...templates.flatMap(({ quasis }) => quasis.slice(1))];
  const pieces = starts.map(({ start }, index) => ({ start: start ?? 0, end: ends[index]?.end ?? 0 }));
  return { text: lines.join('\n'), pieces, gaps, holes: templates.flatMap(({ expressions }) => expressions) };
}

/** The value of a string or a template, with a hole for each `${...}`. */
export function textOf(node: Node | null | undefined): string | undefined {
  if (node?.type !== 'StringLiteral' && node?.type !== 'TemplateLiteral') return undefined;
  const strings = node.type === 'TemplateLiteral' ? node.quasis.map(({ value }) => value.cooked) : [node.value];
  return strings.some((text) => typeof text !== 'string' || text.includes(HOLE)) ? undefined : strings.join(HOLE);
}

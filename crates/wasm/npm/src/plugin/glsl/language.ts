// Tells GLSL from the other strings of a script: WGSL, CSS, JavaScript, and prose about shaders.

import { withoutComments } from './text.ts';

const TYPE = String.raw`(?:void|bool|u?int|float|[biu]?vec[234]|mat[234](?:x[234])?|[iu]?sampler[23C]\w+)`;

/** No other language of a web page has these. */
const ONLY_GLSL = new RegExp(
  String.raw`\b${TYPE}\s+[\w\uE000{}]+\s*[;=,()[]|\bgl_[A-Z]\w+\s*[=.[,)]|\btexture(?:2D|Cube)?\s*\(|\bprecision\s+(?:\w+p\b|\uE000 \w+;)`,
);

/** Engines give WGSL a preprocessor too. */
const GLSL_OR_WGSL = /^[ \t]*#[ \t]*(?:if|include|define)|\b(?:vec|mat)[234]\s*\(|\w\.(?:xyz|rgb)\b/m;

const WGSL =
  /\bfn\s+[\w\uE000]+\s*\(|\bvar<|\b(?:var|let)\s+[\w{}\uE000]+\s*[:=;]|@\w|->|\b[fiu]32\b|\b(?:vec|mat\dx)[234](?:[fiuh]\b|<)/;

/** JavaScript, markup, and the relatives of C that are not GLSL. */
const OTHER = /['"`]|=>|===|<\/|::|\bfunction\b|\b(?:float|half)[234]\b|\bcbuffer\b|\bchar\b/;

/** Three words in a row, of which the first qualifies nothing. */
const PROSE =
  /(?<![\w.\uE000])(?!(?:const|uniform|varying|attribute|in|out|inout|flat|smooth|centroid|invariant|precise|precision|\w+p|else|shared|buffer|readonly|writeonly|coherent|noperspective)\b)[A-Z]?[a-z]+[ \t]+[A-Za-z]+[ \t]+[a-z]/;

/** Shorter text has little to lose, and too few signs. */
const LEAST_LENGTH = 40;

/** Without comments and directives, which may hold anything. */
function statementsOf(code: string): string {
  return code.replace(/^[ \t]*#(?:.*\\\n)*.*/gm, '');
}

export function isWgsl(text: string): boolean {
  if (!text.includes(';') || !WGSL.test(text)) return false;
  const statements = statementsOf(withoutComments(text));
  return WGSL.test(statements) && !/['"\0]|=>/.test(statements);
}

/** Statements that are both GLSL and WGSL count only in a bundle that has no WGSL. */
export function isGlsl(text: string, mayBeWgsl: boolean): boolean {
  // A `main` may be made of includes alone.
  if (text.length < LEAST_LENGTH || !/;|\bvoid main\b/.test(text)) return false;
  const code = withoutComments(text);
  if (!ONLY_GLSL.test(code) && (!GLSL_OR_WGSL.test(code) || (mayBeWgsl && !definesFunction(code)))) return false;
  const statements = statementsOf(code);
  return ![WGSL, OTHER, PROSE].some((sign) => sign.test(statements));
}

export function definesFunction(text: string): boolean {
  return /\b(?!else\b)\w+\s+\w+\s*\([^(){};]*\)\s*\{/.test(statementsOf(withoutComments(text)));
}

/** Whether it does more than list declarations, which may be the members of a block that another string opens. */
export function hasStatements(text: string): boolean {
  const statements = statementsOf(withoutComments(text));
  return /[=(]|\bstruct\b/.test(statements) && !/^\s*\{/.test(statements);
}

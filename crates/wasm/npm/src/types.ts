import type { Host } from './hosts.ts';

/** What to optimize for, as after `-O`: whitespace only, one quick round, operations, bytes, or compressed bytes. */
export type Level = '0' | '1' | '2' | 's' | 'z' | 0 | 1 | 2;

/** A shader's place in the pipeline, named as its file extension. */
export type Stage =
  | 'vert'
  | 'vertex'
  | 'frag'
  | 'fragment'
  | 'comp'
  | 'compute'
  | 'tesc'
  | 'tese'
  | 'geom'
  | 'task'
  | 'mesh'
  | 'rgen'
  | 'rint'
  | 'rahit'
  | 'rchit'
  | 'rmiss'
  | 'rcall';

/** Whose rules the output obeys. */
export type Target = 'webgl' | 'opengl' | 'vulkan';

/** Text, or the bytes of a file: UTF-8, or with the full module UTF-16 with a byte-order mark. */
export type Source = string | Uint8Array;

/** How to optimize. The defaults are safe for text that a host program completes later. */
export interface OptimizerOptions {
  /** `'s'` by default. */
  level?: Level | undefined;
  /** By default it comes from the file's extension, else from the text. */
  stage?: Stage | undefined;
  /** By default ES 1.00 and 3.00 get WebGL's rules. */
  target?: Target | undefined;
  /** The program that completes the source. By default the source's own signs may name one. */
  host?: Host | undefined;
  /** No text is added later: unsettled macros are undefined, and an undeclared name is an error. */
  closed?: boolean | undefined;
  /** The host adds code though the source shows no sign of that, so its top-level names and its macros stay. */
  part?: boolean | undefined;
  /** The version of a source without `#version`, such as `'300 es'`. */
  glslVersion?: string | number | undefined;
  /** Macros. `true` defines one as 1, and `false` says that it is not defined. Write a float as text: `'1.0'`. */
  defines?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
  /** Uniforms and specialization constants to fix. A string is a GLSL constant expression: `'vec3(1, 0, 0)'`. */
  set?: Readonly<Record<string, string | number | boolean | undefined>> | undefined;
  /** Where `#include` looks, after the including file's folder. */
  includeDirs?: readonly string[] | undefined;
  /** GLSL that the host puts before the source. Its declarations are known, and never printed. */
  prelude?: string | undefined;
  /** Entry points besides `main` and `mainImage`. */
  entries?: readonly string[] | undefined;
  /** Variables and functions that stay, with their names, and macros left to run time. `*` and `?` are wildcards. */
  keep?: readonly string[] | undefined;
  /** Shorten the names that the host cannot see. On by default. */
  rename?: boolean | undefined;
  /** Allow rewrites that change rounding. */
  fastMath?: boolean | undefined;
  /** The most iterations that level 2 unrolls. */
  maxUnroll?: number | undefined;
  /** Run these passes once, in order, in place of the level's. */
  passes?: readonly string[] | undefined;
  /** Passes that never run. */
  disable?: readonly string[] | undefined;
  /** Indent and space the output for people. */
  pretty?: boolean | undefined;
  /**
   * Run the source and the output on the same inputs. With `true` a difference is an error, and a warning says if it
   * cannot check. `'fallback'` has a smaller budget of steps; on a difference it warns, and gives the source less its
   * comments and whitespace.
   */
  verify?: boolean | 'fallback' | undefined;
}

export interface Options extends OptimizerOptions {
  /** Appears in diagnostics. Its extension gives the stage, and its folder is searched for includes first. */
  filename?: string | undefined;
  /** The file that an `#include` names, or `undefined` if there is none. Without this, no file is read. */
  readFile?: ((path: string) => Source | undefined) | undefined;
}

/** A place in a source or in a file that it includes. */
export interface Location {
  file: string;
  /** From 1. */
  line: number;
  /** From 1, in characters. */
  column: number;
  /** How many characters of that line are meant. */
  length: number;
}

export interface Diagnostic {
  severity: 'error' | 'warning';
  /** One line, without the place. */
  message: string;
  /** As a compiler would print it. */
  text: string;
  /** Missing if it concerns no text, as with a faulty option. */
  location?: Location;
}

/** An estimate from the text of what one invocation does. */
export interface Cost {
  operations: number;
  textureReads: number;
}

export interface Stats {
  inputBytes: number;
  outputBytes: number;
  /** `null` at level 0, which does not parse. */
  inputCost: Cost | null;
  outputCost: Cost | null;
}

/** An optimized shader. */
export interface Output {
  code: string;
  /** What is doubtful in the source, such as names that the host must supply. */
  warnings: Diagnostic[];
  /** The files that `#include` read, each once. */
  included: string[];
  stats: Stats;
  /** What the check found, if the option `verify` asked for one. */
  verification?: Verification;
}

/** Whether two shaders behave the same. */
export interface Verification {
  /** With `'not checked'`, they may or may not be the same. */
  verdict: 'same' | 'different' | 'not checked';
  /** As the command prints it: with what differs and for which inputs, or why nothing was checked. */
  text: string;
  /** How many values were found equal. */
  compared: number;
  /** How many values were left out, since the original leaves them undefined. */
  skipped: number;
  /** What was taken for the names that the source leaves to its host, as GLSL declarations. */
  assumed: string[];
}

/** What is at fault: the shader, the options, a file, or the optimizer, which `verify` may have caught. */
export type ErrorKind = 'shader' | 'options' | 'io' | 'internal' | 'mismatch';

/** Why there is no output. Its message has all of the diagnostics. */
export class GlslError extends Error {
  override readonly name = 'GlslError';
  readonly kind: ErrorKind;
  /** At least one error, and any warnings. */
  readonly diagnostics: Diagnostic[];

  constructor(kind: ErrorKind, diagnostics: Diagnostic[], options?: { cause?: unknown }) {
    super(diagnostics.map((diagnostic) => diagnostic.text).join('\n\n'), options);
    this.kind = kind;
    this.diagnostics = diagnostics;
  }
}

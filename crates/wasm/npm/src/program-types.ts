import type { Options, Output, Source, Stage } from './types.ts';

/** One shader of a program. */
export interface ProgramStage {
  /** Appears in diagnostics. Its extension gives the stage, and its folder is searched for includes first. */
  filename: string;
  source: Source;
}

/** The new names of the interface. As JSON, this is the file of `--name-map`. */
export interface NameMap {
  version: 1;
  /** By the names in the source. One that is missing is unchanged, or was removed as unused. */
  names: Record<string, string>;
}

export interface ProgramOptions extends Omit<Options, 'filename' | 'stage'> {
  /** Optimize the stages together, and shorten the names between them. */
  link?: boolean | undefined;
  /** Shorten the names of uniforms, attributes and blocks too, the same in all stages. */
  renameInterface?: boolean | undefined;
  /** The names that earlier programs got. It is followed, and not changed. */
  nameMap?: NameMap | undefined;
}

export interface Program {
  /** In the order of the stages that were given. */
  outputs: Output[];
  /** The map that was given, with the names that it lacked. */
  nameMap: NameMap;
}

/** Those that the code was optimized with, and the name map that came of it. */
export interface ReflectOptions extends Options, ProgramOptions {}

/** Each layout qualifier with its number, `true` if it takes none, or `null` if it is not known. */
export type Layout = Record<string, number | true | null>;

/** A variable, block or member of the interface. What would be empty is left out. */
export interface Declaration {
  /** In the code. For a block, it is the block's name and not the instance's. */
  name: string;
  sourceName: string;
  /** A GLSL type without array sizes, or `struct` or `block`. */
  type: string;
  /** The outermost first; `null` where the text does not settle one. */
  arraySizes?: (number | null)[];
  precision?: 'lowp' | 'mediump' | 'highp';
  qualifiers?: string[];
  layout?: Layout;
  /** For a block: whether the API puts its name before those of its members. */
  hasInstance?: boolean;
  members?: Declaration[];
}

/** What a shader shares with the host and with other stages. */
export interface Reflection {
  version: 1;
  stage: Stage | null;
  /** What follows `#version`, such as `300 es`. */
  glslVersion: string | null;
  /** What statements such as `layout(local_size_x = 8) in;` say. */
  layout: Layout;
  uniforms: Declaration[];
  buffers: Declaration[];
  inputs: Declaration[];
  outputs: Declaration[];
}

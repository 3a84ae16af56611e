import { isRegExp } from 'node:util/types';
import { failure } from '../errors.ts';
import { optimize } from '../node.ts';
import type { OptimizerOptions } from '../types.ts';

/** Globs or regular expressions, matched against a module's absolute path. */
export type Patterns = string | RegExp | readonly (string | RegExp)[];

export interface TemplateOptions {
  /** The scripts to search. By default, all JavaScript and TypeScript. */
  include?: Patterns | undefined;
  /** By default, `node_modules`. */
  exclude?: Patterns | undefined;
  /** The tags, and the words of the marking comments. By default, `glsl`. */
  tags?: readonly string[] | undefined;
}

/** The options of vite-plugin-glsl, and the optimizer's. */
export interface PluginOptions extends OptimizerOptions {
  /** The shader files. By default `.glsl`, `.vert`, `.frag`, `.vs`, `.fs`, `.wgsl` and `.slang`. */
  include?: Patterns | undefined;
  exclude?: Patterns | undefined;
  /** For an include that has no extension. `glsl` by default. */
  defaultExtension?: string | undefined;
  /** Warn when a file without a guard is included twice. On by default. */
  warnDuplicatedImports?: boolean | undefined;
  /** Include each file only once. */
  removeDuplicatedImports?: boolean | undefined;
  /** The words that include a file. `#include` by default. */
  importKeywords?: readonly string[] | undefined;
  /** One such word. */
  importKeyword?: string | undefined;
  /** Gets each finished shader file with its path, and may return another text. */
  onComplete?: ((shader: string, path: string) => string | undefined | Promise<string | undefined>) | undefined;
  /**
   * By default only production builds are optimized; `true` optimizes all. `false` only resolves includes, and a
   * function runs in place of the optimizer.
   */
  minify?: boolean | ((shader: string) => string | Promise<string>) | undefined;
  /** The former name of `minify`. */
  compress?: PluginOptions['minify'];
  /** Rebuild when an included file changes. On by default. */
  watch?: boolean | undefined;
  /** The folder, below the working directory, of includes that start with `/`. */
  root?: string | undefined;
  /** Show the optimizer's warnings, such as the names that the host must supply. */
  warnings?: boolean | undefined;
  /** Optimize tagged and marked template literals. On by default. */
  templates?: boolean | TemplateOptions | undefined;
  /** The dependencies whose own GLSL is optimized too, such as `['three', '@deck.gl/*']`. */
  packages?: readonly string[] | undefined;
  /** Text that the program searches shaders for, in ways that the plugin cannot see. It stays as it is written. */
  keepText?: readonly (string | RegExp)[] | undefined;
  /** Also take shader files that are imported with `?raw`. */
  raw?: boolean | undefined;
  /** By default a shader that fails the check ships without the rewrites, and warns. With `true` it fails the build. */
  verify?: OptimizerOptions['verify'];
}

/** Every option, with its default. */
export type Settings = ReturnType<typeof settle>;

export function settle({
  include = /\.(glsl|vert|frag|vs|fs|wgsl|slang)$/i,
  exclude,
  defaultExtension = 'glsl',
  warnDuplicatedImports = true,
  removeDuplicatedImports = false,
  importKeyword = '#include',
  importKeywords = [importKeyword],
  onComplete,
  compress,
  minify = compress,
  watch = true,
  root = '/',
  warnings = false,
  templates = true,
  packages = [],
  keepText = [],
  raw = false,
  verify = 'fallback',
  includeDirs = [],
  ...optimizer
}: PluginOptions) {
  checkList('packages', packages, 'names of packages', (item) => typeof item === 'string');
  checkList(
    'keepText',
    keepText,
    'strings and regular expressions',
    (item) => typeof item === 'string' || isRegExp(item),
  );
  // A faulty option is reported now, and not once for every shader.
  optimize('', { ...optimizer, closed: false, verify: verify === 'fallback' || verify === true ? false : verify });
  const optimizes = minify === undefined || minify === true;
  return {
    files: raw ? filter(alsoRaw(include), alsoRaw(exclude ?? [])) : filter(include, exclude),
    includes: { defaultExtension, warnDuplicatedImports, removeDuplicatedImports, importKeywords, root, includeDirs },
    templates: templates && optimizes ? settleTemplates(templates === true ? {} : templates) : undefined,
    onComplete,
    minify,
    optimizes,
    watch,
    warnings,
    packages: optimizes ? packages : [],
    keepText,
    raw,
    optimizer: { ...optimizer, verify } satisfies OptimizerOptions,
  };
}

function checkList(name: string, value: unknown, items: string, isItem: (item: unknown) => boolean): void {
  if (!Array.isArray(value) || !value.every(isItem)) throw failure('options', `\`${name}\` takes an array of ${items}`);
}

/** What is known about the surroundings of shader files does not hold for text that a script puts together. */
export function forTemplates({ closed, defines, prelude, stage, glslVersion, host, ...rest }: OptimizerOptions) {
  return rest;
}

/** Nor were a dependency's shaders written for fast arithmetic, and they never fail the build. */
export function forDependencies({ level, rename, disable, keep, verify }: OptimizerOptions): OptimizerOptions {
  return { level, rename, disable, keep, verify: verify && 'fallback', part: true };
}

/** Finds the faults of a shader, and does no more. */
export function forChecking(options: OptimizerOptions): OptimizerOptions {
  return { ...options, verify: false, ...(String(options.level) !== '0' && { level: 1, passes: [] }) };
}

function settleTemplates({
  // The second form is a script that the Vue plugin has taken out of a component.
  include = [/\.[cm]?[jt]sx?$/, /[?&]lang\.[jt]sx?$/],
  exclude = /[/\\]node_modules[/\\]/,
  tags = ['glsl'],
}: TemplateOptions) {
  return { scripts: filter(include, exclude), tags };
}

function filter(include: Patterns, exclude: Patterns = []) {
  return { include: [include].flat(), exclude: [exclude].flat() };
}

/** Vite's server adds `import` and a time to the query. */
export const RAW_QUERY = /\?(?:\w+(?:=\d+)?&)*raw(?:&\w+(?:=\d+)?)*$/;

function alsoRaw(patterns: Patterns): (string | RegExp)[] {
  return [patterns].flat().flatMap<string | RegExp>((pattern) => {
    if (typeof pattern === 'string') return [pattern, `${pattern}[?]*raw*`];
    return [
      pattern,
      new RegExp(
        pattern.source.replace(/(?<!\\)\$(?=$|[|)])/g, () => RAW_QUERY.source),
        pattern.flags,
      ),
    ];
  });
}

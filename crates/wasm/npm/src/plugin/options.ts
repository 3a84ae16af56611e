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
  /** The shader files. By default `.glsl`, `.vert`, `.frag`, `.vs`, `.fs` and `.wgsl`. */
  include?: Patterns | undefined;
  exclude?: Patterns | undefined;
  /** For an include that has no extension. `glsl` by default. */
  defaultExtension?: string | undefined;
  /** Warn when a file is included twice. On by default. */
  warnDuplicatedImports?: boolean | undefined;
  /** Include each file only once. */
  removeDuplicatedImports?: boolean | undefined;
  /** The words that include a file. `#include` by default. */
  importKeywords?: readonly string[] | undefined;
  /** One such word. */
  importKeyword?: string | undefined;
  /** Gets each finished shader file with its path, and may return another text. */
  onComplete?: ((shader: string, path: string) => string | undefined | Promise<string | undefined>) | undefined;
  /** On by default. `false` only resolves includes, and a function runs in place of the optimizer. */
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
}

/** Every option, with its default. */
export type Settings = ReturnType<typeof settle>;

export function settle({
  include = /\.(glsl|vert|frag|vs|fs|wgsl)$/i,
  exclude,
  defaultExtension = 'glsl',
  warnDuplicatedImports = true,
  removeDuplicatedImports = false,
  importKeyword = '#include',
  importKeywords = [importKeyword],
  onComplete,
  compress = true,
  minify = compress,
  watch = true,
  root = '/',
  warnings = false,
  templates = true,
  includeDirs = [],
  ...optimizer
}: PluginOptions) {
  return {
    files: filter(include, exclude),
    includes: { defaultExtension, warnDuplicatedImports, removeDuplicatedImports, importKeywords, root, includeDirs },
    templates: templates && minify === true ? settleTemplates(templates === true ? {} : templates) : undefined,
    onComplete,
    minify,
    watch,
    warnings,
    optimizer: optimizer satisfies OptimizerOptions,
  };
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

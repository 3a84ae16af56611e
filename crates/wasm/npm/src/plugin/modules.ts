// What happens to one module, in any bundler.

import type { Diagnostic } from '../types.ts';
import { type Decision, decide, type Outcome } from './bundle/decide.ts';
import type { Listener } from './glsl/includes.ts';
import { forChecking, forTemplates, type Settings } from './options.ts';
import { applyEdits, editsOf } from './script/edit.ts';
import { type Script, scan } from './script/scan.ts';
import { searchesOf } from './script/searches.ts';
import { faultOf, glslifyTemplate, markedTemplates } from './script/templates.ts';
import { type Draft, loadShader } from './shader-file.ts';

/**
 * When shaders are optimized: `'never'`, in a development build; `'later'`, once the bundle is known; `'now'`, where
 * there is no bundle to see; or as a decision that has been made says.
 */
export type Timing = 'never' | 'later' | 'now' | Pick<Decision, 'rewrite'>;

export interface Job extends Listener {
  settings: Settings;
  timing: Timing;
  count(outcomes: Outcome[]): void;
}

export async function transformFile(
  source: string,
  path: string,
  job: Job,
): Promise<{ text: string; drafts: Draft[] }> {
  const { settings, timing } = job;
  const draft = await loadShader({ source, path, isDevelopment: timing === 'never' }, settings, job);
  if (typeof draft === 'string') return { text: draft, drafts: [] };
  if (timing === 'later') return { text: draft.text, drafts: [draft] };
  const literal = { text: draft.text, start: 0, end: 0, pieces: [], isTemplate: false, tag: undefined };
  const strings = { code: '', literals: [{ ...literal, use: 'value' as const }] };
  const { rewrite } = typeof timing === 'object' ? timing : await decideNow(strings, [draft], [], job);
  return { text: rewrite(literal) ?? draft.text, drafts: [] };
}

export async function transformScript(code: string, id: string, job: Job, isDependency = false) {
  const { settings, timing } = job;
  const script = tryScan(code, id, job.warn);
  if (!script) return { drafts: [] };
  const templates = markedTemplates(script, settings.templates?.tags ?? []);
  const resolved = new Map<string, string>();
  const drafts = (isDependency ? [] : templates).map((template): Draft => {
    const text = glslifyTemplate(template, code, id, job);
    const fault =
      text === template.text && faultOf(template, script, id, forChecking(forTemplates(settings.optimizer)));
    if (fault) job.warn(fault);
    resolved.set(template.text, text);
    return { text, source: text, place: `${id}:${code.slice(0, template.start).split('\n').length}` };
  });
  const literals = templates.map((template) => ({ ...template, text: resolved.get(template.text) ?? template.text }));
  const decision = timing === 'now' ? await decideNow({ code, literals }, drafts, [script], job) : timing;
  const edits = editsOf(script, (literal) => {
    if (!isDependency && !templates.includes(literal)) return undefined;
    const text = resolved.get(literal.text) ?? literal.text;
    return typeof decision === 'object' ? decision.rewrite({ text }) : text;
  });
  return { ...applyEdits(code, edits, id), drafts: timing === 'later' ? drafts : [] };
}

async function decideNow(strings: Pick<Script, 'code' | 'literals'>, drafts: Draft[], scripts: Script[], job: Job) {
  const searches = searchesOf(scripts, job.settings.keepText);
  const decision = await decide(strings, { drafts: byText(drafts), searches, packageCode: '' }, job.settings, job.warn);
  job.count(decision.outcomes);
  return decision;
}

export function byText(drafts: readonly Draft[]): Map<string, Draft> {
  return new Map(drafts.map((draft) => [draft.text, draft]));
}

export function tryScan(code: string, id: string, warn: (found: Diagnostic) => void): Script | undefined {
  try {
    return scan(code, id);
  } catch (error) {
    const message = `the shaders in ${id} stay as they are, since it does not parse: ${error}`;
    warn({ severity: 'warning', message, text: message });
    return undefined;
  }
}

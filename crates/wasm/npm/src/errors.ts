import { type ErrorKind, GlslError } from './types.ts';

/** An error that has no place in a shader. */
export function failure(kind: ErrorKind, message: string, cause?: unknown): GlslError {
  return new GlslError(kind, [{ severity: 'error', message, text: `error: ${message}` }], { cause });
}

/** The code of one of Node's errors, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** What went wrong, without the code, call and path that Node puts around it. */
export function reasonOf(error: unknown): string {
  const message = error instanceof Error ? error.message : String(error);
  return /^E[A-Z]+: ([^,]+),/.exec(message)?.[1] ?? message;
}

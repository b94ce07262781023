import { isProblem } from '@warrant/contracts';

export interface Finding {
  /** A `note` is worth knowing, and stops nothing. */
  verdict: 'ok' | 'note' | 'FAIL';
  subject: string;
  detail: string;
}

export type Verdict = Omit<Finding, 'subject'>;

export const ok = (detail: string): Verdict => ({ verdict: 'ok', detail });
export const note = (detail: string): Verdict => ({ verdict: 'note', detail });
export const fail = (detail: string): Verdict => ({ verdict: 'FAIL', detail });

const PATIENCE_MS = 60_000;

/** Whatever the look throws is a failure, with `remedy` after it. */
export async function examine(
  subject: string,
  look: (signal: AbortSignal) => Promise<Verdict | Verdict[]> | Verdict,
  remedy = '',
): Promise<Finding[]> {
  const signal = AbortSignal.timeout(PATIENCE_MS);
  try {
    return [await look(signal)].flat().map((verdict) => ({ ...verdict, subject }));
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    if (isProblem(error, 'wrong_setting')) return [{ ...fail(message), subject }];
    const cause = signal.aborted ? `No answer in ${PATIENCE_MS / 1000} s` : message || String(code);
    return [{ ...fail(`${cause.replace(/\.{1,2}$/, '')}. ${remedy}`.trim()), subject }];
  }
}

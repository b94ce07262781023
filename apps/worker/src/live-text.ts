import { JSONParser } from '@streamparser/json';
import { StatedClaim, type SessionSource } from '@warrant/contracts';
import { checkClaim, findPersonalData, givesDosingAdvice } from '@warrant/evidence';
import type { JobContext } from './job-context.js';

/** A full stop at the very end may yet turn out to be a decimal point, so it counts only after this much silence. */
const PAUSE_MS = 40;

export const keepsCodedRules = (text: string): boolean =>
  findPersonalData(text).length === 0 && !givesDosingAdvice(text);

/** Sends part of a structured reply to viewers while the model is still writing, never before code has checked it. */
export abstract class LiveText {
  protected over = false;
  private sent = false;

  constructor(
    private readonly context: JobContext,
    private readonly path: string,
  ) {}

  /** A listener for one try of the call. Once text is out, a later try stays silent rather than repeat it. */
  listen(): ((piece: string) => void) | undefined {
    if (this.sent) return undefined;
    this.over = false;
    const parser = new JSONParser({ paths: [this.path], emitPartialTokens: true, emitPartialValues: true });
    parser.onValue = ({ value, partial }) => this.take(value, partial ?? false);
    // Whether the reply is usable is decided when it is whole.
    parser.onError = () => (this.over = true);
    return (piece) => {
      if (!this.over) parser.write(piece);
    };
  }

  /** Returns whether anything was sent. */
  finish(): boolean {
    this.over = true;
    return this.sent;
  }

  protected abstract take(value: unknown, partial: boolean): void;

  protected send(text: string): void {
    const { session_id, step_id, job, cycles } = this.context.task;
    const cycle_index = job.kind === 'plan' ? 0 : cycles.length;
    this.sent = true;
    this.context.ports.bus.notify('events', session_id, [
      { type: 'token_stream', session_id, step_id, text, phase_index: cycle_index * 2, cycle_index },
    ]);
  }
}

/** A field of prose, a sentence at a time. It falls silent at the first sentence that breaks a rule. */
export class LiveProse extends LiveText {
  private shown = 0;
  private timer?: NodeJS.Timeout;

  protected take(value: unknown, partial: boolean): void {
    clearTimeout(this.timer);
    if (typeof value !== 'string' || this.over) return;
    if (!partial) {
      this.show(value);
      this.over = true;
      return;
    }
    const lastBreak = [...value.slice(this.shown).matchAll(/[.!?]["')]?\s/g)].at(-1);
    if (lastBreak) this.show(value.slice(0, this.shown + lastBreak.index + lastBreak[0].length));
    if (/[.!?]$/.test(value)) this.timer = setTimeout(() => this.show(value), PAUSE_MS);
  }

  private show(soFar: string): void {
    this.over ||= !keepsCodedRules(soFar);
    if (this.over || soFar.length <= this.shown) return;
    this.send(soFar.slice(this.shown));
    this.shown = soFar.length;
  }
}

/** A list of claims, each as soon as it is whole and has passed the coded checks. */
export class LiveClaims extends LiveText {
  private separator = '';

  constructor(
    context: JobContext,
    path: string,
    private readonly sources: SessionSource[],
  ) {
    super(context, path);
  }

  protected take(value: unknown, partial: boolean): void {
    const { data: claim } = StatedClaim.safeParse(partial ? undefined : value);
    const check = claim && checkClaim(claim, this.sources);
    if (!check?.ok) return;
    this.send(this.separator + check.claim.text);
    this.separator = ' ';
  }
}

import { capitalise, type Autonomy, type CheckpointType } from '@warrant/contracts';
import { count, withToolNames } from '@warrant/report/wording';

/** Names that their ids do not spell. */
const NAMES = new Map([
  ['hitl', 'Approvals (hitl)'],
  ['awaiting_approval', 'Needs a decision'],
]);

const INITIALS = /\b(ema|fda|hta|kol|mlr|nats|pico|prisma|swot)\b/gi;

/** An id as words. */
export const nameOf = (id: string): string =>
  NAMES.get(id) ??
  (withToolNames(id) === id
    ? capitalise(id.replace(/[_.-]/g, ' ').replace(INITIALS, (word) => word.toUpperCase()))
    : withToolNames(id));

export const CHECKPOINTS: Record<CheckpointType, string> = {
  plan_approval: 'Approve the plan',
  tool_approval: 'Approve searches',
  subagent_approval: 'Approve workers',
  critical_decision: 'Make a decision',
  final_review: 'Review the report',
};

export const AUTONOMY: Record<Autonomy, string> = {
  strict: 'Asks about the plan, each outside search, each wave of workers and the report.',
  balanced: 'Asks about the plan, any risky search and the report.',
  permissive: 'Asks only about risky searches, and a report that is not spotless.',
};

export const counted = (number: number, noun: string, plural = `${noun}s`): string =>
  `${count(number)} ${number === 1 ? noun : plural}`;

export const dotted = (...parts: (string | false | null | undefined)[]): string =>
  parts.filter(Boolean).join(' · ');

export const dollars = (amount: number): string =>
  amount > 0 && amount < 0.01 ? 'under $0.01' : `$${amount.toFixed(2)}`;

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log2(bytes || 1) / 10));
  return `${Number((bytes / 1024 ** power).toPrecision(3))} ${['bytes', 'KB', 'MB', 'GB'][power] ?? ''}`;
}

export function duration(ms: number): string {
  if (ms < 1_000) return `${Math.round(ms)} ms`;
  const seconds = Math.round(ms / 1_000);
  const [minutes, hours, days] = [60, 3_600, 86_400].map((unit) => Math.floor(seconds / unit));
  if (!minutes) return `${seconds} s`;
  if (!hours) return `${minutes} min ${seconds % 60} s`;
  return days ? `${days} d ${hours % 24} h` : `${hours} h ${minutes % 60} min`;
}

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export const when = (iso: string): string => TIME.format(new Date(iso));

const CLOCK = new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });

export const clockTime = (iso: string): string => CLOCK.format(new Date(iso));

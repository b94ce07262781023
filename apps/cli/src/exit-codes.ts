import type { ProblemCode } from '@warrant/contracts';

export const EXIT = {
  complete: 0,
  failed: 1,
  usage: 2,
  partial: 3,
  rejected: 4,
  blocked: 5,
  cancelled: 6,
} as const;

/** What the caller must mend before trying again. These end with `usage`. */
export const MISTAKES: ProblemCode[] = [
  'invalid_input',
  'too_large',
  'unreadable_file',
  'unsupported_type',
  'wrong_setting',
];

import type { z } from 'zod';
import { capitalise } from './wording.js';

const STATUSES = {
  malformed_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  wrong_method: 405,
  conflict: 409,
  too_large: 413,
  unsupported_type: 415,
  invalid_input: 422,
  unreadable_file: 422,
  rate_limited: 429,
  quota_exceeded: 429,
  internal: 500,
  wrong_setting: 500,
  source_failed: 502,
  model_failed: 502,
  model_reply_unusable: 502,
  unavailable: 503,
} as const;

export type ProblemCode = keyof typeof STATUSES;

/** RFC 9457. */
export interface ProblemDocument {
  type: string;
  title: string;
  status: number;
  code: ProblemCode;
  detail: string;
  [fact: string]: unknown;
}

/** A failure whose message names the cause and is safe to show. Every other error is masked. */
export class Problem extends Error {
  readonly facts: Record<string, unknown>;

  constructor(
    readonly code: ProblemCode,
    detail: string,
    options: { facts?: Record<string, unknown>; cause?: unknown } = {},
  ) {
    super(detail, { cause: options.cause });
    this.name = 'Problem';
    this.facts = options.facts ?? {};
  }

  static fromDocument({ type, title, status, code, detail, ...facts }: ProblemDocument): Problem {
    return new Problem(code, detail, { facts });
  }

  static masking(error: unknown): Problem {
    if (error instanceof Problem) return error;
    return new Problem('internal', 'Something went wrong inside Warrant. The server log has the cause.', {
      cause: error,
    });
  }

  get status(): number {
    return STATUSES[this.code];
  }

  toDocument(): ProblemDocument {
    const { code, status } = this;
    const title = capitalise(code.replaceAll('_', ' '));
    return { type: `urn:warrant:problem:${code}`, title, status, code, detail: this.message, ...this.facts };
  }
}

export const isProblem = (error: unknown, ...codes: ProblemCode[]): error is Problem =>
  error instanceof Problem && codes.includes(error.code);

/** Parses input from outside, or throws a Problem that names each wrong field. */
export function parseInput<T>(schema: z.ZodType<T>, input: unknown, code: ProblemCode = 'invalid_input'): T {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const faults = parsed.error.issues
    .slice(0, 10)
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message).slice(0, 300));
  throw new Problem(code, faults.join('; '));
}

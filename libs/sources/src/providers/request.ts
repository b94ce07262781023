import { z } from 'zod';
import { Fault } from './fault.js';
import type { Reply } from './transport.js';

export interface ProviderRequest<Answer> {
  /** Under the provider's base URL. Any part that comes from outside must be percent-encoded. */
  path: string;
  query?: Record<string, string | number | undefined>;
  /** Sent as the body of a POST. */
  json?: unknown;
  /** Reads a successful reply. It throws a Fault if that turns out to hold an error. */
  read(body: string): Answer;
  /** Where a 404 can mean "no match": how its body differs from a wrong address's, and the answer it stands for. */
  noMatch?: { body: RegExp; answer: Answer };
  /** The body of a server error that the request itself causes, so that repeating it is useless. */
  permanentError?: RegExp;
}

/** For a provider whose "no match" has no fixed body. A web page comes from a wrong address or a proxy. */
export const NO_WEB_PAGE = /^(?!\s*<(?:!doctype )?html)/i;

export const readJson =
  <Shape>(schema: z.ZodType<Shape>) =>
  (body: string): Shape =>
    schema.parse(JSON.parse(body));

/** Tells an answer, "no match" and a failure apart. */
export function interpret<Answer>(request: ProviderRequest<Answer>, reply: Reply): Answer {
  const { status, body } = reply;
  if (status === 404 && request.noMatch?.body.test(body)) return request.noMatch.answer;
  if (status >= 300) {
    const passing =
      (status === 408 || status === 429 || status >= 500) && !request.permanentError?.test(body);
    const said = status === 429 ? ', over its rate limit' : explanationIn(body);
    throw new Fault(
      `it answered with status ${status}${said}`,
      passing ? 'passing' : 'refusal',
      reply.retryAfterMs,
    );
  }
  try {
    return request.read(body);
  } catch (error) {
    if (error instanceof Fault) throw error;
    throw new Fault(`its reply is not in the expected form${explanationIn(body)}`, 'passing');
  }
}

const errorBody = z.union([
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ detail: z.object({ error: z.string() }) }).transform(({ detail }) => detail.error),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ errMsg: z.string() }).transform(({ errMsg }) => errMsg),
]);

/** Only the provider's own message: the rest of an error body can echo the caller's key or address. */
function explanationIn(body: string): string {
  if (body.length > 2000) return '';
  try {
    return ` (${readJson(errorBody)(body)})`;
  } catch {
    return /^[\p{L}`][^<{]*$/u.test(body) ? ` (${body.trim()})` : '';
  }
}

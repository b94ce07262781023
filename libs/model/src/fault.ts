import { z } from 'zod';

/** Why one attempt failed. The message completes "The model … failed: ". */
export class Fault extends Error {
  constructor(
    cause: string,
    readonly transient: boolean,
    readonly retryAfterMs?: number,
  ) {
    super(cause);
  }
}

/** The server is well, and wants fewer calls. */
export class RateLimit extends Fault {}

/** The server could not be reached, or said that it is unwell. */
export class Unwell extends Fault {}

const complaint = z.union([
  z.string().transform((message) => ({ message, code: undefined })),
  z.object({ message: z.string(), code: z.unknown().optional() }),
  z.object({ detail: z.string() }).transform(({ detail }) => ({ message: detail, code: undefined })),
]);
const wrapped = z.object({ error: complaint }).transform(({ error }) => error);
const errorBody = z.union([wrapped, complaint, z.tuple([wrapped]).transform(([first]) => first)]);

/** Servers share no code for this, and some report it as a 5xx or inside a stream. */
const CONTEXT_TOO_LONG = /context[ _](length|window|size)|prompt is too long|request too large/i;

export function refusedRequest(status: number, body: unknown, headers: Headers): Fault {
  // A server's own words for a wrong key often repeat part of the key.
  if (status === 401) return new Fault('it answered 401: OPENAI_API_KEY is missing or wrong', false);
  const { words, permanent } = readComplaint(body);
  const transient = !permanent && ([408, 409, 429].includes(status) || status >= 500);
  const hint = status === 404 ? ' (check the model name and OPENAI_BASE_URL)' : '';
  const Kind = status === 429 && transient ? RateLimit : status >= 500 ? Unwell : Fault;
  return new Kind(`it answered ${status}${hint}${words}`, transient, retryAfterMs(headers));
}

export function errorInReply(error: unknown): Fault {
  const { words, permanent } = readComplaint(error);
  return new Fault(`it reported an error in its reply${words}`, !permanent);
}

export function socketFault(error: unknown): Fault | undefined {
  if (typeof error !== 'object' || !error || !('code' in error) || typeof error.code !== 'string')
    return undefined;
  if (error.code.endsWith('_TIMEOUT')) return silence();
  return new Unwell(`the connection failed (${error.code})`, error.code !== 'UND_ERR_DESTROYED');
}

export function silence(): Fault {
  return new Fault('it was silent for too long (see WARRANT_MODEL_TIMEOUT_S)', true);
}

function readComplaint(body: unknown): { words: string; permanent: boolean } {
  const { data } = errorBody.safeParse(body);
  if (!data?.message) return { words: '', permanent: false };
  const permanent = data.code === 'insufficient_quota' || CONTEXT_TOO_LONG.test(data.message);
  return { words: `: ${data.message}`, permanent };
}

function retryAfterMs(headers: Headers): number | undefined {
  const milliseconds = Number(headers.get('retry-after-ms'));
  if (milliseconds > 0) return milliseconds;
  const header = headers.get('retry-after') ?? '';
  const wait = Number.isNaN(Number(header)) ? Date.parse(header) - Date.now() : Number(header) * 1000;
  return wait > 0 ? wait : undefined;
}

import { Readable } from 'node:stream';
import OpenAI, { type APIError } from 'openai';
import { Agent, request } from 'undici';
import { Fault, refusedRequest, silence, socketFault, Unwell } from './fault.js';
import type { ServerSettings } from './settings.js';

export { zodResponseFormat } from 'openai/helpers/zod';

/** The SDK's client, with no retries of its own: those end at the headers, and ignore a signal while they wait. */
export class Client extends OpenAI {
  private readonly agent: Agent;

  constructor({ baseUrl, apiKey, timeoutMs }: ServerSettings) {
    const agent = new Agent({ headersTimeout: 0, bodyTimeout: timeoutMs });
    super({
      baseURL: baseUrl,
      // The SDK insists on a key, even when it is told to send none.
      apiKey: apiKey ?? 'none',
      defaultHeaders: apiKey ? {} : { authorization: null },
      timeout: timeoutMs,
      maxRetries: 0,
      logLevel: 'off',
      fetch: (url, init) => post(agent, url, init),
    });
    this.agent = agent;
  }

  /** Undefined for an error that is not the server's or the network's doing. */
  faultOf(error: unknown): Fault | undefined {
    if (error instanceof Fault) return error;
    if (error instanceof OpenAI.APIConnectionTimeoutError) return silence();
    if (error instanceof OpenAI.APIError && error.cause instanceof Fault) return error.cause;
    if (error instanceof OpenAI.APIConnectionError) return new Unwell('the connection failed', true);
    return socketFault(error);
  }

  close(): Promise<void> {
    return this.agent.destroy();
  }

  /** The SDK and undici would each keep a copy of a prompt for as long as the model takes over it. */
  protected override prepareRequest(request: RequestInit): Promise<void> {
    const bytes = Buffer.from(request.body as string);
    (request.headers as Headers).set('content-length', String(bytes.length));
    request.body = emptying([bytes]);
    return Promise.resolve();
  }

  /** The SDK keeps only a body's `error` member, which not every server sends. */
  protected override makeStatusError(
    status: number,
    body: object | undefined,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    const cause = refusedRequest(status, body ?? text, headers);
    return Object.assign(new OpenAI.APIError(status, undefined, undefined, headers), { cause });
  }
}

function* emptying(parts: Uint8Array[]): Generator<Uint8Array> {
  yield* parts.splice(0);
}

/** As much of `fetch` as the SDK uses. It follows no redirect, so only the configured host is contacted. */
async function post(agent: Agent, url: string | URL | Request, init: RequestInit = {}): Promise<Response> {
  const { statusCode, headers, body } = await request(url as string, {
    dispatcher: agent,
    method: 'POST',
    headers: init.headers as Headers,
    body: Readable.from(init.body as Iterable<Uint8Array>),
    signal: init.signal,
  }).catch((error: unknown) => {
    throw socketFault(error) ?? error;
  });
  return new Response(body, { status: statusCode, headers: headers as Record<string, string> });
}

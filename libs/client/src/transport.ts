import { CSRF_HEADER, isProblem, Problem, type ProblemDocument } from '@warrant/contracts';

export interface Connection {
  url: string;
  /** Without one, the browser's sign-in cookie says who calls. */
  key?: string;
  /** How long streams and uploads wait for a server that has gone away. A minute by default. */
  patienceMs?: number;
}

interface Extras {
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

export const PATIENCE_MS = 60_000;

/** Quick after a blip, and slower the longer the server has been away. */
export const reconnectDelay = (awayMs: number): number => Math.min(5_000, Math.max(250, awayMs / 10));

export const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

/** Polling and reconnecting spend the tenant's rate themselves, so they wait for it. Any other error is thrown. */
export async function waitOutRateLimit(error: unknown): Promise<undefined> {
  if (!isProblem(error, 'rate_limited')) throw error;
  await pause(Number(error.facts.retry_after_s) * 1000);
}

/** Every method throws a Problem: the server's own, or `unavailable` when it cannot be reached. */
export class Transport {
  private hasAnswered = false;

  constructor(readonly connection: Connection) {}

  /**
   * Repeats `act`, which must be safe to repeat, through rate limits and restarts. A server that has never answered
   * is not waited for, since its address may be wrong.
   */
  async patiently<Result>(act: () => Promise<Result>): Promise<Result> {
    const { patienceMs = PATIENCE_MS } = this.connection;
    for (let lostAt: number | undefined; ;) {
      try {
        return await act();
      } catch (error) {
        lostAt = isProblem(error, 'unavailable') ? (lostAt ?? Date.now()) : undefined;
        if (lostAt === undefined) await waitOutRateLimit(error);
        else if (this.hasAnswered && Date.now() - lostAt < patienceMs)
          await pause(reconnectDelay(Date.now() - lostAt));
        else throw error;
      }
    }
  }

  async json<Reply>(
    method: string,
    path: string,
    body?: object,
    headers?: Record<string, string>,
  ): Promise<Reply> {
    const response = await this.send(method, path, body, { headers });
    const text = await this.text(response);
    try {
      return (text ? JSON.parse(text) : undefined) as Reply;
    } catch {
      throw this.stranger(response);
    }
  }

  async send(
    method: string,
    path: string,
    body?: object,
    { headers, signal }: Extras = {},
  ): Promise<Response> {
    const { url, key } = this.connection;
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(url.replace(/\/$/, '') + path, {
      method,
      signal,
      headers: {
        ...(key === undefined ? { [CSRF_HEADER]: '1' } : { authorization: `Bearer ${key}` }),
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : body,
    }).catch((cause: unknown) => {
      signal?.throwIfAborted();
      return this.unreachable(cause);
    });
    if (!response.ok && !response.headers.get('content-type')?.includes('problem+json'))
      throw this.stranger(response);
    this.hasAnswered = true;
    if (response.ok) return response;
    throw Problem.fromDocument(JSON.parse(await this.text(response)) as ProblemDocument);
  }

  protected text(response: Response): Promise<string> {
    return response.text().catch((cause: unknown) => this.unreachable(cause));
  }

  protected async file(response: Response): Promise<File> {
    const [, name = ''] = /filename="(.+)"/.exec(response.headers.get('content-disposition') ?? '') ?? [];
    const content = await response.blob().catch((cause: unknown) => this.unreachable(cause));
    return new File([content], name, { type: content.type });
  }

  private stranger({ status }: Response): Problem {
    return new Problem('unavailable', `${this.connection.url} answered ${status}, and not as Warrant would.`);
  }

  private unreachable(cause: unknown): never {
    const reason = (cause as { cause?: Error }).cause?.message ?? (cause as Error).message;
    throw new Problem('unavailable', `Cannot reach Warrant at ${this.connection.url}: ${reason}.`, { cause });
  }
}

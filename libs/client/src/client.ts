import {
  Problem,
  type ApprovalDetail,
  type ApprovalView,
  type CreateKey,
  type CreateTenant,
  type Decide,
  type DocumentView,
  type LiveText,
  type Page,
  type ProblemDocument,
  type Report,
  type SessionEvent,
  type SessionReceipt,
  type SessionView,
  type SourceView,
  type StartSession,
  type ToolReply,
} from '@warrant/contracts';
import { EventSourceParserStream } from 'eventsource-parser/stream';

export interface Connection {
  url: string;
  key: string;
}

export interface FollowOptions {
  /** The last event already seen. */
  after?: number;
  signal?: AbortSignal;
  /** How long to go on trying to reconnect. */
  patienceMs?: number;
  /** Hears text as a model writes it. What is missed while reconnecting is not sent again. */
  onText?: (text: LiveText) => void;
}

const POLL_MS = 100;
const RECONNECT_MS = 250;

const pause = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/** Polling and reconnecting spend the tenant's rate themselves, so they wait for it. Any other error is thrown. */
async function waitOutRateLimit(error: unknown): Promise<undefined> {
  if (!(error instanceof Problem) || error.code !== 'rate_limited') throw error;
  await pause(Number(error.facts.retry_after_s) * 1000);
}

/** Every method throws a Problem: the server's own, or `unavailable` when it cannot be reached. */
export class Client {
  constructor(readonly connection: Connection) {}

  createTenant(request: CreateTenant) {
    return this.json<{ tenant_id: string; api_key: string }>('POST', '/api/tenants', request);
  }

  createKey(request: CreateKey) {
    return this.json<{ key_id: string; api_key: string }>('POST', '/api/keys', request);
  }

  upload(name: string, content: string | Uint8Array) {
    const form = new FormData();
    form.set('file', new Blob([content]), name);
    return this.json<DocumentView>('POST', '/api/documents', form);
  }

  /** Resolves once the document is `ready` or `failed`. */
  async whenRead(document_id: string, onProgress?: (document: DocumentView) => void): Promise<DocumentView> {
    for (;;) {
      const path = `/api/documents/${encodeURIComponent(document_id)}`;
      const document = await this.json<DocumentView>('GET', path).catch(waitOutRateLimit);
      if (!document) continue;
      if (document.status !== 'processing') return document;
      onProgress?.(document);
      await pause(POLL_MS);
    }
  }

  callTool(id: string, input: object) {
    return this.json<ToolReply>('POST', `/api/tools/${encodeURIComponent(id)}`, input);
  }

  /** A repeat with the same `idempotencyKey` returns the session that the first call started. */
  start(request: StartSession, idempotencyKey?: string) {
    const headers = idempotencyKey ? { 'idempotency-key': idempotencyKey } : undefined;
    return this.json<SessionReceipt>('POST', '/api/sessions', request, headers);
  }

  session(session_id: string) {
    return this.json<SessionView>('GET', sessionPath(session_id));
  }

  cancel(session_id: string) {
    return this.json<SessionReceipt>('POST', sessionPath(session_id, '/cancel'));
  }

  resume(session_id: string) {
    return this.json<SessionReceipt>('POST', sessionPath(session_id, '/resume'));
  }

  report(session_id: string) {
    return this.json<Report>('GET', sessionPath(session_id, '/report'));
  }

  async exportReport(session_id: string, format: string): Promise<Uint8Array> {
    const response = await this.send(
      'GET',
      sessionPath(session_id, `/report?format=${encodeURIComponent(format)}`),
    );
    return new Uint8Array(await response.arrayBuffer().catch((cause: unknown) => this.unreachable(cause)));
  }

  source(session_id: string, source_id: string) {
    return this.json<SourceView>('GET', sessionPath(session_id, `/sources/${encodeURIComponent(source_id)}`));
  }

  pendingApprovals() {
    return this.json<Page<ApprovalView>>('GET', '/api/approvals?status=pending');
  }

  approval(checkpoint_id: string) {
    return this.json<ApprovalDetail>('GET', `/api/approvals/${encodeURIComponent(checkpoint_id)}`);
  }

  decide(checkpoint_id: string, decision: Decide) {
    return this.json<SessionReceipt>(
      'POST',
      `/api/approvals/${encodeURIComponent(checkpoint_id)}/decision`,
      decision,
    );
  }

  /** Each stored event once, in order, through dropped connections and restarts, until `session_complete`. */
  async *events(session_id: string, options: FollowOptions = {}): AsyncGenerator<SessionEvent> {
    const { signal, patienceMs = 60_000 } = options;
    let after = options.after ?? 0;
    for (let connectedAt = Date.now(); ; await pause(RECONNECT_MS)) {
      try {
        const headers = { 'last-event-id': String(after) };
        const response = await this.send('GET', sessionPath(session_id, '/stream'), undefined, {
          headers,
          signal,
        });
        for await (const event of readEvents(response, () => (connectedAt = Date.now()))) {
          if (event.type === 'token_stream') {
            options.onText?.(event);
            continue;
          }
          after = event.seq;
          yield event;
          if (event.type === 'session_complete') return;
        }
        if (response.headers.has('x-session-ended')) return;
      } catch (error) {
        const passing = error instanceof Problem && error.code === 'unavailable';
        if (!passing || Date.now() - connectedAt >= patienceMs) await waitOutRateLimit(error);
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
    const text = await response.text().catch((cause: unknown) => this.unreachable(cause));
    return (text ? JSON.parse(text) : undefined) as Reply;
  }

  private async send(
    method: string,
    path: string,
    body?: object,
    { headers, signal }: { headers?: Record<string, string>; signal?: AbortSignal } = {},
  ): Promise<Response> {
    const { url, key } = this.connection;
    const isJson = body !== undefined && !(body instanceof FormData);
    const response = await fetch(url.replace(/\/$/, '') + path, {
      method,
      signal,
      headers: {
        authorization: `Bearer ${key}`,
        ...(isJson && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: isJson ? JSON.stringify(body) : body,
    }).catch((cause: unknown) => {
      signal?.throwIfAborted();
      return this.unreachable(cause);
    });
    if (response.ok) return response;
    if (response.headers.get('content-type')?.includes('problem+json')) {
      throw Problem.fromDocument((await response.json()) as ProblemDocument);
    }
    throw new Problem('unavailable', `${url} answered ${response.status}, and not as Warrant would.`);
  }

  private unreachable(cause: unknown): never {
    const reason = (cause as { cause?: Error }).cause?.message ?? (cause as Error).message;
    throw new Problem('unavailable', `Cannot reach Warrant at ${this.connection.url}: ${reason}.`, { cause });
  }
}

const sessionPath = (session_id: string, rest = '') =>
  `/api/sessions/${encodeURIComponent(session_id)}${rest}`;

async function* readEvents({ body }: Response, onEnd: () => void): AsyncGenerator<SessionEvent | LiveText> {
  if (!body) return;
  try {
    for await (const { data } of body
      .pipeThrough(new TextDecoderStream())
      .pipeThrough(new EventSourceParserStream())) {
      yield JSON.parse(data) as SessionEvent | LiveText;
    }
  } catch {
    // A broken connection is an ended one.
  } finally {
    onEnd();
  }
}

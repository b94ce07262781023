import {
  Problem,
  type AgentListing,
  type ApprovalDetail,
  type ApprovalStatus,
  type ApprovalView,
  type ChatMessage,
  type CheckClaim,
  type CheckedClaim,
  type Checkpoint,
  type ConversationView,
  type CreateWatch,
  type Decide,
  type DocumentView,
  type Fork,
  type InstanceView,
  type LaidOutSource,
  type MissionListing,
  type ModelView,
  type Page,
  type Recollection,
  type Report,
  type RetractionCheck,
  type SendMessage,
  type SessionReceipt,
  type SessionStatus,
  type SessionView,
  type SourceView,
  type StartSession,
  type StreamedEvent,
  type ToolListing,
  type ToolReply,
  type TraceItem,
  type WatchDetail,
  type WatchView,
  type WorkerListing,
} from '@warrant/contracts';
import { followEvents, readEvents, type FollowOptions } from './events.js';
import { route, withQuery, type Paging } from './paths.js';
import { TenantClient } from './tenant-client.js';
import { pause } from './transport.js';

/** Text, bytes or a Blob, in Node and in browsers alike. */
type BlobPart = NonNullable<ConstructorParameters<typeof Blob>[0]>[number];

const POLL_MS = 100;

/** One method a route. Those for signing in and managing a tenant are inherited. */
export class Client extends TenantClient {
  model() {
    return this.json<ModelView>('GET', route`model`);
  }

  missions() {
    return this.json<Page<MissionListing>>('GET', route`missions`);
  }

  agents() {
    return this.json<Page<AgentListing>>('GET', route`agents`);
  }

  workers() {
    return this.json<Page<WorkerListing>>('GET', route`workers`);
  }

  tools() {
    return this.json<Page<ToolListing>>('GET', route`tools`);
  }

  callTool(id: string, input: object) {
    return this.json<ToolReply>('POST', route`tools/${id}`, input);
  }

  checkClaim(request: CheckClaim) {
    return this.json<CheckedClaim>('POST', route`claims/check`, request);
  }

  /** Waits out rate limits and restarts. The same bytes give the same document, so none is added twice. */
  upload(name: string, content: BlobPart) {
    const form = new FormData();
    form.set('file', new Blob([content]), name);
    return this.patiently(() => this.json<DocumentView>('POST', route`documents`, form));
  }

  documents(paging?: Paging) {
    return this.json<Page<DocumentView>>('GET', withQuery(route`documents`, paging));
  }

  document(document_id: string) {
    return this.json<DocumentView>('GET', route`documents/${document_id}`);
  }

  /** Resolves once the document is `ready` or `failed`. */
  async whenRead(document_id: string, onProgress?: (document: DocumentView) => void): Promise<DocumentView> {
    for (;;) {
      const document = await this.patiently(() => this.document(document_id));
      if (document.status !== 'processing') return document;
      onProgress?.(document);
      await pause(POLL_MS);
    }
  }

  async documentText(document_id: string): Promise<string> {
    return this.text(await this.send('GET', route`documents/${document_id}/text`));
  }

  checkRetractions(document_id: string) {
    const path = route`documents/${document_id}/retractions`;
    return this.json<Page<RetractionCheck & { record: number; title: string }>>('POST', path);
  }

  deleteDocument(document_id: string) {
    return this.json<undefined>('DELETE', route`documents/${document_id}`);
  }

  /** A repeat with the same `idempotencyKey` returns the session that the first call started. */
  start(request: StartSession, idempotencyKey?: string) {
    const headers = idempotencyKey ? { 'idempotency-key': idempotencyKey } : undefined;
    return this.json<SessionReceipt>('POST', route`sessions`, request, headers);
  }

  sessions(filters?: Paging & { status?: SessionStatus }) {
    return this.json<Page<SessionView>>('GET', withQuery(route`sessions`, filters));
  }

  session(session_id: string) {
    return this.json<SessionView>('GET', route`sessions/${session_id}`);
  }

  /** Each stored event once, in order, through dropped connections and restarts, until `session_complete`. */
  events(session_id: string, options: FollowOptions = {}): AsyncGenerator<StreamedEvent> {
    return followEvents(this, session_id, options);
  }

  cancel(session_id: string) {
    return this.json<SessionReceipt>('POST', route`sessions/${session_id}/cancel`);
  }

  resume(session_id: string) {
    return this.json<SessionReceipt>('POST', route`sessions/${session_id}/resume`);
  }

  steer(session_id: string, message: string) {
    return this.json<SessionReceipt>('POST', route`sessions/${session_id}/steer`, { message });
  }

  fork(session_id: string, request: Fork) {
    return this.json<SessionReceipt>('POST', route`sessions/${session_id}/fork`, request);
  }

  deleteSession(session_id: string) {
    return this.json<undefined>('DELETE', route`sessions/${session_id}`);
  }

  checkpoints(session_id: string) {
    return this.json<Page<Checkpoint>>('GET', route`sessions/${session_id}/checkpoints`);
  }

  instances(session_id: string) {
    return this.json<Page<InstanceView>>('GET', route`sessions/${session_id}/agents`);
  }

  memory(session_id: string) {
    return this.json<Recollection>('GET', route`sessions/${session_id}/memory`);
  }

  trace(session_id: string) {
    return this.json<Page<TraceItem>>('GET', route`sessions/${session_id}/trace`);
  }

  report(session_id: string) {
    return this.json<Report>('GET', route`sessions/${session_id}/report`);
  }

  /** An export, under the name that the server gives it. */
  async reportFile(session_id: string, format: string): Promise<File> {
    return this.file(await this.send('GET', route`sessions/${session_id}/report?format=${format}`));
  }

  async exportReport(session_id: string, format: string): Promise<Uint8Array> {
    return new Uint8Array(await (await this.reportFile(session_id, format)).arrayBuffer());
  }

  sources(session_id: string) {
    const path = route`sessions/${session_id}/sources`;
    return this.json<Page<Omit<SourceView, 'text' | 'sentences'>>>('GET', path);
  }

  source(session_id: string, source_id: string) {
    return this.json<LaidOutSource>('GET', route`sessions/${session_id}/sources/${source_id}`);
  }

  approvals(filters?: Paging & { status?: ApprovalStatus; session_id?: string }) {
    return this.json<Page<ApprovalView>>('GET', withQuery(route`approvals`, filters));
  }

  pendingApprovals() {
    return this.approvals({ status: 'pending' });
  }

  approval(checkpoint_id: string) {
    return this.json<ApprovalDetail>('GET', route`approvals/${checkpoint_id}`);
  }

  decide(checkpoint_id: string, decision: Decide) {
    return this.json<SessionReceipt>('POST', route`approvals/${checkpoint_id}/decision`, decision);
  }

  /** Starts a chat turn, which is a session: follow it with `events`. */
  async sendMessage(message: SendMessage, { twoStage = false } = {}) {
    const path = twoStage ? route`chat/messages_two_stage` : route`chat/messages`;
    for await (const event of readEvents(await this.send('POST', path, message))) {
      if (event.type === 'session_started' && event.conversation_id)
        return { session_id: event.session_id, conversation_id: event.conversation_id };
    }
    throw new Problem('unavailable', 'The connection broke before Warrant confirmed the message.');
  }

  conversations(paging?: Paging) {
    return this.json<Page<ConversationView>>('GET', withQuery(route`chat/conversations`, paging));
  }

  conversation(conversation_id: string) {
    return this.json<{ messages: ChatMessage[] }>('GET', route`chat/conversations/${conversation_id}`);
  }

  createWatch(request: CreateWatch) {
    return this.json<WatchDetail>('POST', route`watches`, request);
  }

  watches(paging?: Paging) {
    return this.json<Page<WatchView>>('GET', withQuery(route`watches`, paging));
  }

  watch(watch_id: string) {
    return this.json<WatchDetail>('GET', route`watches/${watch_id}`);
  }

  controlWatch(watch_id: string, command: 'pause' | 'resume' | 'run') {
    return this.json<WatchDetail>('POST', route`watches/${watch_id}/${command}`);
  }

  deleteWatch(watch_id: string) {
    return this.json<undefined>('DELETE', route`watches/${watch_id}`);
  }
}

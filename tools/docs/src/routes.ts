import * as api from '@warrant/contracts';
import { reportFormats } from '@warrant/report';
import { z } from 'zod';
import { events, file, json, route, type Route } from './route.js';

// Every HTTP route but the console's pages. After a change here or in the contracts, run `npm run docs`.

/** A stored event, or live text. */
export type StreamMessage = api.StreamedEvent | api.LiveText;

/** JSON-RPC, as the Model Context Protocol defines it. */
export interface McpMessage {
  jsonrpc: '2.0';
  [field: string]: unknown;
}

export interface ProcessHealth {
  status: 'ok' | 'unavailable' | 'draining';
  checks: Partial<Record<api.Dependency, 'up' | 'down'>>;
}

/** These get a name in the document, though no route names them. */
export type Shared = [
  api.ProblemDocument,
  api.Job,
  api.ToolJob,
  api.StepDefinition,
  api.SettledStep,
  api.NumberedSource,
  api.ApprovalSubject,
];

const NOTHING = { 204: [] };
const paged = { query: api.PageQuery };
const mayClash = { problems: ['conflict'] } satisfies Partial<Route>;
const asking = { body: api.SendMessage, problems: ['not_found', 'quota_exceeded'] } satisfies Partial<Route>;

const exported = Object.values(reportFormats).filter(({ extension }) => extension !== 'json');
const ReportQuery = z.object({ format: z.enum([...Object.keys(reportFormats), 'bundle']).default('json') });

export const ROUTES: Record<string, Record<string, Route>> = {
  Sessions: {
    'POST /api/sessions': route(
      'run',
      'Start a mission',
      { 201: [json<api.SessionReceipt>()], 200: [events<StreamMessage>()] },
      {
        note: 'With `Accept: text/event-stream` it answers with the stream. A mission that lacks an input is a 422 with `missing`.',
        headers: { 'Idempotency-Key': 'A repeat returns the session that the first request started.' },
        body: api.StartSession,
        problems: ['not_found', 'conflict', 'quota_exceeded'],
      },
    ),
    'GET /api/sessions': route('read', 'List the sessions', json<api.Page<api.SessionView>>(), {
      query: api.SessionQuery,
    }),
    'GET /api/sessions/:id': route('read', 'Read a session', json<api.SessionView>()),
    'DELETE /api/sessions/:id': route('run', 'Erase a session that has ended', NOTHING, mayClash),
    'GET /api/sessions/:id/stream': route('read', 'Follow a session', events<StreamMessage>(), {
      headers: { 'Last-Event-ID': 'The `seq` of the last event that was received.' },
    }),
    'POST /api/sessions/:id/cancel': route('run', 'Cancel a session', json<api.SessionReceipt>(), mayClash),
    'POST /api/sessions/:id/resume': route(
      'run',
      'Resume a paused session',
      json<api.SessionReceipt>(),
      mayClash,
    ),
    'POST /api/sessions/:id/steer': route('run', 'Give a session guidance', json<api.SessionReceipt>(), {
      body: api.Steer,
      ...mayClash,
    }),
    'POST /api/sessions/:id/fork': route(
      'run',
      'Start again from a checkpoint',
      { 201: [json<api.SessionReceipt>()] },
      { body: api.Fork, ...mayClash },
    ),
    'GET /api/sessions/:id/checkpoints': route(
      'read',
      'List the points to fork from',
      json<api.Page<api.Checkpoint>>(),
    ),
    'GET /api/sessions/:id/agents': route(
      'read',
      "List a session's agents and workers",
      json<api.Page<api.InstanceView>>(),
    ),
    'GET /api/sessions/:id/memory': route('read', "Read a session's memories", json<api.Recollection>()),
    'GET /api/sessions/:id/trace': route(
      'read',
      'List every attempt at every step',
      json<api.Page<api.TraceItem>>(),
    ),
  },
  Reports: {
    'GET /api/sessions/:id/report': route(
      'read',
      'Read or export a released report',
      { 200: [json<api.Report>(), ...exported.map(({ content_type }) => file(content_type))] },
      { query: ReportQuery, ...mayClash },
    ),
    'GET /api/sessions/:id/sources': route(
      'read',
      'List what a session retrieved',
      json<api.Page<Omit<api.SourceView, 'text' | 'sentences'>>>(),
    ),
    'GET /api/sessions/:id/sources/:source_id': route(
      'read',
      'Read a source as it was retrieved',
      json<api.LaidOutSource>(),
    ),
    'GET /api/signing-key': route(
      'anyone',
      'Get the key that verifies bundles',
      file('application/x-pem-file'),
    ),
  },
  Approvals: {
    'GET /api/approvals': route(
      'read',
      'List the requests for approval',
      json<api.Page<api.ApprovalView>>(),
      { query: api.ApprovalQuery },
    ),
    'GET /api/approvals/:checkpoint_id': route(
      'read',
      'Read what is to be decided',
      json<api.ApprovalDetail>(),
    ),
    'POST /api/approvals/:checkpoint_id/decision': route(
      'run',
      'Decide',
      json<api.SessionReceipt & { checkpoint_id: string }>(),
      {
        note: 'The first decision wins. A later or a late one is a 409.',
        body: api.Decide,
        ...mayClash,
      },
    ),
    'GET /api/webhook': route('manage', 'Read where notices are sent', json<{ url: string | null }>()),
    'PUT /api/webhook': route(
      'manage',
      'Set where notices are sent',
      json<{ url: string; secret: string }>(),
      { body: api.SetWebhook },
    ),
    'DELETE /api/webhook': route('manage', 'Stop sending notices', NOTHING),
  },
  Library: {
    'POST /api/documents': route(
      'run',
      'Upload a document',
      { 202: [json<api.DocumentView>()] },
      { body: 'upload', problems: ['quota_exceeded'] },
    ),
    'GET /api/documents': route('read', 'List the documents', json<api.Page<api.DocumentView>>(), paged),
    'GET /api/documents/:id': route('read', "Read a document's status", json<api.DocumentView>()),
    'DELETE /api/documents/:id': route('run', 'Delete a document', NOTHING),
    'GET /api/documents/:id/text': route('read', "Read a document's text", file('text/plain'), mayClash),
    'POST /api/documents/:id/retractions': route(
      'run',
      "Check a document's records for retractions",
      json<
        api.Page<api.RetractionCheck & Pick<api.SourceIdentity, 'title' | 'identifiers'> & { record: number }>
      >(),
      mayClash,
    ),
    'POST /api/claims/check': route('run', 'Check a claim against the library', json<api.CheckedClaim>(), {
      body: api.CheckClaim,
      problems: ['not_found', 'conflict', 'quota_exceeded', 'model_failed', 'model_reply_unusable'],
    }),
  },
  Chat: {
    'POST /api/chat/messages': route('run', 'Send a message', events<StreamMessage>(), asking),
    'POST /api/chat/messages_two_stage': route(
      'run',
      'Send a message, with one tool call at a time',
      events<StreamMessage>(),
      asking,
    ),
    'GET /api/chat/conversations': route(
      'read',
      'List the conversations',
      json<api.Page<api.ConversationView>>(),
      paged,
    ),
    'GET /api/chat/conversations/:id': route(
      'read',
      'Read a conversation',
      json<{ conversation_id: string; messages: api.ChatMessage[] }>(),
    ),
  },
  Watches: {
    'POST /api/watches': route(
      'run',
      'Watch a question, or follow a report',
      { 201: [json<api.WatchDetail>()] },
      {
        body: z.union([api.WatchMission, api.FollowReport]),
        problems: ['not_found', 'conflict'],
      },
    ),
    'GET /api/watches': route('read', 'List the watches', json<api.Page<api.WatchView>>(), paged),
    'GET /api/watches/:id': route('read', 'Read a watch and its runs', json<api.WatchDetail>()),
    'DELETE /api/watches/:id': route('run', 'Delete a watch', NOTHING),
    'POST /api/watches/:id/pause': route('run', 'Pause a watch', json<api.WatchDetail>(), mayClash),
    'POST /api/watches/:id/resume': route('run', 'Resume a watch', json<api.WatchDetail>(), mayClash),
    'POST /api/watches/:id/run': route('run', 'Run a watch now', json<api.WatchDetail>(), mayClash),
  },
  Catalogue: {
    'GET /api/missions': route('read', 'List the missions', json<api.Page<api.MissionListing>>()),
    'GET /api/agents': route('read', 'List the specialists', json<api.Page<api.AgentListing>>()),
    'POST /api/agents': route(
      'manage',
      'Add a specialist',
      { 201: [json<api.Specialist>()] },
      { body: api.CreateAgent, ...mayClash },
    ),
    'DELETE /api/agents/:id': route('manage', 'Delete a specialist', NOTHING),
    'GET /api/workers': route('read', 'List the workers', json<api.Page<api.WorkerListing>>()),
    'GET /api/tools': route('read', 'List the tools', json<api.Page<api.ToolListing>>()),
    'POST /api/tools/:id': route('run', 'Call a tool', json<api.ToolReply>(), {
      note: "The body follows the tool's `input_schema`.",
      body: z.looseObject({}),
      problems: ['conflict', 'source_failed'],
    }),
    'GET /api/model': route('read', 'Name the model in use', json<api.ModelView>()),
  },
  Identity: {
    'GET /api/me': route('read', 'Say who is calling', json<api.Me>()),
    'GET /api/sign-in': route('anyone', 'List the ways to sign in', json<api.SignInMethods>()),
    'POST /api/sign-in': route('anyone', 'Trade a key for a cookie', json<api.Me>(), {
      body: api.SignIn,
      problems: ['unauthenticated', 'forbidden', 'rate_limited'],
    }),
    'DELETE /api/sign-in': route('anyone', 'Sign out', NOTHING, { problems: ['forbidden'] }),
    'GET /api/sign-in/oidc': route('anyone', 'Send a browser to the identity provider', { 303: [] }),
    'GET /api/sign-in/oidc/callback': route('anyone', 'Take a browser back from the identity provider', {
      303: [],
    }),
    'POST /api/keys': route(
      'manage',
      'Make a key',
      { 201: [json<{ key_id: string; api_key: string }>()] },
      { body: api.CreateKey },
    ),
    'GET /api/keys': route('manage', 'List the keys', json<api.Page<api.KeyView>>(), paged),
    'DELETE /api/keys/:key_id': route('manage', 'Revoke a key', NOTHING, mayClash),
  },
  Tenant: {
    'GET /api/settings': route('read', 'Read the settings', json<api.Settings>()),
    'PATCH /api/settings': route('manage', 'Change some settings', json<api.Settings>(), {
      body: api.Settings.partial(),
    }),
    'GET /api/usage': route('read', 'Read the quotas and their use', json<api.TenantUsage>()),
    'GET /api/audit': route('manage', 'Read the audit log, oldest first', json<api.Page<api.AuditItem>>(), {
      query: api.AuditQuery,
    }),
    'GET /api/audit/verification': route(
      'manage',
      "Verify the audit log's chain",
      json<api.AuditVerification>(),
    ),
  },
  Operations: {
    'POST /api/tenants': route(
      'operator',
      'Make a tenant',
      { 201: [json<{ tenant_id: string; api_key: string }>()] },
      { body: api.CreateTenant },
    ),
    'GET /api/tenants': route('operator', 'List the tenants', json<api.Page<api.TenantView>>()),
    'GET /api/tenants/:id': route(
      'operator',
      'Read a tenant',
      json<api.TenantView & { usage: api.TenantUsage }>(),
    ),
    'PATCH /api/tenants/:id': route('operator', "Change a tenant's limits", json<api.TenantView>(), {
      body: api.ChangeTenant,
    }),
    'DELETE /api/tenants/:id': route('operator', 'Erase a tenant', json<api.TenantErasure>()),
    'GET /api/health': route('manage', 'Survey the services', json<api.Health>()),
    'GET /health/live': route('anyone', 'Say that the process runs', json<{ status: 'ok' }>()),
    'GET /health/ready': route(
      'anyone',
      'Say whether the process can work',
      { 200: [json<ProcessHealth>()], 503: [json<ProcessHealth>()] },
      {
        query: z.object({ exclude: api.Dependency.optional() }),
      },
    ),
    'GET /metrics': route('anyone', 'Read the Prometheus metrics', file('text/plain')),
  },
  Integration: {
    'POST /mcp': route(
      'read',
      'Send a Model Context Protocol message',
      {
        200: [json<McpMessage>(), events<McpMessage>()],
        202: [],
        400: [json<McpMessage>()],
        406: [json<McpMessage>()],
      },
      {
        note: 'Streamable HTTP, with no sessions. It takes a key, never the cookie, and must accept both `application/json` and `text/event-stream`.',
        body: z.looseObject({ jsonrpc: z.literal('2.0') }),
      },
    ),
    'GET /mcp': route(
      'read',
      'Learn that there is no standing MCP stream',
      {},
      { problems: ['wrong_method'] },
    ),
    'DELETE /mcp': route(
      'read',
      'Learn that there is no MCP session to end',
      {},
      { problems: ['wrong_method'] },
    ),
    'GET /api/openapi.json': route('anyone', 'Get this document', json<Record<string, unknown>>()),
    'GET /api/reference': route('anyone', 'Browse this document', file('text/html')),
    'GET /api/reference/:file': route('anyone', "Get one of that page's files", {
      200: [file('text/javascript'), file('text/css')],
    }),
  },
};

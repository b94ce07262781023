import {
  DEFAULT_SETTINGS,
  Problem,
  type Actor,
  type ApprovalStatus,
  type ApprovalSubject,
  type Charter,
  type DocumentView,
  type Hash,
  type Mode,
  type SessionStatus,
  type Settings,
  type Usage,
} from '@warrant/contracts';
import { isUuid, type Database } from './database.js';

// The reads that more than one service makes. Another tenant's row is simply not there.

export interface SessionRow {
  session_id: string;
  charter: Charter;
  route: { mission: string; agent_id: string } | null;
  status: SessionStatus;
  reason: string | null;
  mode: Mode | null;
  usage: Usage;
  report: Hash | null;
  signature: { by: Actor; at: string; unattended: boolean } | null;
  seq: number;
  created_at: Date;
  updated_at: Date;
}

export async function readSession(
  database: Database,
  tenant_id: string,
  session_id: string,
): Promise<SessionRow> {
  const [row] = isUuid(session_id)
    ? await database.read<SessionRow>(tenant_id, 'select * from sessions where session_id = $1', [session_id])
    : [];
  if (!row) throw new Problem('not_found', 'There is no such session.');
  return row;
}

export interface ApprovalRow {
  checkpoint_id: string;
  session_id: string;
  subject: ApprovalSubject;
  status: ApprovalStatus;
  created_at: Date;
  expires_at: Date;
}

export async function readApproval(database: Database, tenant_id: string, checkpoint_id: string) {
  const [row] = /^[\w-]{1,64}$/.test(checkpoint_id)
    ? await database.read<ApprovalRow & { charter: Charter; settings: Partial<Settings> }>(
        tenant_id,
        `select approvals.*, charter, (select settings from tenants)
         from approvals join sessions using (session_id) where checkpoint_id = $1`,
        [checkpoint_id],
      )
    : [];
  if (!row) throw new Problem('not_found', 'There is no such approval request.');
  return { ...row, settings: withDefaults(row.settings) };
}

export interface DocumentRow extends Omit<DocumentView, 'error' | 'created_at'> {
  error: string | null;
  parts: Hash[];
  tables: Hash | null;
  created_at: Date;
}

export async function readDocument(
  database: Database,
  tenant_id: string,
  document_id: string,
): Promise<DocumentRow> {
  const [row] = isUuid(document_id)
    ? await database.query<DocumentRow>(
        tenant_id,
        `select * from documents where document_id = $1 and status <> 'deleted'`,
        [document_id],
      )
    : [];
  if (!row) throw new Problem('not_found', 'There is no such document.');
  return row;
}

export async function readReadyDocument(database: Database, tenant_id: string, document_id: string) {
  const row = await readDocument(database, tenant_id, document_id);
  if (row.status === 'ready') return row;
  const why = row.error === null ? 'is still being read' : `could not be read: ${row.error}`;
  throw new Problem('conflict', `The document "${row.name}" ${why}`);
}

export function documentView(row: DocumentRow): DocumentView {
  const {
    document_id,
    name,
    status,
    progress,
    records,
    pages,
    unread_pages,
    warnings,
    bytes,
    sha256,
    example,
    draft,
  } = row;
  return {
    ...{ document_id, name, status, error: row.error ?? undefined, progress, records, pages, unread_pages },
    ...{ warnings, bytes, sha256, example, draft, created_at: row.created_at.toISOString() },
  };
}

export async function readSettings(database: Database, tenant_id: string) {
  const [row] = await database.read<{ settings: Partial<Settings> }>(
    tenant_id,
    'select settings from tenants',
  );
  return withDefaults(row?.settings ?? {});
}

const withDefaults = (stored: Partial<Settings>) => ({
  ...DEFAULT_SETTINGS,
  ...stored,
  approval_seconds: { ...DEFAULT_SETTINGS.approval_seconds, ...stored.approval_seconds },
});

import { Injectable } from '@nestjs/common';
import {
  answerText,
  isFinal,
  Problem,
  type ChatMessage,
  type ConversationView,
  type Page,
  type PageQuery,
  type Report,
} from '@warrant/contracts';
import { Blobs, Database, isUuid, type SessionRow } from '@warrant/store';
import { readPage } from '../http/page.js';
import { readGoals } from '../sessions/goals.js';

const FIRST_TURN = `conversation_id is not null and not exists (
  select from sessions earlier
  where earlier.conversation_id = sessions.conversation_id and earlier.created_at < sessions.created_at)`;

/** A conversation is its sessions, one a turn. Its messages are read from those, so each is stored once. */
@Injectable()
export class Conversations {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  async list(tenant_id: string, paging: PageQuery): Promise<Page<ConversationView>> {
    const page = await readPage<SessionRow & { conversation_id: string }>(
      this.database,
      tenant_id,
      { table: 'sessions', id: 'session_id', condition: FIRST_TURN },
      paging,
    );
    const goalOf = await readGoals(this.blobs, tenant_id, page.items);
    const items = page.items.map((turn) => ({
      conversation_id: turn.conversation_id,
      title: goalOf(turn),
      created_at: turn.created_at.toISOString(),
    }));
    return { ...page, items };
  }

  async turns(tenant_id: string, conversation_id: string): Promise<SessionRow[]> {
    const select = 'select * from sessions where conversation_id = $1 order by created_at';
    const turns = isUuid(conversation_id)
      ? await this.database.query<SessionRow>(tenant_id, select, [conversation_id])
      : [];
    if (turns.length === 0) throw new Problem('not_found', 'There is no such conversation.');
    return turns;
  }

  async messages(tenant_id: string, conversation_id: string): Promise<ChatMessage[]> {
    const turns = await this.turns(tenant_id, conversation_id);
    const released = turns.flatMap(({ report }) => report ?? []);
    const [goalOf, reports] = await Promise.all([
      readGoals(this.blobs, tenant_id, turns),
      this.blobs.find<Report>(tenant_id, released),
    ]);
    return turns.flatMap((turn): ChatMessage[] => [
      { role: 'user', session_id: turn.session_id, at: turn.created_at.toISOString(), content: goalOf(turn) },
      ...answerTo(turn, reports.get(turn.report ?? '')),
    ]);
  }
}

function answerTo({ session_id, status, reason, updated_at }: SessionRow, report?: Report): ChatMessage[] {
  if (!isFinal(status)) return [];
  const { claims = [], sources = [], gaps = [] } = report ?? {};
  const [at, content] = [updated_at.toISOString(), report ? answerText(report) : (reason ?? '')];
  return [{ role: 'assistant', session_id, at, content, status, claims, sources, gaps }];
}

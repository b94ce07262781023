import { Controller, Get, Query } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  PageQuery,
  parseInput,
  type Brief,
  type ConversationView,
  type ModelView,
  type Page,
} from '@warrant/contracts';
import { Blobs, Database, type SessionRow } from '@warrant/store';
import { readPage } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

const FIRST_TURN = `conversation_id is not null and not exists (
  select from sessions earlier
  where earlier.conversation_id = sessions.conversation_id and earlier.created_at < sessions.created_at)`;

/** What a person sees before starting anything. */
@Controller('api')
@Requires('read')
export class OverviewController {
  constructor(
    private readonly bus: Bus,
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  @Get('model')
  model(@Who() { tenant_id }: Caller): Promise<ModelView> {
    return this.bus.request('model.describe', { tenant_id });
  }

  @Get('chat/conversations')
  async conversations(
    @Who() { tenant_id }: Caller,
    @Query() query: unknown,
  ): Promise<Page<ConversationView>> {
    const page = await readPage<SessionRow & { conversation_id: string }>(
      this.database,
      tenant_id,
      { table: 'sessions', id: 'session_id', condition: FIRST_TURN },
      parseInput(PageQuery, query),
    );
    const briefs = await this.blobs.find<Brief>(
      tenant_id,
      page.items.map(({ charter }) => charter.brief),
    );
    const items = page.items.map(({ conversation_id, charter, created_at }) => ({
      conversation_id,
      title: briefs.get(charter.brief)?.goal ?? '',
      created_at: created_at.toISOString(),
    }));
    return { ...page, items };
  }
}

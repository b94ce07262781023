import { randomUUID } from 'node:crypto';
import { Body, Controller, Get, Param, Post, Res } from '@nestjs/common';
import {
  answerText,
  isFinal,
  parseInput,
  Problem,
  SendMessage,
  type Brief,
  type ChatMessage,
  type Report,
} from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { Blobs, Database, isUuid, type SessionRow } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { EventStream } from '../sessions/event-stream.js';
import { CALLS_A_PHASE, SessionStarter } from '../sessions/session-starter.js';

const TURNS_REMEMBERED = 20;

/** A conversation is its sessions, one a turn. Its messages are read from those, so each is stored once. */
@Controller('api/chat')
export class ChatController {
  constructor(
    private readonly starter: SessionStarter,
    private readonly events: EventStream,
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly config: Config,
  ) {}

  @Post('messages')
  @Requires('run')
  send(@Who() caller: Caller, @Body() body: unknown, @Res() reply: FastifyReply) {
    return this.answer(caller, body, CALLS_A_PHASE, reply);
  }

  @Post('messages_two_stage')
  @Requires('run')
  sendTwoStage(@Who() caller: Caller, @Body() body: unknown, @Res() reply: FastifyReply) {
    if (!this.config.values.TWO_STAGE_ENABLED)
      throw new Problem('not_found', 'This route is switched off (TWO_STAGE_ENABLED).');
    return this.answer(caller, body, 1, reply);
  }

  @Get('conversations/:id')
  @Requires('read')
  async conversation(@Who() { tenant_id }: Caller, @Param('id') conversation_id: string) {
    const turns = await this.turns(tenant_id, conversation_id);
    const [briefs, reports] = await Promise.all([
      this.blobs.find<Brief>(
        tenant_id,
        turns.map(({ charter }) => charter.brief),
      ),
      this.blobs.find<Report>(
        tenant_id,
        turns.flatMap(({ report }) => report ?? []),
      ),
    ]);
    const messages = turns.flatMap(
      ({ session_id, charter, report: hash, status, reason, created_at, updated_at }): ChatMessage[] => {
        const question = {
          role: 'user',
          session_id,
          at: created_at.toISOString(),
          content: briefs.get(charter.brief)?.goal ?? '',
        } as const;
        if (!isFinal(status)) return [question];
        const report = reports.get(hash ?? '');
        const { claims = [], sources = [], gaps = [] } = report ?? {};
        const content = report ? answerText(report) : (reason ?? '');
        return [
          question,
          {
            role: 'assistant',
            session_id,
            at: updated_at.toISOString(),
            content,
            status,
            claims,
            sources,
            gaps,
          },
        ];
      },
    );
    return { conversation_id, messages };
  }

  private async answer(caller: Caller, body: unknown, calls_a_phase: number, reply: FastifyReply) {
    const { content: goal, conversation_id: known, ...options } = parseInput(SendMessage, body);
    const turns = known === undefined ? [] : await this.turns(caller.tenant_id, known);
    const history = turns
      .flatMap(({ charter, report }) => (report ? { brief: charter.brief, report } : []))
      .slice(-TURNS_REMEMBERED);
    // A conversation keeps to the documents that it was last given, even if one has since been deleted.
    const last = turns.at(-1);
    const { document_ids, example_library } = last
      ? await this.blobs.get<Brief>(caller.tenant_id, last.charter.brief)
      : options;

    const conversation_id = last?.charter.conversation_id ?? randomUUID();
    const chat = { conversation_id, calls_a_phase, history, document_ids };
    const { session_id } = await this.starter.start(
      caller,
      { goal, example_library, ...options },
      undefined,
      chat,
    );
    return this.events.send(caller, session_id, undefined, reply);
  }

  private async turns(tenant_id: string, conversation_id: string): Promise<SessionRow[]> {
    const select = 'select * from sessions where conversation_id = $1 order by created_at';
    const turns = isUuid(conversation_id)
      ? await this.database.query<SessionRow>(tenant_id, select, [conversation_id])
      : [];
    if (turns.length === 0) throw new Problem('not_found', 'There is no such conversation.');
    return turns;
  }
}

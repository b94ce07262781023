import { randomUUID } from 'node:crypto';
import { Body, Controller, Get, Param, Post, Query, Res } from '@nestjs/common';
import { PageQuery, parseInput, Problem, SendMessage, type Brief } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { Blobs } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { EventStream } from '../sessions/event-stream.js';
import { CALLS_A_PHASE, SessionStarter } from '../sessions/session-starter.js';
import { Conversations } from './conversations.js';

const TURNS_REMEMBERED = 20;

@Controller('api/chat')
export class ChatController {
  constructor(
    private readonly starter: SessionStarter,
    private readonly events: EventStream,
    private readonly conversations: Conversations,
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

  @Get('conversations')
  @Requires('read')
  list(@Who() { tenant_id }: Caller, @Query() query: unknown) {
    return this.conversations.list(tenant_id, parseInput(PageQuery, query));
  }

  @Get('conversations/:id')
  @Requires('read')
  async conversation(@Who() { tenant_id }: Caller, @Param('id') conversation_id: string) {
    return { conversation_id, messages: await this.conversations.messages(tenant_id, conversation_id) };
  }

  private async answer(caller: Caller, body: unknown, calls_a_phase: number, reply: FastifyReply) {
    const { content: goal, conversation_id: known, ...options } = parseInput(SendMessage, body);
    const turns = known === undefined ? [] : await this.conversations.turns(caller.tenant_id, known);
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
}

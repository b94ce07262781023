import { Body, Controller, Delete, Get, Headers, HttpCode, Param, Post, Query, Res } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  Fork,
  isFinal,
  mayControl,
  parseInput,
  Problem,
  SessionQuery,
  StartSession,
  Steer,
} from '@warrant/contracts';
import { Blobs, Database, readSession, type SessionRow } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { readPage } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { EventStream } from './event-stream.js';
import { SessionStarter } from './session-starter.js';
import { sessionViews } from './session-views.js';

@Controller('api/sessions')
export class SessionsController {
  constructor(
    private readonly starter: SessionStarter,
    private readonly events: EventStream,
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Post()
  @Requires('run')
  async start(
    @Who() caller: Caller,
    @Body() body: unknown,
    @Headers() headers: Record<string, string | undefined>,
    @Res() reply: FastifyReply,
  ) {
    const receipt = await this.starter.start(
      caller,
      parseInput(StartSession, body),
      headers['idempotency-key'],
    );
    if (!headers.accept?.includes('text/event-stream')) return reply.status(201).send(receipt);
    return this.events.send(caller, receipt.session_id, headers['last-event-id'], reply);
  }

  @Get()
  @Requires('read')
  async list(@Who() { tenant_id }: Caller, @Query() query: unknown) {
    const { status, ...paging } = parseInput(SessionQuery, query);
    const listing = { table: 'sessions', id: 'session_id', filters: { status } } as const;
    const page = await readPage<SessionRow>(this.database, tenant_id, listing, paging);
    return { ...page, items: await sessionViews(this.database, this.blobs, tenant_id, page.items) };
  }

  @Get(':id')
  @Requires('read')
  async get(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    const row = await readSession(this.database, tenant_id, id);
    const [view] = await sessionViews(this.database, this.blobs, tenant_id, [row]);
    return view;
  }

  @Get(':id/stream')
  @Requires('read')
  stream(
    @Who() caller: Caller,
    @Param('id') id: string,
    @Headers('last-event-id') lastEventId: string | undefined,
    @Res() reply: FastifyReply,
  ) {
    return this.events.send(caller, id, lastEventId, reply);
  }

  @Post(':id/cancel')
  @Requires('run')
  @HttpCode(200)
  async cancel(@Who() caller: Caller, @Param('id') id: string) {
    const { command } = await this.control(caller, id);
    return this.bus.request('sessions.cancel', command);
  }

  @Post(':id/resume')
  @Requires('run')
  @HttpCode(200)
  async resume(@Who() caller: Caller, @Param('id') id: string) {
    const { command } = await this.control(caller, id);
    return this.bus.request('sessions.resume', command);
  }

  @Post(':id/steer')
  @Requires('run')
  @HttpCode(200)
  async steer(@Who() caller: Caller, @Param('id') id: string, @Body() body: unknown) {
    const { command } = await this.control(caller, id);
    const message = await this.blobs.put(
      caller.tenant_id,
      parseInput(Steer, body).message,
      command.session_id,
    );
    return this.bus.request('sessions.steer', { ...command, message });
  }

  @Post(':id/fork')
  @Requires('run')
  async fork(@Who() caller: Caller, @Param('id') id: string, @Body() body: unknown) {
    const parent = await readSession(this.database, caller.tenant_id, id);
    return this.starter.fork(caller, parent, parseInput(Fork, body));
  }

  @Delete(':id')
  @Requires('run')
  @HttpCode(204)
  async erase(@Who() caller: Caller, @Param('id') id: string) {
    const { status, command } = await this.control(caller, id);
    if (!isFinal(status)) throw new Problem('conflict', 'This session has not ended. Cancel it first.');
    await this.bus.request('sessions.erase', command);
  }

  private async control({ tenant_id, actor }: Caller, id: string) {
    const { session_id, status, charter } = await readSession(this.database, tenant_id, id);
    if (mayControl(actor, charter.started_by.key_id))
      return { status, command: { tenant_id, session_id, by: actor } };
    throw new Problem('forbidden', 'Only the analyst who started this session, or a reviewer, may do this.');
  }
}

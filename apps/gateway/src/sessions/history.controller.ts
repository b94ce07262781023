import { Controller, Get, Param } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  may,
  type ModelTrace,
  type RuleFinding,
  type SearchRecord,
  type SessionEvent,
} from '@warrant/contracts';
import { Blobs, Database, readEvents, readSession } from '@warrant/store';
import { wholeList } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

/** How a session got where it is. */
@Controller('api/sessions/:id')
@Requires('read')
export class HistoryController {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Get('checkpoints')
  async checkpoints(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    const events = await this.events(tenant_id, id);
    return wholeList(
      events.flatMap((event) => {
        if (event.type !== 'checkpoint_saved') return [];
        const { seq, at, wave, confidence } = event;
        return { seq, at, wave, confidence };
      }),
    );
  }

  @Get('agents')
  async agents(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    const instances = new Map<string, object>();
    for (const event of await this.events(tenant_id, id)) {
      if (event.type !== 'subagent_spawned' && event.type !== 'subagent_complete') continue;
      const { type, session_id, seq, at, ...instance } = event;
      const times = type === 'subagent_spawned' ? { status: 'running', started_at: at } : { ended_at: at };
      instances.set(event.instance_id, { ...instances.get(event.instance_id), ...times, ...instance });
    }
    return wholeList([...instances.values()]);
  }

  /** Hypotheses are unjudged claims, some of which may be withheld, so only an admin sees those. */
  @Get('memory')
  async memory(@Who() { tenant_id, actor }: Caller, @Param('id') id: string) {
    const { session_id } = await readSession(this.database, tenant_id, id);
    const memory = await this.bus.request('memory.recall', { tenant_id, session_id });
    return may(actor.role, 'manage') ? memory : { ...memory, working: { ...memory.working, hypotheses: [] } };
  }

  /** Prompts and raw replies hold text that was withheld, so only an admin sees those. */
  @Get('trace')
  async trace(@Who() { tenant_id, actor }: Caller, @Param('id') id: string) {
    const attempts = (await this.events(tenant_id, id)).filter(
      (event) => event.type === 'execution_progress',
    );
    const items = attempts.map(async ({ step_id, at, ms, usage, outcome, trace }) => ({
      ...{ step_id, at, ms, usage, outcome },
      ...(may(actor.role, 'manage') && {
        ...(trace && (await this.modelCall(tenant_id, trace))),
        ...(outcome.kind === 'check_rules' &&
          outcome.findings && { findings: await this.blobs.get<RuleFinding[]>(tenant_id, outcome.findings) }),
        ...(outcome.kind === 'tool' && (await this.blobs.get<SearchRecord>(tenant_id, outcome.output))),
      }),
    }));
    return wholeList(await Promise.all(items));
  }

  private async modelCall(tenant_id: string, hash: string) {
    const { messages, instructions, ...call } = await this.blobs.get<ModelTrace>(tenant_id, hash);
    const found = await this.blobs.find(tenant_id, messages);
    return { ...call, messages: messages.map((message) => found.get(message) ?? null) };
  }

  private async events(tenant_id: string, id: string): Promise<SessionEvent[]> {
    const { session_id } = await readSession(this.database, tenant_id, id);
    const [events] = await this.database.batch(tenant_id, (sql) => [readEvents(sql, session_id)]);
    return events;
  }
}

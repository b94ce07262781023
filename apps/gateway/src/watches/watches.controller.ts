import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { FollowReport, mayControl, PageQuery, parseInput, Problem, WatchMission } from '@warrant/contracts';
import { Blobs, Database } from '@warrant/store';
import { readPage } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { readWatch, type WatchRow } from './rows.js';
import { watchDetail, watchViews } from './watch-views.js';
import { Watches } from './watches.js';

@Controller('api/watches')
@Requires('run')
export class WatchesController {
  constructor(
    private readonly watches: Watches,
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  @Post()
  async create(@Who() caller: Caller, @Body() body: unknown) {
    const follows = typeof body === 'object' && body !== null && 'session_id' in body;
    const watch_id = await (follows
      ? this.watches.follow(caller, parseInput(FollowReport, body))
      : this.watches.watch(caller, parseInput(WatchMission, body)));
    return this.get(caller, watch_id);
  }

  @Get()
  @Requires('read')
  async list(@Who() { tenant_id }: Caller, @Query() query: unknown) {
    const listing = { table: 'watches', id: 'watch_id' } as const;
    const page = await readPage<WatchRow>(this.database, tenant_id, listing, parseInput(PageQuery, query));
    return { ...page, items: await watchViews(this.database, this.blobs, tenant_id, page.items) };
  }

  @Get(':id')
  @Requires('read')
  async get(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    return watchDetail(this.database, this.blobs, await readWatch(this.database, tenant_id, id));
  }

  @Post(':id/pause')
  @HttpCode(200)
  async pause(@Who() caller: Caller, @Param('id') id: string) {
    await this.watches.pause(await this.control(caller, id), caller.actor);
    return this.get(caller, id);
  }

  @Post(':id/resume')
  @HttpCode(200)
  async resume(@Who() caller: Caller, @Param('id') id: string) {
    await this.watches.resume(await this.control(caller, id), caller.actor);
    return this.get(caller, id);
  }

  @Post(':id/run')
  @HttpCode(200)
  async run(@Who() caller: Caller, @Param('id') id: string) {
    await this.watches.runNow(await this.control(caller, id), caller.actor);
    return this.get(caller, id);
  }

  @Delete(':id')
  @HttpCode(204)
  async delete(@Who() caller: Caller, @Param('id') id: string) {
    await this.watches.delete(await this.control(caller, id), caller.actor);
  }

  private async control({ tenant_id, actor }: Caller, id: string): Promise<WatchRow> {
    const watch = await readWatch(this.database, tenant_id, id);
    if (mayControl(actor, watch.owner.key_id)) return watch;
    throw new Problem('forbidden', 'Only the analyst who owns this watch, or a reviewer, may do this.');
  }
}

import { Body, Controller, Delete, Get, HttpCode, Param, Post } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { CreateAgent, parseInput } from '@warrant/contracts';
import { listingOf, missions, specialists, workers } from '@warrant/missions';
import { Blobs, Database } from '@warrant/store';
import { wholeList } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { Agents } from './agents.js';
import { readWorkerStats } from './worker-stats.js';

@Controller('api')
@Requires('read')
export class CatalogueController {
  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
    private readonly database: Database,
    private readonly agents: Agents,
  ) {}

  @Get('missions')
  missions() {
    return wholeList(missions.map(listingOf));
  }

  @Get('model')
  model(@Who() { tenant_id }: Caller) {
    return this.bus.request('model.describe', { tenant_id });
  }

  @Get('agents')
  async listAgents(@Who() { tenant_id }: Caller) {
    const builtIn = specialists.map(({ cues, ...specialist }) => ({ ...specialist, own: false }));
    return wholeList([
      ...builtIn,
      ...(await this.agents.list(tenant_id)).map((specialist) => ({ ...specialist, own: true })),
    ]);
  }

  @Post('agents')
  @Requires('manage')
  createAgent(@Who() caller: Caller, @Body() body: unknown) {
    return this.agents.create(caller, parseInput(CreateAgent, body));
  }

  @Delete('agents/:id')
  @Requires('manage')
  @HttpCode(204)
  deleteAgent(@Who() caller: Caller, @Param('id') id: string) {
    return this.agents.delete(caller, id);
  }

  @Get('workers')
  async workers(@Who() { tenant_id }: Caller) {
    const stats = await readWorkerStats(this.database, tenant_id);
    return wholeList(
      workers.map(({ id, name, description, tier, tools }) => ({
        id,
        name,
        description,
        tier,
        tools,
        stats: stats.get(id) ?? null,
      })),
    );
  }

  @Get('tools')
  async tools(@Who() { tenant_id }: Caller) {
    return wholeList(await this.bus.request('tools.list', { tenant_id }));
  }

  @Post('tools/:id')
  @Requires('run')
  @HttpCode(200)
  async call(@Who() { tenant_id }: Caller, @Param('id') tool: string, @Body() body: unknown = {}) {
    const input = await this.blobs.wrap(tenant_id, body);
    return this.blobs.unwrap(tenant_id, await this.bus.request('tools.call', { tenant_id, tool, input }));
  }
}

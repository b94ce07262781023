import { Body, Controller, Get, HttpCode, Param, Post } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { missions, specialists, workers } from '@warrant/missions';
import { Blobs } from '@warrant/store';
import { wholeList } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

@Controller('api')
@Requires('read')
export class CatalogueController {
  constructor(
    private readonly bus: Bus,
    private readonly blobs: Blobs,
  ) {}

  @Get('missions')
  missions() {
    return wholeList(
      missions.map(({ id, name, purpose, example, specialist, tools, workers }) => {
        return {
          id,
          name,
          purpose,
          example,
          specialist,
          tools,
          workers: workers.map(({ worker }) => worker.id),
        };
      }),
    );
  }

  @Get('agents')
  agents() {
    return wholeList(specialists.map(({ id, name, description }) => ({ id, name, description })));
  }

  @Get('workers')
  workers() {
    return wholeList(workers.map(({ id, name, description, tier }) => ({ id, name, description, tier })));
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

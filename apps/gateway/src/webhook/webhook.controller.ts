import { Body, Controller, Delete, Get, HttpCode, Put } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { parseInput, SetWebhook } from '@warrant/contracts';
import { Database } from '@warrant/store';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

@Controller('api/webhook')
@Requires('manage')
export class WebhookController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  @Get()
  async get(@Who() { tenant_id }: Caller) {
    const [row] = await this.database.query<{ url: string }>(tenant_id, 'select url from webhooks');
    return { url: row?.url ?? null };
  }

  @Put()
  set(@Who() { tenant_id, actor }: Caller, @Body() body: unknown) {
    return this.bus.request('webhooks.set', { tenant_id, by: actor, ...parseInput(SetWebhook, body) });
  }

  @Delete()
  @HttpCode(204)
  async delete(@Who() { tenant_id, actor }: Caller) {
    await this.bus.request('webhooks.delete', { tenant_id, by: actor });
  }
}

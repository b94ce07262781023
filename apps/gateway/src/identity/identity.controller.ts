import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import { CreateKey, CreateTenant, PageQuery, parseInput, Settings, type Actor } from '@warrant/contracts';
import { audit, Database, readSettings } from '@warrant/store';
import { readPage } from '../http/page.js';
import { Requires, Who } from './access.js';
import { Keys, type Caller } from './keys.js';

@Controller('api')
export class IdentityController {
  constructor(
    private readonly keys: Keys,
    private readonly database: Database,
  ) {}

  @Post('tenants')
  @Requires('operator')
  createTenant(@Body() body: unknown) {
    return this.keys.createTenant(parseInput(CreateTenant, body));
  }

  @Post('keys')
  @Requires('manage')
  createKey(@Who() { tenant_id, actor }: Caller, @Body() body: unknown) {
    return this.keys.create(tenant_id, actor, parseInput(CreateKey, body));
  }

  @Get('keys')
  @Requires('manage')
  async listKeys(@Who() { tenant_id }: Caller, @Query() query: unknown) {
    const page = await readPage<Actor & { created_at: Date }>(
      this.database,
      tenant_id,
      { table: 'api_keys', id: 'key_id', condition: 'revoked_at is null' },
      parseInput(PageQuery, query),
    );
    return {
      ...page,
      items: page.items.map(({ key_id, name, role, created_at }) => ({ key_id, name, role, created_at })),
    };
  }

  @Delete('keys/:key_id')
  @Requires('manage')
  @HttpCode(204)
  revokeKey(@Who() caller: Caller, @Param('key_id') key_id: string) {
    return this.keys.revoke(caller, key_id);
  }

  @Get('settings')
  @Requires('read')
  settings(@Who() { tenant_id }: Caller) {
    return readSettings(this.database, tenant_id);
  }

  @Patch('settings')
  @Requires('manage')
  async changeSettings(@Who() { tenant_id, actor }: Caller, @Body() body: unknown) {
    const request = parseInput(Settings.partial(), body);
    const { approval_seconds = {}, ...changes } = request;
    // The log cannot be erased, so it counts the confidential terms and never holds them.
    const recorded = { ...request, confidential_terms: request.confidential_terms?.length };
    await this.database.batch(tenant_id, (sql) => [
      sql(
        `update tenants set settings = settings || $1::jsonb
         || jsonb_build_object('approval_seconds', coalesce(settings -> 'approval_seconds', '{}') || $2::jsonb)`,
        [changes, approval_seconds],
      ),
      audit(sql, 'settings.changed', actor, { changes: recorded }),
    ]);
    return readSettings(this.database, tenant_id);
  }
}

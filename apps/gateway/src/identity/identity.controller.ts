import { Body, Controller, Delete, Get, HttpCode, Param, Patch, Post, Query } from '@nestjs/common';
import {
  CreateKey,
  DEFAULT_SETTINGS,
  PageQuery,
  parseInput,
  Settings,
  type Actor,
  type KeyView,
  type Page,
} from '@warrant/contracts';
import { audit, Database, readSettings } from '@warrant/store';
import { readPage } from '../http/page.js';
import { Requires, Who } from './access.js';
import { Callers } from './callers.js';
import { Keys, type Caller } from './keys.js';
import { Tenants } from './tenants.js';

@Controller('api')
export class IdentityController {
  constructor(
    private readonly keys: Keys,
    private readonly tenants: Tenants,
    private readonly callers: Callers,
    private readonly database: Database,
  ) {}

  @Get('usage')
  @Requires('read')
  usage(@Who() { tenant_id }: Caller) {
    return this.tenants.usage(tenant_id);
  }

  @Post('keys')
  @Requires('manage')
  createKey(@Who() { tenant_id, actor }: Caller, @Body() body: unknown) {
    return this.keys.create(tenant_id, actor, parseInput(CreateKey, body));
  }

  @Get('keys')
  @Requires('manage')
  async listKeys(@Who() { tenant_id }: Caller, @Query() query: unknown): Promise<Page<KeyView>> {
    const page = await readPage<Actor & { hash: string | null; created_at: Date; expires_at: Date | null }>(
      this.database,
      tenant_id,
      { table: 'api_keys', id: 'key_id', condition: 'revoked_at is null' },
      parseInput(PageQuery, query),
    );
    return {
      ...page,
      items: page.items.map(({ key_id, name, role, hash, created_at, expires_at }) => ({
        key_id,
        name,
        role,
        kind: hash ? 'key' : 'person',
        created_at: created_at.toISOString(),
        expires_at: expires_at?.toISOString() ?? null,
      })),
    };
  }

  @Delete('keys/:key_id')
  @Requires('manage')
  @HttpCode(204)
  async revokeKey(@Who() caller: Caller, @Param('key_id') key_id: string) {
    await this.keys.revoke(caller, key_id);
    this.callers.changed();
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
    const { approval_seconds = {}, retention_days = {}, ...changes } = request;
    // The log cannot be erased, so it counts the confidential terms and never holds them.
    const recorded = { ...request, confidential_terms: request.confidential_terms?.length };
    await this.database.batch(tenant_id, (sql) => [
      sql(
        `update tenants set settings = settings || $1::jsonb
         || jsonb_build_object('approval_seconds', coalesce(settings -> 'approval_seconds', '{}') || $2::jsonb)
         || jsonb_build_object('retention_days', coalesce(settings -> 'retention_days', $4::jsonb) || $3::jsonb),
         tidy_at = case when $3 = '{}' then tidy_at else now() end`,
        [changes, approval_seconds, retention_days, DEFAULT_SETTINGS.retention_days],
      ),
      audit(sql, 'settings.changed', actor, { changes: recorded }),
    ]);
    return readSettings(this.database, tenant_id);
  }
}

import { Body, Controller, Get, Patch } from '@nestjs/common';
import { DEFAULT_SETTINGS, parseInput, Settings } from '@warrant/contracts';
import { audit, Database, readSettings } from '@warrant/store';
import { Requires, Who } from './access.js';
import type { Caller } from './keys.js';
import { Tenants } from './tenants.js';

/** A tenant as its own people see it. */
@Controller('api')
export class OwnTenantController {
  constructor(
    private readonly tenants: Tenants,
    private readonly database: Database,
  ) {}

  @Get('usage')
  @Requires('read')
  usage(@Who() { tenant_id }: Caller) {
    return this.tenants.usage(tenant_id);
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

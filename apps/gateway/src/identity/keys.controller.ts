import { Body, Controller, Delete, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { CreateKey, PageQuery, parseInput, type Actor, type KeyView, type Page } from '@warrant/contracts';
import { Database } from '@warrant/store';
import { readPage } from '../http/page.js';
import { Requires, Who } from './access.js';
import { Callers } from './callers.js';
import { Keys, type Caller } from './keys.js';

@Controller('api/keys')
@Requires('manage')
export class KeysController {
  constructor(
    private readonly keys: Keys,
    private readonly callers: Callers,
    private readonly database: Database,
  ) {}

  @Post()
  create(@Who() { tenant_id, actor }: Caller, @Body() body: unknown) {
    return this.keys.create(tenant_id, actor, parseInput(CreateKey, body));
  }

  @Get()
  async list(@Who() { tenant_id }: Caller, @Query() query: unknown): Promise<Page<KeyView>> {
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

  @Delete(':key_id')
  @HttpCode(204)
  async revoke(@Who() caller: Caller, @Param('key_id') key_id: string) {
    await this.keys.revoke(caller, key_id);
    this.callers.changed();
  }
}

import { Body, Controller, Delete, Get, Header, HttpCode, Put, Query } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import {
  AuditQuery,
  parseInput,
  SetWebhook,
  type AuditEntry,
  type AuditItem,
  type Page,
} from '@warrant/contracts';
import { Database, sha256 } from '@warrant/store';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { Signer } from './signer.js';

type AuditRow = Pick<AuditItem, 'seq' | 'entry' | 'previous_hash' | 'hash'>;

const COLUMNS = 'seq, entry, previous_hash, hash';

@Controller('api')
@Requires('manage')
export class RecordController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
    private readonly signer: Signer,
  ) {}

  /** Oldest first, as the chain is read. */
  @Get('audit')
  async audit(@Who() { tenant_id }: Caller, @Query() query: unknown): Promise<Page<AuditItem>> {
    const { cursor, limit } = parseInput(AuditQuery, query);
    const rows = await this.after(tenant_id, cursor, limit + 1);
    const items = rows.slice(0, limit).map((row) => ({ ...(JSON.parse(row.entry) as AuditEntry), ...row }));
    return { items, next_cursor: rows.length > limit ? String(items.at(-1)?.seq) : null };
  }

  /** Cutting off the newest entries leaves a sound chain, so compare `head` with one that was kept elsewhere. */
  @Get('audit/verification')
  async verification(@Who() { tenant_id }: Caller) {
    let [entries, head] = [0, ''];
    for (
      let rows = await this.after(tenant_id, 0, 1_000);
      rows.length > 0;
      rows = await this.after(tenant_id, entries, 1_000)
    ) {
      for (const { seq, entry, hash } of rows) {
        if (seq !== entries + 1 || hash !== sha256(head + entry))
          return { intact: false, broken_at: entries + 1 };
        [entries, head] = [seq, hash];
      }
    }
    return { intact: true, entries, head };
  }

  @Get('signing-key')
  @Requires('anyone')
  @Header('content-type', 'application/x-pem-file')
  signingKey() {
    return this.signer.publicKey();
  }

  @Get('webhook')
  async webhook(@Who() { tenant_id }: Caller) {
    const [row] = await this.database.query<{ url: string }>(tenant_id, 'select url from webhooks');
    return { url: row?.url ?? null };
  }

  @Put('webhook')
  setWebhook(@Who() { tenant_id, actor }: Caller, @Body() body: unknown) {
    return this.bus.request('webhooks.set', { tenant_id, by: actor, ...parseInput(SetWebhook, body) });
  }

  @Delete('webhook')
  @HttpCode(204)
  async deleteWebhook(@Who() { tenant_id, actor }: Caller) {
    await this.bus.request('webhooks.delete', { tenant_id, by: actor });
  }

  private after(tenant_id: string, seq: number, limit: number): Promise<AuditRow[]> {
    return this.database.query(
      tenant_id,
      `select ${COLUMNS} from audit where seq > $1 order by seq limit $2`,
      [seq, limit],
    );
  }
}

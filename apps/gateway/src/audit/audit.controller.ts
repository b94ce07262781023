import { Controller, Get, Query } from '@nestjs/common';
import { AuditQuery, parseInput, type AuditEntry, type AuditItem, type Page } from '@warrant/contracts';
import { Database, sha256 } from '@warrant/store';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

type AuditRow = Pick<AuditItem, 'seq' | 'entry' | 'previous_hash' | 'hash'>;

const COLUMNS = 'seq, entry, previous_hash, hash';

@Controller('api/audit')
@Requires('manage')
export class AuditController {
  constructor(private readonly database: Database) {}

  /** Oldest first, as the chain is read. */
  @Get()
  async list(@Who() { tenant_id }: Caller, @Query() query: unknown): Promise<Page<AuditItem>> {
    const { cursor, limit } = parseInput(AuditQuery, query);
    const rows = await this.after(tenant_id, cursor, limit + 1);
    const items = rows.slice(0, limit).map((row) => ({ ...(JSON.parse(row.entry) as AuditEntry), ...row }));
    return { items, next_cursor: rows.length > limit ? String(items.at(-1)?.seq) : null };
  }

  /** Cutting off the newest entries leaves a sound chain, so compare `head` with one that was kept elsewhere. */
  @Get('verification')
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

  private after(tenant_id: string, seq: number, limit: number): Promise<AuditRow[]> {
    return this.database.query(
      tenant_id,
      `select ${COLUMNS} from audit where seq > $1 order by seq limit $2`,
      [seq, limit],
    );
  }
}

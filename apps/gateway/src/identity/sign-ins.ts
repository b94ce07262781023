import { Injectable } from '@nestjs/common';
import type { Role } from '@warrant/contracts';
import { audit, Database, isUuid, sha256 } from '@warrant/store';
import { Keys, newSecret, type Caller } from './keys.js';
import { IdentitySettings } from './settings.js';

const TICKET_MS = 600_000;

interface SignInRow {
  key_id: string;
  role: Role;
  expires_at: Date;
}

/** Stand-ins for a key: the cookie that a browser holds, and the ticket that is traded for one. Each begins with its tenant's id. */
@Injectable()
export class SignIns {
  constructor(
    private readonly database: Database,
    private readonly keys: Keys,
    private readonly settings: IdentitySettings,
  ) {}

  open(caller: Caller) {
    return this.insert('cookie', caller, this.settings.signInMs);
  }

  async ticket(caller: Caller): Promise<string> {
    return (await this.insert('ticket', caller, TICKET_MS)).secret;
  }

  async identify(secret: string): Promise<Caller | undefined> {
    const row = await this.find(
      secret,
      `select * from sign_ins where hash = $1 and kind = 'cookie' and expires_at > now()`,
    );
    const holder = row && (await this.keys.holder(row.tenant_id, row.key_id));
    return holder && { ...holder, actor: { ...holder.actor, role: row.role }, expires_at: row.expires_at };
  }

  async redeem(ticket: string): Promise<Caller | undefined> {
    const row = await this.find(
      ticket,
      `delete from sign_ins where hash = $1 and kind = 'ticket' and expires_at > now() returning *`,
    );
    return row && this.keys.holder(row.tenant_id, row.key_id);
  }

  /** Says whether there was anything to end. */
  async end(secret: string): Promise<boolean> {
    return (await this.find(secret, 'delete from sign_ins where hash = $1 returning *')) !== undefined;
  }

  private async insert(
    kind: 'cookie' | 'ticket',
    { tenant_id, actor, expires_at: latest }: Caller,
    lifeMs: number,
  ) {
    const secret = newSecret(tenant_id);
    const expires_at = new Date(Math.min(Date.now() + lifeMs, latest?.getTime() ?? Infinity));
    await this.database.batch(tenant_id, (sql) => [
      sql('delete from sign_ins where expires_at <= now()'),
      sql('insert into sign_ins (hash, kind, key_id, role, expires_at) values ($1, $2, $3, $4, $5)', [
        sha256(secret),
        kind,
        actor.key_id,
        actor.role,
        expires_at,
      ]),
      ...(kind === 'cookie' ? [audit(sql, 'key.signed_in', actor)] : []),
    ]);
    return { secret, expires_at };
  }

  private async find(secret: string, statement: string) {
    const [tenant_id = ''] = secret.split('_', 1);
    if (!isUuid(tenant_id)) return undefined;
    const [row] = await this.database.query<SignInRow & { tenant_id: string }>(tenant_id, statement, [
      sha256(secret),
    ]);
    return row;
  }
}

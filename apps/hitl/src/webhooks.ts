import { createHmac, randomBytes } from 'node:crypto';
import { Injectable, type OnApplicationBootstrap } from '@nestjs/common';
import type { MessageTo } from '@warrant/bus';
import { Problem } from '@warrant/contracts';
import { Config, Log, Repeating } from '@warrant/platform';
import { audit, Database } from '@warrant/store';

const MOST_AT_ONCE = 50;
const MAX_ATTEMPTS = 8;
const TIMEOUT_MS = 10_000;
const SECRET_PREFIX = 'whsec_';

interface Due {
  tenant_id: string;
  notification_id: string;
}

/** Tells a team that something waits, in the Standard Webhooks form. A message holds ids, and no content. */
@Injectable()
export class Webhooks implements OnApplicationBootstrap {
  constructor(
    private readonly database: Database,
    private readonly config: Config,
    private readonly repeating: Repeating,
    private readonly log: Log,
  ) {}

  onApplicationBootstrap(): void {
    this.repeating.every('Notifying', 1_000, () => this.sendDue());
  }

  /** The secret is returned this once. */
  async set({ tenant_id, by, url }: MessageTo<'webhooks.set'>) {
    if (!this.isAllowed(url)) {
      throw new Problem(
        'invalid_input',
        'url: the operator has not allowed this address (WARRANT_WEBHOOK_ORIGINS)',
      );
    }
    const secret = SECRET_PREFIX + randomBytes(32).toString('base64');
    await this.database.batch(tenant_id, (sql) => [
      sql(
        'insert into webhooks (url, secret) values ($1, $2) on conflict (tenant_id) do update set url = $1, secret = $2',
        [new URL(url).href, secret],
      ),
      // The path of a chat service's webhook is itself a secret.
      audit(sql, 'webhook.set', by, { origin: new URL(url).origin }),
    ]);
    return { url, secret };
  }

  async delete({ tenant_id, by }: MessageTo<'webhooks.delete'>): Promise<void> {
    await this.database.batch(tenant_id, (sql) => [
      sql('delete from webhooks'),
      audit(sql, 'webhook.deleted', by),
    ]);
  }

  private isAllowed(url: string): boolean {
    const { origin, username, password } = new URL(url);
    return this.config.values.WARRANT_WEBHOOK_ORIGINS.includes(origin) && !username && !password;
  }

  private async sendDue(): Promise<void> {
    for (let due: Due[] | undefined; !due || due.length === MOST_AT_ONCE;) {
      due = await this.database.query<Due>(null, 'select * from claim_due_notifications($1)', [MOST_AT_ONCE]);
      await Promise.all(due.map((one) => this.send(one)));
    }
  }

  private async send({ tenant_id, notification_id }: Due): Promise<void> {
    const [row] = await this.database.query<{ url: string; secret: string; body: string; attempts: number }>(
      tenant_id,
      'select url, secret, body::text, attempts from notifications, webhooks where notification_id = $1',
      [notification_id],
    );
    if (row && this.isAllowed(row.url)) {
      const failure = await post(notification_id, row);
      if (failure)
        this.log.failure('A webhook was not delivered', new Problem('unavailable', failure), {
          tenant_id,
          attempts: row.attempts,
        });
      if (failure && row.attempts < MAX_ATTEMPTS) return;
    }
    await this.database.query(tenant_id, 'delete from notifications where notification_id = $1', [
      notification_id,
    ]);
  }
}

/** Says why it failed, if it did. A redirect is a failure: it leads to an address that nobody allowed. */
async function post(
  id: string,
  { url, secret, body }: { url: string; secret: string; body: string },
): Promise<string | undefined> {
  const timestamp = String(Math.floor(Date.now() / 1000));
  const key = Buffer.from(secret.slice(SECRET_PREFIX.length), 'base64');
  const signature = createHmac('sha256', key).update(`${id}.${timestamp}.${body}`).digest('base64');
  const headers = {
    'content-type': 'application/json',
    'webhook-id': id,
    'webhook-timestamp': timestamp,
    'webhook-signature': `v1,${signature}`,
  };
  try {
    const response = await fetch(url, {
      method: 'POST',
      headers,
      body,
      redirect: 'manual',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? undefined : `It answered ${response.status}.`;
  } catch {
    return 'It could not be reached.';
  }
}

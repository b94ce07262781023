import { createPrivateKey, createPublicKey, generateKeyPairSync, type KeyObject } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { Database } from '@warrant/store';

/** The installation's signing key: the operator's if one is set, and otherwise one that all replicas share through the database. */
@Injectable()
export class Signer {
  private known?: KeyObject;

  constructor(
    private readonly database: Database,
    { values: { WARRANT_SIGNING_KEY: configured } }: Config,
  ) {
    this.known = configured === undefined ? undefined : parseKey(configured);
  }

  async privateKey(): Promise<KeyObject> {
    if (this.known) return this.known;
    const fresh = generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });
    const [, [row]] = await this.database.batch(null, (sql) => [
      sql(`insert into installation values ('signing_key', $1) on conflict do nothing`, [fresh]),
      sql<{ value: string }>(`select value from installation where name = 'signing_key'`),
    ]);
    return (this.known = parseKey(row?.value ?? ''));
  }

  async publicKey(): Promise<string> {
    return createPublicKey(await this.privateKey())
      .export({ type: 'spki', format: 'pem' })
      .toString();
  }
}

function parseKey(pem: string): KeyObject {
  try {
    const key = createPrivateKey(pem);
    if (key.asymmetricKeyType === 'ed25519') return key;
  } catch {
    // The message below says more than OpenSSL's would.
  }
  throw new Problem(
    'wrong_setting',
    'WARRANT_SIGNING_KEY must be an Ed25519 private key in PEM form, as from: openssl genpkey -algorithm ed25519',
  );
}

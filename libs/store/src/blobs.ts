import { randomUUID } from 'node:crypto';
import { Problem, type Hash, type Parcel } from '@warrant/contracts';
import { BlobCache } from './blob-cache.js';
import type { Database, Sql } from './database.js';
import { Gatherer } from './gatherer.js';
import { pack, serialise, unpack, type Packed } from './pack.js';

const PART_BYTES = 512 * 1024;
const LARGEST_INLINE_PARCEL = 128 * 1024;

/** Writers share it, and the collector takes it alone. There is one for each tenant. */
export const BLOB_LOCK = `hashtext('blobs'), hashtext(current_setting('warrant.tenant'))`;

/**
 * Stores blobs, and holds them against the collector until something names them. `holder` is the session or document
 * that they are for: erasing it lets go of them at once, where a hold that is nobody's has to lapse.
 */
export const insertBlobs = (sql: Sql, blobs: Packed[], holder?: string): Promise<unknown> =>
  insertHeld(sql, [{ holder, hashes: blobs.map(({ hash }) => hash), blobs }]);

/** `blobs` may leave out those of `hashes` that are thought to be stored already. */
interface Deposit {
  holder?: string;
  hashes: Hash[];
  blobs: Packed[];
}

function insertHeld(sql: Sql, deposits: Deposit[]): Promise<unknown> {
  const blobs = deposits.flatMap((deposit) => deposit.blobs);
  return Promise.all([
    sql(
      `insert into blob_holds (holder, hashes) select holder, string_to_array(hashes, ',')
       from pg_advisory_xact_lock_shared(${BLOB_LOCK}), unnest($1::uuid[], $2::text[]) as hold (holder, hashes)`,
      [deposits.map(({ holder }) => holder), deposits.map(({ hashes }) => hashes.join())],
    ),
    sql(
      // In hash order, so that two writers of the same blobs cannot deadlock.
      `insert into blobs (hash, deflated, mentions)
       select hash, substring($2::bytea from upto::int - size + 1 for size), string_to_array(nullif(mentions, ''), ',')
       from (select hash, size, mentions, sum(size) over (order by position) as upto
             from unnest($1::text[], $3::int[], $4::text[]) with ordinality as blob (hash, size, mentions, position)) as cut
       order by hash on conflict do nothing`,
      [
        blobs.map(({ hash }) => hash),
        Buffer.concat(blobs.map(({ deflated }) => deflated)),
        blobs.map(({ deflated }) => deflated.length),
        blobs.map(({ mentions }) => mentions.join()),
      ],
    ),
  ]);
}

type Added = [Hash, { json: string; value: unknown }];

/** Content by its hash, once for each tenant. Values are shared through a cache: never change one. */
export class Blobs {
  private readonly cache = new BlobCache();
  private readonly storing = new Map<string, Promise<unknown>>();
  private readonly loading = new Map<string, Promise<Map<Hash, unknown>>>();
  private readonly deposits = new Gatherer(async (tenant_id, deposits: Deposit[]) => {
    const absent = await this.deposit(tenant_id, deposits);
    return deposits.map(() => absent);
  });

  constructor(private readonly database: Database) {}

  /** Collects blobs, whose hashes are known at once, to be stored in one transaction. */
  batch(tenant_id: string, session_id?: string): BlobBatch {
    const added = new Map<Hash, { json: string; value: unknown }>();
    return {
      add(value) {
        const { json, hash } = serialise(value);
        added.set(hash, { json, value });
        return hash;
      },
      store: async () => {
        // A wave's workers all keep the same evidence. The first stores it, and the others only wait for that.
        const scope = tenant_id + (session_id ?? randomUUID());
        const underWay = [...added.keys()].flatMap((hash) => this.storing.get(scope + hash) ?? []);
        const fresh = [...added].filter(
          ([hash]) => this.cache.get(tenant_id + hash)?.heldBy !== scope && !this.storing.has(scope + hash),
        );
        await Promise.all([...underWay, fresh.length > 0 && this.store(tenant_id, session_id, scope, fresh)]);
      },
    };
  }

  async put(tenant_id: string, value: unknown, session_id?: string): Promise<Hash> {
    const batch = this.batch(tenant_id, session_id);
    const hash = batch.add(value);
    await batch.store();
    return hash;
  }

  async get<Value>(tenant_id: string, hash: Hash): Promise<Value> {
    const value = (await this.find<Value>(tenant_id, [hash])).get(hash);
    if (value === undefined) throw erased();
    return value;
  }

  /** Leaves out what has been erased. Workers of one wave ask for the same sources together, and share one read. */
  async find<Value>(tenant_id: string, hashes: Hash[]): Promise<Map<Hash, Value>> {
    const found = new Map<Hash, unknown>();
    const missing: Hash[] = [];
    for (const hash of hashes) {
      const cached = this.cache.get(tenant_id + hash);
      if (cached) found.set(hash, cached.value);
      else missing.push(hash);
    }
    if (missing.length > 0) {
      const key = tenant_id + missing.join();
      const load =
        this.loading.get(key) ?? this.load(tenant_id, missing).finally(() => this.loading.delete(key));
      this.loading.set(key, load);
      for (const [hash, value] of await load) found.set(hash, value);
    }
    return found as Map<Hash, Value>;
  }

  /** A file goes in parts, each in a short transaction, so that it holds nothing else up. */
  async putFile(tenant_id: string, bytes: Uint8Array, holder?: string): Promise<Hash[]> {
    const parts: Hash[] = [];
    for (let start = 0; start < bytes.length; start += PART_BYTES) {
      const part = pack(bytes.subarray(start, start + PART_BYTES));
      await this.database.batch(tenant_id, (sql) => [insertBlobs(sql, [part], holder)]);
      parts.push(part.hash);
    }
    return parts;
  }

  async getFile(tenant_id: string, parts: Hash[]): Promise<Buffer> {
    const chunks: Buffer[] = [];
    for (const part of parts) {
      const [row] = await this.read(tenant_id, [part]);
      if (!row) throw erased();
      chunks.push(unpack(row));
    }
    return Buffer.concat(chunks);
  }

  /** A value too large for a message waits in a blob of its own, until it is unwrapped. */
  async wrap<Value>(tenant_id: string, value: Value): Promise<Parcel<Value>> {
    const json = JSON.stringify({ value, unique: randomUUID() });
    if (json.length <= LARGEST_INLINE_PARCEL) return { value };
    const packed = pack(json);
    await this.database.batch(tenant_id, (sql) => [insertBlobs(sql, [packed])]);
    return { blob: packed.hash };
  }

  async unwrap<Value>(tenant_id: string, parcel: Parcel<Value>): Promise<Value> {
    if (!('blob' in parcel)) return parcel.value;
    const take = 'delete from blobs where hash = $1 returning deflated';
    const [row] = await this.database.query<Packed>(tenant_id, take, [parcel.blob]);
    if (!row) throw erased();
    return (JSON.parse(unpack(row).toString()) as { value: Value }).value;
  }

  private async store(
    tenant_id: string,
    session_id: string | undefined,
    scope: string,
    blobs: Added[],
  ): Promise<void> {
    const stored = this.insert(tenant_id, session_id, blobs);
    for (const [hash] of blobs) this.storing.set(scope + hash, stored);
    try {
      await stored;
      for (const [hash, { json, value }] of blobs)
        this.cache.set(tenant_id + hash, { value, heldBy: scope }, json.length);
    } finally {
      for (const [hash] of blobs) this.storing.delete(scope + hash);
    }
  }

  /** What is cached is not sent again, unless it turns out to have been erased since. */
  private async insert(tenant_id: string, session_id: string | undefined, blobs: Added[]): Promise<void> {
    const packed = (some: Added[]) => some.map(([hash, { json }]) => pack(json, hash));
    const hashes = blobs.map(([hash]) => hash);
    const unseen = packed(blobs.filter(([hash]) => !this.cache.get(tenant_id + hash)));
    const absent = await this.deposits.add(tenant_id, { holder: session_id, hashes, blobs: unseen });
    const again = packed(blobs.filter(([hash]) => absent.has(hash)));
    if (again.length > 0)
      await this.database.batch(tenant_id, (sql) => [insertBlobs(sql, again, session_id)]);
  }

  /** Resolves with the hashes that were held but are not there. */
  private async deposit(tenant_id: string, deposits: Deposit[]): Promise<Set<Hash>> {
    const sent = new Set(deposits.flatMap(({ blobs }) => blobs.map(({ hash }) => hash)));
    const assumed = deposits.flatMap(({ hashes }) => hashes.filter((hash) => !sent.has(hash)));
    const [, absent] = await this.database.batch(tenant_id, (sql) => [
      insertHeld(sql, deposits),
      assumed.length > 0
        ? sql<{ hash: Hash }>(
            'select unnest($1::text[]) as hash except select hash from blobs where hash = any ($1)',
            [assumed],
          )
        : Promise.resolve([]),
    ]);
    return new Set(absent.map(({ hash }) => hash));
  }

  private async load(tenant_id: string, hashes: Hash[]): Promise<Map<Hash, unknown>> {
    const values = new Map<Hash, unknown>();
    for (const { hash, ...row } of await this.read(tenant_id, hashes)) {
      const json = unpack(row).toString();
      const value: unknown = JSON.parse(json);
      this.cache.set(tenant_id + hash, { value }, json.length);
      values.set(hash, value);
    }
    return values;
  }

  private read(tenant_id: string, hashes: Hash[]): Promise<Omit<Packed, 'mentions'>[]> {
    return this.database.query(tenant_id, 'select hash, deflated from blobs where hash = any ($1)', [hashes]);
  }
}

export interface BlobBatch {
  add(value: unknown): Hash;
  store(): Promise<void>;
}

const erased = () => new Problem('not_found', 'This content has been erased.');

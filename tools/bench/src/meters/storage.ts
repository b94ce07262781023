export type Query = <Row extends object>(text: string) => Promise<Row[]>;

export interface Storage {
  /** Postgres gives a transaction an id only when it first writes. */
  transactionIds: number;
  /** With indexes and TOAST. */
  bytesByTable: Record<string, number>;
}

export async function readStorage(query: Query): Promise<Storage> {
  const [server] = await query<{ next_id: string; durable: boolean }>(
    `select pg_snapshot_xmax(pg_current_snapshot())::text as next_id,
            current_setting('fsync') = 'on' and current_setting('synchronous_commit') = 'on' as durable`,
  );
  if (!server?.durable) throw new Error('Postgres must run with fsync and synchronous_commit on.');
  const tables = await query<{ name: string; bytes: string }>(
    'select relname as name, pg_total_relation_size(relid) as bytes from pg_stat_user_tables order by name',
  );
  return {
    transactionIds: Number(server.next_id),
    bytesByTable: Object.fromEntries(tables.map(({ name, bytes }) => [name, Number(bytes)])),
  };
}

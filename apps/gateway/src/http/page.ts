import { Problem, type Page, type PageQuery } from '@warrant/contracts';
import { isUuid, type Database } from '@warrant/store';

interface Listing<Row> {
  table: string;
  id: keyof Row & string;
  /** Columns that must equal a value. An undefined value is no filter. */
  filters?: Record<string, unknown>;
  condition?: string;
}

/** Newest first. The cursor is a position, so a page costs the same however deep it is. */
export async function readPage<Row extends { created_at: Date }>(
  database: Database,
  tenant_id: string,
  { table, id, filters = {}, condition = 'true' }: Listing<Row>,
  { limit, cursor }: PageQuery,
): Promise<Page<Row>> {
  const values: unknown[] = [limit + 1];
  const parameter = (value: unknown) => `$${values.push(value)}`;
  const conditions = Object.entries(filters).flatMap(([column, value]) =>
    value === undefined ? [] : [`${column} = ${parameter(value)}`],
  );
  if (cursor) conditions.push(`(created_at, ${id}) < (${positionOf(cursor, id).map(parameter).join()})`);

  const rows = await database.query<Row>(
    tenant_id,
    `select * from ${table} where ${[condition, ...conditions].join(' and ')}
     order by created_at desc, ${id} desc limit $1`,
    values,
  );
  const last = rows.length > limit ? rows[limit - 1] : undefined;
  return {
    items: rows.slice(0, limit),
    next_cursor: last ? `${last.created_at.getTime()}_${String(last[id])}` : null,
  };
}

function positionOf(cursor: string, column: string): [Date, string] {
  const [, time, id = ''] = /^(\d{1,13})_([\w-]+)$/.exec(cursor) ?? [];
  if (!isUuid(column === 'checkpoint_id' ? id.slice(0, 36) : id)) {
    throw new Problem('invalid_input', 'cursor: must be a next_cursor from this list');
  }
  return [new Date(Number(time)), id];
}

export const wholeList = <Item>(items: Item[]): Page<Item> => ({ items, next_cursor: null });

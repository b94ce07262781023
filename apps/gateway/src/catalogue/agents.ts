import { Injectable } from '@nestjs/common';
import { Problem, type CreateAgent, type Specialist } from '@warrant/contracts';
import { specialists } from '@warrant/missions';
import { audit, Database, sha256, storable } from '@warrant/store';
import type { Caller } from '../identity/keys.js';

/** L1 is shown all of them whenever it routes. */
const MOST_AGENTS = 50;

/** A tenant's own L3 specialists. A session keeps a copy, so deleting one disturbs nothing that runs. */
@Injectable()
export class Agents {
  constructor(private readonly database: Database) {}

  async list(tenant_id: string): Promise<Specialist[]> {
    const rows = await this.database.query<{ specialist: Specialist }>(
      tenant_id,
      'select specialist from agents order by id',
    );
    return rows.map(({ specialist }) => specialist);
  }

  async create(
    { tenant_id, actor }: Caller,
    { name, description = name, instructions }: CreateAgent,
  ): Promise<Specialist> {
    const id =
      name
        .normalize('NFKD')
        .toLowerCase()
        .match(/[a-z0-9]+/g)
        ?.join('_') ?? `agent_${sha256(name).slice(0, 8)}`;
    const specialist = { id, name, description, instructions };
    const own = await this.list(tenant_id);
    if (own.length >= MOST_AGENTS)
      throw new Problem('invalid_input', `A tenant may have at most ${MOST_AGENTS} specialists of its own.`);
    await this.database.transaction(tenant_id, async (sql) => {
      const insert =
        'insert into agents (id, specialist) values ($1, $2) on conflict do nothing returning id';
      const isBuiltIn = specialists.some((builtIn) => builtIn.id === id);
      const made = isBuiltIn ? [] : await sql(insert, [id, JSON.stringify(specialist, storable)]);
      if (made.length === 0)
        throw new Problem('conflict', `There is already a specialist with the id ${id}.`);
      await audit(sql, 'agent.created', actor, { agent_id: id, sha256: sha256(instructions) });
    });
    return specialist;
  }

  async delete({ tenant_id, actor }: Caller, id: string): Promise<void> {
    await this.database.transaction(tenant_id, async (sql) => {
      const gone = await sql('delete from agents where id = $1 returning id', [storable('', id)]);
      if (gone.length === 0)
        throw new Problem('not_found', 'This tenant has no specialist of its own with that id.');
      await audit(sql, 'agent.deleted', actor, { agent_id: id });
    });
  }
}

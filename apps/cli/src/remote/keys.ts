import type { Command } from 'commander';
import type { Role } from '@warrant/contracts';
import { tell } from '../run/terminal.js';
import { minute } from './layout.js';
import { Subject } from './subject.js';

export function addKeyCommands(program: Command): void {
  const keys = new Subject(program, 'key', 'keys', {
    summary: "Manage a tenant's API keys, as its admin.",
    examples: ['key create "Safety desk" --role analyst', 'key list'],
  });

  keys.addList(
    { summary: 'List the keys.', examples: ['key list'] },
    (client, paging) => client.keys(paging),
    {
      id: ({ key_id }) => key_id,
      role: ({ role }) => role,
      kind: ({ kind }) => kind,
      expires: ({ expires_at }) => minute(expires_at) ?? 'never',
      name: ({ name }) => name,
    },
  );

  keys
    .add<{ role: Role; expires?: string }>(
      'create <name>',
      {
        summary: 'Make a key, and print it.',
        examples: ['key create "Safety desk" --role analyst --expires 2030-01-31T00:00:00Z'],
      },
      async ({ client, args: [name = ''], options: { role, expires } }) => {
        const data = await (await client()).createKey({ name, role, expires_at: expires });
        tell('Keep this key. It is shown only once.');
        return { data, text: data.api_key };
      },
    )
    .requiredOption('-r, --role <role>', 'viewer, analyst, reviewer, clinician or admin')
    .option('--expires <time>', 'when it stops working (default: never)');

  keys.addRemoval('revoke', 'Revoke a key, and end its sign-ins and streams.', (client, id) =>
    client.revokeKey(id),
  );
}

import { Alert, Anchor, Button, Group, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { AuditItem } from '@warrant/contracts';
import { Link } from 'wouter';
import { client, useList } from '../api.js';
import { RowText } from '../parts/page.js';
import { Empty, Failure, PagedList } from '../parts/states.js';
import { counted, dotted, nameOf, when } from '../parts/words.js';

export function Audit() {
  const entries = useList(
    ['audit'],
    (paging) => client.audit({ ...paging, limit: 200 }),
    () => false,
  );
  const { data: chain, ...verify } = useMutation({ mutationFn: () => client.verifyAudit() });
  return (
    <Stack>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          Oldest first. Each entry is chained to the one before, and holds no content.
        </Text>
        <Button variant="default" loading={verify.isPending} onClick={() => verify.mutate()}>
          Verify the chain
        </Button>
      </Group>
      <Failure error={verify.error} />
      {chain && (
        <Alert color={chain.intact ? 'brand' : 'red'} className="raw">
          {chain.intact
            ? `The chain of ${counted(chain.entries, 'entry', 'entries')} is intact. Keep its head somewhere else: ${chain.head}`
            : `The chain is broken at entry ${chain.broken_at}.`}
        </Alert>
      )}
      <PagedList query={entries} empty={<Empty title="Nothing is recorded yet" />}>
        {(entry) => <Entry key={entry.seq} entry={entry} />}
      </PagedList>
    </Stack>
  );
}

function Entry({ entry: { seq, at, action, actor, session_id, ...rest } }: { entry: AuditItem }) {
  const facts = Object.entries(rest).flatMap(([name, value]) =>
    /^entry$|hash$|sha256$|_id$/.test(name) || !value
      ? []
      : `${name.replaceAll('_', ' ')}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  return (
    <li className="row">
      <RowText title={`${seq}. ${nameOf(action)}`}>
        {dotted(when(at), actor ? `by ${actor.name}` : 'by Warrant', ...facts)}
      </RowText>
      {typeof session_id === 'string' && (
        <Anchor component={Link} href={`/sessions/${session_id}`} size="sm">
          Session
        </Anchor>
      )}
    </li>
  );
}

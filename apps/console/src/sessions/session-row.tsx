import { Badge } from '@mantine/core';
import type { SessionView } from '@warrant/contracts';
import { Link } from 'wouter';
import { useMissions } from '../api.js';
import { RowText } from '../parts/page.js';
import { Status } from '../parts/status.js';
import { dotted, nameOf, when } from '../parts/words.js';

/** Its mission, who started it and when. */
export function useByline({ mission, started_by, created_at }: SessionView): string {
  const listed = useMissions().data?.find(({ id }) => id === mission);
  return dotted(listed?.name ?? (mission && nameOf(mission)), started_by.name, when(created_at));
}

export const SessionRow = ({ session }: { session: SessionView }) => (
  <li>
    <Link href={`/sessions/${session.session_id}`} className="row">
      <RowText title={session.goal}>{useByline(session)}</RowText>
      {session.freshness?.stale && <Badge color="yellow">Out of date</Badge>}
      <Status of={session.status} />
    </Link>
  </li>
);

import { Stack, Title } from '@mantine/core';
import type { ApprovalView, SessionView } from '@warrant/contracts';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { client, useList, usePendingApprovals, useSessionView } from '../api.js';
import { Deadline } from '../parts/clock.js';
import { Page, RowText } from '../parts/page.js';
import { Empty, PagedList } from '../parts/states.js';
import { CHECKPOINTS, dotted, when } from '../parts/words.js';
import { Reopen } from './reopen.js';

export default function InboxPage() {
  const pending = usePendingApprovals();
  const paused = useList(['sessions', 'paused'], (paging) =>
    client.sessions({ ...paging, status: 'paused' }),
  );
  return (
    <Page title="Approvals" about="A deadline never approves. It pauses the session, with its work kept.">
      <PagedList
        query={pending}
        order={(one, other) => one.expires_at.localeCompare(other.expires_at)}
        empty={
          <Empty
            title="Nothing waits for a decision"
            hint="Plans and draft reports appear here as they become ready."
          />
        }
      >
        {(approval) => <Request key={approval.checkpoint_id} {...approval} />}
      </PagedList>
      {Boolean(paused.data?.length) && (
        <Stack gap="xs">
          <Title order={2} size="h3">
            Timed out
          </Title>
          <PagedList query={paused}>
            {(session) => <TimedOut key={session.session_id} session={session} />}
          </PagedList>
        </Stack>
      )}
    </Page>
  );
}

function Request({ session_id, checkpoint_type, expires_at }: ApprovalView) {
  const session = useSessionView(session_id).data;
  return (
    <li>
      <Link href={`/sessions/${session_id}`} className="row">
        <RowText title={session?.goal ?? '…'}>
          {dotted(CHECKPOINTS[checkpoint_type], session?.started_by.name)}
        </RowText>
        <Deadline at={expires_at} />
      </Link>
    </li>
  );
}

const TimedOut = ({ session }: { session: SessionView }) => (
  <li className="row">
    <RowText title={session.goal}>
      {dotted(session.started_by.name, `paused on ${when(session.updated_at)}`)}
    </RowText>
    <Reopen session={session} onReopened={() => navigate(`/sessions/${session.session_id}`)} />
  </li>
);

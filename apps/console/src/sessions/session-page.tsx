import { Alert, Group, Stack } from '@mantine/core';
import type { SessionState } from '@warrant/client';
import type { SessionView } from '@warrant/contracts';
import { CircleAlert, CirclePause, WifiOff } from 'lucide-react';
import { useMemo } from 'react';
import { useSessionView } from '../api.js';
import { Reopen } from '../approvals/reopen.js';
import { lazy } from '../parts/lazy.js';
import { PageTabs } from '../parts/page-tabs.js';
import { Page } from '../parts/page.js';
import { Failure, Loaded, Waiting } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { Exports } from '../reader/exports.js';
import { ReleasedReport } from '../reader/released-report.js';
import { Controls } from './controls.js';
import { progressOf } from './progress.js';
import { useByline } from './session-row.js';
import { useLive } from './use-live.js';

const Approval = lazy(() => import('../approvals/approval.js'));
const ProgressView = lazy(() => import('./progress-view.js'));
const TraceView = lazy(() => import('./trace-view.js'));

const UNDER_WAY = ['queued', 'running', 'awaiting_approval', 'paused'];

export default function SessionPage({ session_id, tab }: { session_id: string; tab: string | undefined }) {
  const live = useLive(session_id);
  return (
    <Loaded query={useSessionView(session_id)}>
      {(session) => <Session session={session} live={live} tab={tab} />}
    </Loaded>
  );
}

function Session({
  session,
  live,
  tab,
}: {
  session: SessionView;
  live: SessionState;
  tab: string | undefined;
}) {
  const { session_id, status, reason, released } = session;
  const progress = useMemo(() => progressOf(live.events), [live.events]);
  // With no tab named, the page goes along with the session.
  const tabs = [
    ...(status === 'awaiting_approval' ? ['decision'] : []),
    ...(released ? ['report'] : []),
    'progress',
    'trace',
  ];
  const current = tabs.find((name) => name === tab) ?? tabs[0] ?? '';

  return (
    <Page
      title={session.goal}
      width={1320}
      about={
        <Group gap="xs">
          <Status of={status} />
          {useByline(session)}
        </Group>
      }
      actions={
        <>
          <Controls
            session={session}
            checkpoints={progress.checkpoints}
            isOver={!UNDER_WAY.includes(status)}
          />
          {released && <Exports session_id={session_id} />}
        </>
      }
    >
      {live.connection === 'reconnecting' && (
        <Alert color="yellow" icon={<WifiOff />}>
          Reconnecting. Nothing will be missed.
        </Alert>
      )}
      <Failure error={live.error} />
      {status === 'paused' && (
        <Alert color="yellow" icon={<CirclePause />}>
          <Group justify="space-between">
            Nobody decided in time, so the session is paused. Its work is kept.
            <Reopen session={session} />
          </Group>
        </Alert>
      )}
      {reason && !UNDER_WAY.includes(status) && (
        <Alert color={['failed', 'blocked'].includes(status) ? 'red' : 'gray'} icon={<CircleAlert />}>
          {reason}
        </Alert>
      )}
      <PageTabs base={`/sessions/${session_id}`} names={tabs} current={current}>
        {current === 'decision' && (
          <Stack gap="xl">
            {live.approvals.length === 0 && <Waiting />}
            {live.approvals.map(({ checkpoint_id }) => (
              <Approval key={checkpoint_id} checkpoint_id={checkpoint_id} session={session} />
            ))}
          </Stack>
        )}
        {current === 'report' && <ReleasedReport session={session} />}
        {current === 'progress' && <ProgressView session={session} live={live} progress={progress} />}
        {current === 'trace' && (
          <TraceView session_id={session_id} events={live.events} steps={progress.steps} />
        )}
      </PageTabs>
    </Page>
  );
}

import { Alert, Anchor, Button, Paper, Stack, Text, Title } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { WatchDetail, WatchRunView } from '@warrant/contracts';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { client, REFRESH_MS } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Facts, Page, RowText } from '../parts/page.js';
import { Empty, Failure, Loaded } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { nameOf, when } from '../parts/words.js';
import { useMayControl } from '../shell/me.js';
import { runText } from './run-text.js';
import { scheduleText } from './schedule.js';

export default function WatchPage({ watch_id }: { watch_id: string }) {
  const query = useQuery({
    queryKey: ['watch', watch_id],
    queryFn: () => client.watch(watch_id),
    refetchInterval: ({ state }) =>
      ['starting', 'running'].includes(state.data?.last_run?.status ?? '') ? 1_000 : REFRESH_MS,
  });
  return <Loaded query={query}>{(watch) => <Watch watch={watch} />}</Loaded>;
}

function Watch({ watch }: { watch: WatchDetail }) {
  const { watch_id, goal, mission, session_id, status, reason, next_run_at, owner, approval, runs } = watch;
  const control = useMutation({
    mutationFn: (command: 'pause' | 'resume' | 'run') => client.controlWatch(watch_id, command),
  });
  const [deleting, deleter] = useDisclosure();
  const toggle = status === 'active' ? 'pause' : 'resume';
  const actions = useMayControl({ started_by: owner }) && (
    <>
      <Button variant="subtle" color="gray" onClick={deleter.open}>
        Delete
      </Button>
      <Button variant="default" disabled={control.isPending} onClick={() => control.mutate(toggle)}>
        {nameOf(toggle)}
      </Button>
      <Button disabled={control.isPending} onClick={() => control.mutate('run')}>
        Run now
      </Button>
    </>
  );
  const followed = session_id && (
    <Anchor component={Link} href={`/sessions/${session_id}`} inherit>
      This report
    </Anchor>
  );
  const queries = approval?.queries.map(({ tool, query }, index) => (
    <div key={index}>
      {nameOf(tool)}: {query}
    </div>
  ));

  return (
    <Page title={goal} about={<Status of={status} />} actions={actions}>
      <Failure error={control.error} />
      {reason && <Alert color="yellow">{reason}</Alert>}
      <Paper p="md">
        <Facts
          facts={[
            ['Schedule', scheduleText(watch)],
            ['Next run', next_run_at && when(next_run_at)],
            ['Mission', mission && nameOf(mission)],
            ['Follows', followed],
            ['Owner', owner.name],
            [
              'Approved',
              approval
                ? `${approval.by?.name ?? 'By policy'}, ${when(approval.at)}`
                : 'Not yet. Approving a run’s plan approves the watch.',
            ],
            ['Each run asks', session_id ? 'Whether the report’s sources have changed' : queries],
          ]}
        />
      </Paper>
      <Stack gap="xs">
        <Title order={2} size="h3">
          Runs
        </Title>
        {runs.length === 0 ? (
          <Empty title="It has not run yet" />
        ) : (
          <Paper component="ul" className="rows">
            {runs.map((run) => (
              <Run key={run.due_at} run={run} />
            ))}
          </Paper>
        )}
      </Stack>
      {deleting && (
        <Dialog
          title="Delete this watch?"
          verb="Delete"
          destructive
          act={() => client.deleteWatch(watch_id).then(() => navigate('/watches'))}
          onClose={deleter.close}
        >
          <Text size="sm">It runs no more. The reports of its runs are kept.</Text>
        </Dialog>
      )}
    </Page>
  );
}

function Run({ run }: { run: WatchRunView }) {
  const content = (
    <>
      <RowText title={when(run.due_at)}>{runText(run)}</RowText>
      <Status of={run.status} />
    </>
  );
  if (!run.session_id) return <li className="row">{content}</li>;
  return (
    <li>
      <Link href={`/sessions/${run.session_id}`} className="row">
        {content}
      </Link>
    </li>
  );
}

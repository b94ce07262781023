import { Anchor, Button, Group, Loader, Paper, Stack, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ChatMessage } from '@warrant/contracts';
import { Link } from 'wouter';
import { client, useSessionView } from '../api.js';
import { Reopen } from '../approvals/reopen.js';
import { lazy } from '../parts/lazy.js';
import { Failure } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { counted } from '../parts/words.js';
import { Gaps, References } from '../reader/coverage.js';
import { EvidenceContext, evidenceOf, SelectedClaim, type Evidence } from '../reader/reading.js';
import { Statements } from '../reader/statement.js';
import { narrate } from '../sessions/narration.js';
import { useLive } from '../sessions/use-live.js';

const Approval = lazy(() => import('../approvals/approval.js'));

type Reply = Extract<ChatMessage, { role: 'assistant' }>;

export const evidenceOfTurn = (answer: Reply): Evidence => ({
  ...evidenceOf(answer.session_id, answer),
  turn: answer.session_id,
});

export const Question = ({ children }: { children: string }) => (
  <Paper
    withBorder={false}
    bg="var(--mantine-color-brand-light)"
    px="md"
    py="xs"
    ml="auto"
    maw="85%"
    className="raw"
  >
    {children}
  </Paper>
);

export function Answer({ answer, selected }: { answer: Reply; selected: string | null }) {
  const { session_id, status, content, claims, sources, gaps } = answer;
  return (
    <Paper p="md" className="prose" lh={1.65}>
      <EvidenceContext value={evidenceOfTurn(answer)}>
        <SelectedClaim value={selected}>
          {claims.length > 0 ? <Statements ids={claims.map(({ claim_id }) => claim_id)} /> : content}
        </SelectedClaim>
        {sources.length > 0 && <References sources={sources} />}
      </EvidenceContext>
      <Group mt="xs" justify="space-between" align="start" wrap="nowrap" fz="sm">
        <div className="grow">
          {gaps.length > 0 && (
            <details>
              <summary>{counted(gaps.length, 'gap')}</summary>
              <Gaps gaps={gaps} />
            </details>
          )}
        </div>
        {status !== 'complete' && <Status of={status} />}
        <Anchor component={Link} href={`/sessions/${session_id}/trace`} size="sm">
          Trace
        </Anchor>
      </Group>
    </Paper>
  );
}

export function Answering({ session_id }: { session_id: string }) {
  const { events, texts, approvals, status, connection, error } = useLive(session_id);
  const session = useSessionView(session_id).data;
  const cancel = useMutation({ mutationFn: () => client.cancel(session_id) });
  const news = events.slice(1).map(narrate).findLast(Boolean) ?? 'Working…';
  return (
    <Stack gap="xs">
      <Paper p="md">
        <Text className="raw">{Object.values(texts).join('\n\n')}</Text>
        <Group gap="xs" wrap="nowrap">
          {status === 'running' && <Loader size={14} />}
          <Text size="sm" c="dimmed" className="grow" role="status">
            {connection === 'reconnecting' ? 'Reconnecting…' : news}
          </Text>
          {session && status === 'paused' && <Reopen session={session} />}
          <Button variant="default" size="xs" loading={cancel.isPending} onClick={() => cancel.mutate()}>
            Stop
          </Button>
        </Group>
      </Paper>
      <Failure error={error ?? cancel.error} />
      {session &&
        approvals.map(({ checkpoint_id }) => (
          <Approval key={checkpoint_id} checkpoint_id={checkpoint_id} session={session} />
        ))}
    </Stack>
  );
}

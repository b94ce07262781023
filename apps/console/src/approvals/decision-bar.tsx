import { Button, Group, Paper, Stack, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { ApprovalView, Decide } from '@warrant/contracts';
import { createContext, use, useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { client } from '../api.js';
import { Deadline } from '../parts/clock.js';
import { Dialog } from '../parts/dialog.js';
import { Failure } from '../parts/states.js';

export const Deciding = createContext<{
  approval: ApprovalView;
  mayDecide: boolean;
  maySign: boolean;
} | null>(null);

export const useMayDecide = (): boolean => use(Deciding)?.mayDecide ?? false;

interface Props {
  verb: string;
  decision: Decide;
  /** What can be sent back with feedback, or rejected for good. */
  revisable?: 'plan' | 'report';
  skippable?: boolean;
  /** The decision releases the report. */
  signs?: boolean;
  onUndo?: () => void;
}

export function DecisionBar({ verb, decision, revisable, skippable, signs, onUndo }: Props) {
  const deciding = use(Deciding);
  const [asking, setAsking] = useState<'changes' | 'reject'>();
  const [feedback, setFeedback] = useInputState('');
  const send = async (chosen: Decide) => {
    await client.decide(deciding?.approval.checkpoint_id ?? '', chosen);
    // With no tab named, a session's page shows whatever comes next.
    if (location.pathname.startsWith('/sessions/'))
      navigate(`/sessions/${deciding?.approval.session_id ?? ''}`, { replace: true });
  };
  const decide = useMutation({ mutationFn: send });
  const dismiss = () => setAsking(undefined);
  if (!deciding) return null;

  return (
    <Paper className="action-bar" p="sm" shadow="md">
      <Stack gap="xs">
        <Failure error={decide.error} />
        <Group gap="xs" justify="space-between">
          <Deadline at={deciding.approval.expires_at} />
          {deciding.mayDecide ? (
            <Group gap="xs" justify="end" className="decisions">
              {onUndo && (
                <Button variant="default" onClick={onUndo}>
                  Undo changes
                </Button>
              )}
              {revisable && !onUndo && (
                <>
                  <Button variant="subtle" color="gray" onClick={() => setAsking('reject')}>
                    Reject
                  </Button>
                  <Button variant="default" onClick={() => setAsking('changes')}>
                    Ask for changes
                  </Button>
                </>
              )}
              {skippable && (
                <Button
                  variant="default"
                  disabled={decide.isPending}
                  onClick={() => decide.mutate({ approved: false })}
                >
                  Skip, and leave a gap
                </Button>
              )}
              {signs && !deciding.maySign ? (
                <Text size="sm" c="dimmed">
                  A second person must sign. Reviewers find it under Approvals.
                </Text>
              ) : (
                <Button loading={decide.isPending} onClick={() => decide.mutate(decision)}>
                  {verb}
                </Button>
              )}
            </Group>
          ) : (
            <Text size="sm" c="dimmed">
              The analyst who asked, or a reviewer, decides this.
            </Text>
          )}
        </Group>
      </Stack>
      {asking === 'changes' && (
        <Dialog
          title={`Ask for another ${revisable ?? ''}`}
          verb="Send"
          onClose={dismiss}
          // With no feedback it would be a rejection.
          act={() =>
            feedback.trim()
              ? send({ approved: false, feedback })
              : Promise.reject(new Error('Say what should change.'))
          }
        >
          <Textarea
            label="What should change?"
            autosize
            minRows={3}
            value={feedback}
            onChange={setFeedback}
            data-autofocus
          />
        </Dialog>
      )}
      {asking === 'reject' && (
        <Dialog
          title={`Reject the ${revisable ?? ''}?`}
          verb="Reject"
          destructive
          onClose={dismiss}
          act={() => send({ approved: false })}
        >
          <Text size="sm">The session ends with no report.</Text>
        </Dialog>
      )}
    </Paper>
  );
}

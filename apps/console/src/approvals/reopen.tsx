import { Button, Stack } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { SessionView } from '@warrant/contracts';
import { client } from '../api.js';
import { Failure } from '../parts/states.js';
import { useMayControl } from '../shell/me.js';

/** Resumes a paused session, which asks afresh. */
export function Reopen({ session, onReopened }: { session: SessionView; onReopened?: () => void }) {
  const resume = useMutation({
    mutationFn: () => client.resume(session.session_id),
    onSuccess: () => onReopened?.(),
  });
  if (!useMayControl(session)) return null;
  return (
    <Stack gap="xs" align="start">
      <Button size="xs" loading={resume.isPending} onClick={() => resume.mutate()}>
        Reopen
      </Button>
      <Failure error={resume.error} />
    </Stack>
  );
}

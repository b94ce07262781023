import { Text } from '@mantine/core';
import type { SessionView } from '@warrant/contracts';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { client } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { ScheduleFields, WEEKLY } from './schedule.js';

export default function FollowDialog({
  session: { session_id },
  onClose,
}: {
  session: SessionView;
  onClose: () => void;
}) {
  const [schedule, setSchedule] = useState(WEEKLY);
  const follow = async () =>
    navigate(`/watches/${(await client.createWatch({ session_id, ...schedule })).watch_id}`);
  return (
    <Dialog title="Follow this report" verb="Follow" act={follow} onClose={onClose}>
      <Text size="sm">
        Warrant checks its sources again on a schedule, and marks the report if one is retracted or changes.
      </Text>
      <ScheduleFields schedule={schedule} onChange={setSchedule} />
    </Dialog>
  );
}

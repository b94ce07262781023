import { Group, NativeSelect, TextInput } from '@mantine/core';
import type { WatchView } from '@warrant/contracts';
import cronstrue from 'cronstrue';
import { useState } from 'react';

export type Schedule = Pick<WatchView, 'cron' | 'timezone'>;

const PRESETS = [
  { value: '0 7 * * *', label: 'Every day' },
  { value: '0 7 * * 1', label: 'Every Monday' },
  { value: '0 7 1 * *', label: 'On the first of each month' },
];

export const WEEKLY: Schedule = {
  cron: '0 7 * * 1',
  timezone: Intl.DateTimeFormat().resolvedOptions().timeZone,
};

export function scheduleText({ cron, timezone }: Schedule): string {
  try {
    return `${cronstrue.toString(cron, { use24HourTimeFormat: true, verbose: true })} (${timezone})`;
  } catch {
    return `${cron} (${timezone})`;
  }
}

export function ScheduleFields({
  schedule,
  onChange,
}: {
  schedule: Schedule;
  onChange: (schedule: Schedule) => void;
}) {
  const [isCustom, setCustom] = useState(false);
  return (
    <>
      <NativeSelect
        label="How often"
        description={scheduleText(schedule)}
        inputWrapperOrder={['label', 'input', 'description']}
        data={[...PRESETS, { value: '', label: 'Another schedule' }]}
        value={isCustom ? '' : schedule.cron}
        onChange={({ target: { value } }) => {
          setCustom(value === '');
          if (value) onChange({ ...schedule, cron: value });
        }}
      />
      {isCustom && (
        <Group grow>
          <TextInput
            label="Cron expression"
            value={schedule.cron}
            onChange={({ target }) => onChange({ ...schedule, cron: target.value })}
          />
          <TextInput
            label="Time zone"
            value={schedule.timezone}
            onChange={({ target }) => onChange({ ...schedule, timezone: target.value })}
          />
        </Group>
      )}
    </>
  );
}

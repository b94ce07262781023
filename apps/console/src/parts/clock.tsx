import { Badge } from '@mantine/core';
import { useInterval } from '@mantine/hooks';
import { Clock } from 'lucide-react';
import { useState } from 'react';
import { duration, when } from './words.js';

function useNow(): number {
  const [now, setNow] = useState(Date.now);
  useInterval(() => setNow(Date.now()), 1_000, { autoInvoke: true });
  return now;
}

export function Deadline({ at }: { at: string }) {
  const left = Date.parse(at) - useNow();
  return (
    <Badge color={left < 60_000 ? 'red' : 'gray'} leftSection={<Clock size={12} />} title={when(at)}>
      {left >= 1_000 ? `${duration(left)} left` : 'Time is up'}
    </Badge>
  );
}

export const Elapsed = ({ since }: { since: string }) =>
  duration(Math.max(1_000, useNow() - Date.parse(since)));

import { Badge } from '@mantine/core';
import { nameOf } from './words.js';

const COLOURS = {
  brand: ['complete', 'ready', 'active', 'configured'],
  blue: ['running', 'processing', 'starting'],
  yellow: ['awaiting_approval', 'paused', 'partial'],
  red: ['failed', 'blocked', 'retracted', 'unavailable', 'unreachable'],
};

/** The status of anything: a session, a document, a watch or a service. */
export const Status = ({ of }: { of: string }) => (
  <Badge color={Object.entries(COLOURS).find(([, statuses]) => statuses.includes(of))?.[0] ?? 'gray'}>
    {nameOf(of)}
  </Badge>
);

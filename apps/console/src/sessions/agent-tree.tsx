import { Box, Group, Text } from '@mantine/core';
import { useAgents } from '../api.js';
import { Status } from '../parts/status.js';
import { dollars, dotted, duration, nameOf } from '../parts/words.js';
import type { Agent } from './progress.js';

export function AgentTree({ agents, parent = null }: { agents: Agent[]; parent?: string | null }) {
  const specialists = useAgents().data;
  const children = agents.filter(({ parent_instance_id }) => parent_instance_id === parent);
  if (children.length === 0) return null;
  return (
    <Box
      component="ul"
      m={0}
      pl={parent ? 'sm' : 0}
      style={{ listStyle: 'none', borderLeft: parent ? '2px solid var(--line)' : undefined }}
    >
      {children.map(({ instance_id, agent_type, level, status, ms, usage }) => (
        <li key={instance_id}>
          <Group gap="xs" py={4} wrap="nowrap">
            <Text size="sm" className="grow">
              {specialists?.find(({ id }) => id === agent_type)?.name ?? nameOf(agent_type)}{' '}
              <Text span size="xs" c="dimmed">
                {dotted(
                  `L${level}`,
                  ms !== undefined && duration(ms),
                  usage && usage.cost_usd > 0 && dollars(usage.cost_usd),
                )}
              </Text>
            </Text>
            <Status of={status ?? 'running'} />
          </Group>
          <AgentTree agents={agents} parent={instance_id} />
        </li>
      ))}
    </Box>
  );
}

import { Paper, Progress, SimpleGrid, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { count } from '@warrant/report/wording';
import { client } from '../api.js';
import { Facts, Figure, Panel, RowText } from '../parts/page.js';
import { Loaded } from '../parts/states.js';
import { counted, dollars, dotted, duration, percent, size, when } from '../parts/words.js';

const QUOTAS = [
  { id: 'sessions', name: 'Sessions this month', show: count },
  { id: 'tokens', name: 'Tokens this month', show: count },
  { id: 'storage_bytes', name: 'Storage', show: size },
] as const;

export function Usage() {
  const usage = useQuery({ queryKey: ['usage'], queryFn: () => client.usage() });
  const workers = useQuery({ queryKey: ['workers'], queryFn: () => client.workers() }).data?.items ?? [];
  return (
    <Loaded query={usage}>
      {({ period, quotas, requests_per_minute, concurrent_sessions }) => (
        <Stack>
          <SimpleGrid cols={{ base: 1, sm: 3 }}>
            {QUOTAS.map(({ id, name, show }) => {
              const { used, limit } = quotas[id];
              return (
                <Paper key={id} p="md">
                  <Figure name={name}>{show(used)}</Figure>
                  <Text size="xs" c="dimmed">
                    {limit === null ? 'No limit' : `of ${show(limit)}`}
                  </Text>
                  {limit !== null && (
                    <Progress
                      mt="xs"
                      aria-label={name}
                      value={used < limit ? (100 * used) / limit : 100}
                      color={used < limit ? undefined : 'red'}
                    />
                  )}
                </Paper>
              );
            })}
          </SimpleGrid>
          <Panel title="Limits">
            <Facts
              facts={[
                ['The month ends', when(period.until)],
                ['Requests a minute', count(requests_per_minute)],
                ['Sessions at once', count(concurrent_sessions)],
              ]}
            />
          </Panel>
          {workers.some(({ stats }) => stats) && (
            <Panel title="Workers, in recent sessions">
              <SimpleGrid cols={{ base: 1, sm: 2 }}>
                {workers.map(
                  ({ id, name, stats }) =>
                    stats && (
                      <RowText key={id} title={name}>
                        {dotted(
                          counted(stats.instances, 'run'),
                          `${percent(stats.success_rate)} succeeded`,
                          `${duration(stats.mean_ms)} and ${dollars(stats.mean_cost_usd)} each`,
                        )}
                      </RowText>
                    ),
                )}
              </SimpleGrid>
            </Panel>
          )}
        </Stack>
      )}
    </Loaded>
  );
}

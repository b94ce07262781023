import { Drawer, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { useThrottledValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { SessionState } from '@warrant/client';
import { capitalise, type SessionView } from '@warrant/contracts';
import { count, sourceProfile } from '@warrant/report/wording';
import { useMemo, useState } from 'react';
import { client } from '../api.js';
import { Elapsed } from '../parts/clock.js';
import { lazy } from '../parts/lazy.js';
import { LongList } from '../parts/long-list.js';
import { Figure, Panel, RowText } from '../parts/page.js';
import { Loaded } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { clockTime, dollars, dotted, duration, nameOf, percent } from '../parts/words.js';
import { SourceReader } from '../reader/source-reader.js';
import { AgentTree } from './agent-tree.js';
import { narrate } from './narration.js';
import type { Progress } from './progress.js';
import { stepName } from './step-name.js';

const PlanGraph = lazy(() => import('./plan-graph.js'));

export default function ProgressView({
  session,
  live,
  progress,
}: {
  session: SessionView;
  live: SessionState;
  progress: Progress;
}) {
  const { steps, agents, sources, checkpoints, usage } = progress;
  const last = live.events.at(-1);
  const confidence = checkpoints.at(-1)?.confidence;
  const news = useMemo(
    () =>
      live.events
        .flatMap((event) => [{ at: event.at, text: narrate(event) }].filter(({ text }) => text))
        .reverse(),
    [live.events],
  );
  const texts = Object.entries(live.texts).filter(([, text]) => text.trim());

  return (
    <Stack>
      <Paper p="md">
        <Group gap="xl" style={{ rowGap: 12 }}>
          <Figure name="Time">
            {last?.type === 'session_complete' ? (
              duration(Date.parse(last.at) - Date.parse(session.created_at))
            ) : (
              <Elapsed since={session.created_at} />
            )}
          </Figure>
          <Figure name="Sources">{count(sources.size)}</Figure>
          <Figure name="Model calls">{count(usage.model_calls)}</Figure>
          <Figure name="Tokens">{count(usage.prompt_tokens + usage.completion_tokens)}</Figure>
          <Figure name="Cost">{dollars(usage.cost_usd)}</Figure>
          {confidence !== undefined && (
            <Figure name="Confidence in the process, not the evidence">{percent(confidence)}</Figure>
          )}
        </Group>
      </Paper>
      <Panel title="Plan">
        <PlanGraph steps={steps} />
      </Panel>
      <SimpleGrid cols={{ base: 1, sm: 2 }}>
        <Stack miw={0}>
          {texts.length > 0 && (
            <Panel title="Reasoning">
              {texts.map(([step_id, text]) => {
                const step = steps.get(step_id);
                return (
                  <Text key={step_id} size="sm" mb="xs" className="raw">
                    {step && <b>{stepName(step)}: </b>}
                    {text}
                  </Text>
                );
              })}
            </Panel>
          )}
          <Panel title="Agents">
            <AgentTree agents={[...agents.values()]} />
          </Panel>
        </Stack>
        <Stack miw={0}>
          <Panel title="Sources">
            <Sources session_id={session.session_id} found={sources.size} />
          </Panel>
          <Panel title="Activity">
            <LongList label="Activity, newest first" items={news} height={340}>
              {({ at, text }) => (
                <Group gap="sm" py={8} wrap="nowrap" align="baseline">
                  <Text size="xs" c="dimmed" flex="none">
                    {clockTime(at)}
                  </Text>
                  <Text size="sm" className="grow">
                    {text}
                  </Text>
                </Group>
              )}
            </LongList>
          </Panel>
        </Stack>
      </SimpleGrid>
    </Stack>
  );
}

function Sources({ session_id, found }: { session_id: string; found: number }) {
  const [opened, setOpened] = useState<string>();
  const query = useQuery({
    queryKey: ['sources', session_id, useThrottledValue(found, 1_000)],
    queryFn: () => client.sources(session_id),
    placeholderData: keepPreviousData,
  });
  if (found === 0) {
    return (
      <Text size="sm" c="dimmed">
        Nothing has been found so far.
      </Text>
    );
  }
  return (
    <>
      <Loaded query={query}>
        {({ items }) => (
          <LongList label="Sources found" items={items} height={340}>
            {(source) => (
              <button
                className="row"
                style={{ padding: '8px 0' }}
                onClick={() => setOpened(source.source_id)}
              >
                <RowText title={source.title}>
                  {dotted(nameOf(source.tool), source.facts.published, capitalise(sourceProfile(source)))}
                </RowText>
                {source.retracted && <Status of="retracted" />}
              </button>
            )}
          </LongList>
        )}
      </Loaded>
      <Drawer
        opened={opened !== undefined}
        onClose={() => setOpened(undefined)}
        title="Source"
        styles={{ body: { padding: 0 } }}
      >
        {opened && <SourceReader session_id={session_id} source_id={opened} />}
      </Drawer>
    </>
  );
}

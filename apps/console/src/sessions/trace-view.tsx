import {
  Code,
  Drawer,
  Group,
  NativeSelect,
  Paper,
  SegmentedControl,
  Stack,
  Text,
  Title,
} from '@mantine/core';
import { useInputState, useThrottledValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { StreamedEvent, TraceItem } from '@warrant/contracts';
import { useMemo, useState } from 'react';
import { client } from '../api.js';
import { Filter, matches } from '../parts/filter.js';
import { LongList } from '../parts/long-list.js';
import { RowText } from '../parts/page.js';
import { Empty, Failure } from '../parts/states.js';
import { clockTime, counted, dotted, duration, nameOf } from '../parts/words.js';
import { SourceReader } from '../reader/source-reader.js';
import { narrate } from './narration.js';
import { settled, type Progress } from './progress.js';
import { stepName } from './step-name.js';

interface Line {
  title: string;
  about: string;
  at: string;
  ms?: number;
  /** Shown in full when the line is opened. */
  record: TraceItem | StreamedEvent;
  /** What a tool call returned. */
  source_ids?: string[];
}

interface Props {
  session_id: string;
  events: StreamedEvent[];
  steps: Progress['steps'];
}

export default function TraceView({ session_id, events, steps }: Props) {
  const [view, setView] = useState('Steps');
  const [filter, setFilter] = useInputState('');
  const [opened, setOpened] = useState<Line>();
  const attempts = useQuery({
    queryKey: ['trace', session_id, useThrottledValue(events.length, 3_000)],
    queryFn: () => client.trace(session_id),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const lines = useMemo(
    () =>
      view === 'Events'
        ? events.map(eventLine)
        : (attempts.data?.items ?? []).map((attempt) => attemptLine(attempt, steps)),
    [view, events, attempts.data, steps],
  );
  const shown = lines.filter(({ title, about }) => matches(filter, title, about));
  const longest = lines.reduce((most, { ms = 0 }) => Math.max(most, ms), 1);

  return (
    <Stack>
      <Group gap="sm">
        <SegmentedControl aria-label="View" data={['Steps', 'Events']} value={view} onChange={setView} />
        <Filter label="Filter the trace" value={filter} onChange={setFilter} flex="1 1 10rem" />
        <Text size="sm" c="dimmed" role="status">
          {counted(shown.length, view === 'Events' ? 'event' : 'attempt')}
        </Text>
      </Group>
      <Failure error={attempts.error} retry={attempts.refetch} />
      {shown.length === 0 ? (
        <Empty title={filter ? 'Nothing matches' : 'No step has finished yet'} />
      ) : (
        <Paper style={{ overflow: 'hidden' }}>
          <LongList key={view} label={view} items={shown} height="70dvh">
            {(line) => (
              <button className="row" onClick={() => setOpened(line)}>
                <RowText title={line.title}>{dotted(clockTime(line.at), line.about)}</RowText>
                {line.ms !== undefined && (
                  <Stack gap={4} w="22%" align="end">
                    <Text size="xs">{duration(line.ms)}</Text>
                    <div
                      style={{
                        width: `${(100 * line.ms) / longest}%`,
                        minWidth: 2,
                        height: 4,
                        borderRadius: 2,
                        background: 'var(--accent)',
                      }}
                    />
                  </Stack>
                )}
              </button>
            )}
          </LongList>
        </Paper>
      )}
      <Drawer opened={opened !== undefined} onClose={() => setOpened(undefined)} title={opened?.title}>
        {opened && <Record record={opened.record} />}
        {opened?.source_ids?.[0] && <Output session_id={session_id} source_ids={opened.source_ids} />}
      </Drawer>
    </Stack>
  );
}

function attemptLine(attempt: TraceItem, steps: Progress['steps']): Line {
  const { step_id, outcome, usage, at, ms } = attempt;
  const step = steps.get(step_id);
  const result =
    outcome.kind === 'turn'
      ? `A cycle, with ${counted(outcome.calls.length, 'call')}`
      : settled(outcome).result;
  const tokens =
    usage && usage.model_calls > 0 && counted(usage.prompt_tokens + usage.completion_tokens, 'token');
  const about = dotted(
    step_id,
    result,
    'detail' in outcome && outcome.detail,
    step?.query,
    step?.source_ids?.join(' '),
    tokens,
  );
  return {
    title: step ? stepName(step) : nameOf(step_id),
    about,
    at,
    ms,
    record: attempt,
    source_ids: outcome.kind === 'tool' ? step?.source_ids : undefined,
  };
}

const eventLine = (event: StreamedEvent): Line => ({
  title: `${event.seq}. ${event.type}`,
  about: dotted(
    'step_id' in event && event.step_id,
    'call_id' in event && event.call_id,
    'agent_type' in event && event.agent_type,
    'phase' in event && nameOf(event.phase),
    narrate(event),
  ),
  at: event.at,
  record: event,
});

function Output({ session_id, source_ids }: { session_id: string; source_ids: string[] }) {
  const [source_id, setSource] = useInputState(source_ids[0] ?? '');
  return (
    <>
      <NativeSelect
        label="What it returned"
        my="sm"
        data={source_ids}
        value={source_id}
        onChange={setSource}
      />
      <Paper style={{ overflow: 'hidden' }}>
        <SourceReader session_id={session_id} source_id={source_id} />
      </Paper>
    </>
  );
}

function Record({ record }: Pick<Line, 'record'>) {
  const { messages = [], reply, ...rest } = record as Partial<TraceItem>;
  const parts = [
    ['Record', JSON.stringify(rest, null, 2)],
    ...messages.map((message) => [
      `Prompt: ${message?.role ?? 'erased'}`,
      message?.content ?? JSON.stringify(message, null, 2),
    ]),
    ...(reply ? [['Raw reply', reply]] : []),
  ];
  return parts.map(([name, text], index) => (
    <section key={index}>
      <Title order={3} my="xs">
        {name}
      </Title>
      <Code block className="raw">
        {text}
      </Code>
    </section>
  ));
}

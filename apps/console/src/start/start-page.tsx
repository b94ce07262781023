import { Anchor, Button, Group, Input, Paper, SegmentedControl, Stack, Textarea, Title } from '@mantine/core';
import { getHotkeyHandler } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { isProblem } from '@warrant/client';
import type { Autonomy, LibraryScope } from '@warrant/contracts';
import { ArrowRight } from 'lucide-react';
import { Link, Redirect } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { client, useList, useMissions, useSettings } from '../api.js';
import { Form } from '../parts/form.js';
import { Page } from '../parts/page.js';
import { Failure, PagedList } from '../parts/states.js';
import { useDraft } from '../parts/use-draft.js';
import { AUTONOMY, nameOf } from '../parts/words.js';
import { SessionRow } from '../sessions/session-row.js';
import { useMay } from '../shell/me.js';
import { Attachments, useUploads } from './attachments.js';
import { givenInputs, MissionInputs, type Inputs } from './mission-inputs.js';
import { MissionPicker } from './mission-picker.js';
import { ModelNotice } from './model-notice.js';

interface Question {
  goal: string;
  mission?: string;
  autonomy?: Autonomy;
  inputs: Inputs;
  scope: LibraryScope;
}

const BLANK: Question = { goal: '', inputs: {}, scope: {} };
const LEVELS = Object.keys(AUTONOMY) as Autonomy[];

export default function StartPage() {
  if (!useMay('run')) return <Redirect to="/sessions" replace />;
  return (
    <Page
      title="What do you need to know?"
      about="Warrant plans the research, asks you to approve it, and cites a source sentence for every statement."
      width={820}
    >
      <ModelNotice />
      <Paper p="lg">
        <QuestionForm />
      </Paper>
      <Recent />
    </Page>
  );
}

function QuestionForm() {
  const [question, setQuestion] = useDraft('question', BLANK);
  const change = (changes: Partial<Question>) => setQuestion({ ...question, ...changes });
  const { goal, inputs, scope } = question;
  const mission = useMissions().data?.find(({ id }) => id === question.mission);
  const settings = useSettings().data;
  const autonomy = question.autonomy ?? settings?.default_autonomy ?? 'balanced';
  const loosest = LEVELS.indexOf(settings?.loosest_autonomy ?? 'permissive');
  const isReading = useUploads() > 0;

  const start = useMutation({
    mutationFn: () =>
      client.start({
        goal,
        mission: mission?.id,
        autonomy: question.autonomy,
        inputs: givenInputs(inputs),
        ...scope,
      }),
    onSuccess: ({ session_id }) => {
      setQuestion(BLANK);
      navigate(`/sessions/${session_id}`);
    },
  });
  const missing = isProblem(start.error, 'invalid_input')
    ? (start.error.facts.missing as string[] | undefined)
    : [];

  return (
    <Form onSubmit={() => start.mutate()}>
      <Textarea
        label="Question"
        placeholder={
          mission?.example ??
          'What is known about the safety of metformin in people with reduced kidney function?'
        }
        size="md"
        autosize
        minRows={3}
        maxRows={14}
        required
        withAsterisk={false}
        value={goal}
        onChange={({ target }) => change({ goal: target.value })}
        onKeyDown={getHotkeyHandler([
          ['mod+Enter', ({ target }) => (target as HTMLTextAreaElement).form?.requestSubmit()],
        ])}
      />
      <MissionPicker chosen={mission} onChoose={(id) => change({ mission: id, inputs: {} })} />
      {mission && (
        <MissionInputs
          key={mission.id}
          listed={mission.inputs}
          values={inputs}
          missing={missing}
          onChange={(values) => change({ inputs: values })}
        />
      )}
      <Attachments scope={scope} onChange={(changed) => change({ scope: changed })} />
      <Failure error={start.error} />
      <Group justify="space-between" align="end">
        <Input.Wrapper
          label="Autonomy"
          labelElement="div"
          description={AUTONOMY[LEVELS[Math.min(loosest, LEVELS.indexOf(autonomy))] ?? autonomy]}
        >
          <SegmentedControl
            mt={6}
            aria-label="Autonomy"
            value={autonomy}
            onChange={(level) => change({ autonomy: level })}
            data={LEVELS.map((value, index) => ({ value, label: nameOf(value), disabled: index > loosest }))}
          />
        </Input.Wrapper>
        <Button
          type="submit"
          size="md"
          loading={start.isPending}
          disabled={isReading}
          rightSection={<ArrowRight size={17} />}
        >
          Start
        </Button>
      </Group>
    </Form>
  );
}

function Recent() {
  const recent = useList(['sessions', 'recent'], async () => ({
    ...(await client.sessions({ limit: 5 })),
    next_cursor: null,
  }));
  if (!recent.data?.length) return null;
  return (
    <Stack gap="xs">
      <Group justify="space-between">
        <Title order={2} size="h3">
          Recent
        </Title>
        <Anchor component={Link} href="/sessions" size="sm">
          All sessions
        </Anchor>
      </Group>
      <PagedList query={recent}>
        {(session) => <SessionRow key={session.session_id} session={session} />}
      </PagedList>
    </Stack>
  );
}

import {
  Alert,
  Badge,
  Checkbox,
  Group,
  Radio,
  SimpleGrid,
  Stack,
  Text,
  Textarea,
  TextInput,
  Title,
} from '@mantine/core';
import type { Criteria, Plan, PlanEdits, Plans, PlanStep } from '@warrant/contracts';
import { Panel } from '../parts/page.js';
import { useDraft } from '../parts/use-draft.js';
import { counted, dollars, dotted, duration, nameOf } from '../parts/words.js';
import { stepName } from '../sessions/step-name.js';
import { DecisionBar, useMayDecide } from './decision-bar.js';
import { StepHead } from './steps-approval.js';

interface Choice {
  plan_id: string;
  /** By plan, since plans share their step ids. */
  queries: Record<string, PlanEdits['queries']>;
  criteria: Partial<Record<keyof Criteria, string>>;
}

const searchesOf = ({ steps }: Plan) => steps.filter(({ job }) => job.kind === 'tool');

export function PlanApproval({ session_id, plans }: { session_id: string; plans: Plans }) {
  const untouched: Choice = { plan_id: plans.recommended, queries: {}, criteria: {} };
  const asked = plans.alternatives.map((plan) => searchesOf(plan).map(({ query }) => query));
  const [choice, setChoice] = useDraft(JSON.stringify([session_id, asked]), untouched);
  const readOnly = !useMayDecide();
  const plan = plans.alternatives.find(({ plan_id }) => plan_id === choice.plan_id);
  if (!plan) return null;

  const typed = choice.queries[plan.plan_id] ?? {};
  const queries = searchesOf(plan).flatMap(({ step_id, query }) =>
    step_id in typed && typed[step_id] !== query ? [[step_id, typed[step_id]] as const] : [],
  );
  const criteria = Object.entries(choice.criteria).flatMap(([name, text]) =>
    text === (plans.criteria[name as keyof Criteria] ?? '') ? [] : [[name, text.trim() || null] as const],
  );
  const isEdited = queries.length + criteria.length > 0;
  const edits = { queries: Object.fromEntries(queries), criteria: Object.fromEntries(criteria) };
  // A worker that runs in several lanes is named once.
  const workers = [
    ...new Map(
      plan.steps.filter(({ job }) => job.kind === 'worker').map((step) => [stepName(step), step]),
    ).values(),
  ];

  return (
    <Stack>
      <div>
        <Title order={2}>{plans.alternatives.length > 1 ? 'Choose a plan' : 'Approve the plan'}</Title>
        <Text size="sm" c="dimmed" mt={2}>
          Nothing is searched until you approve. You can reword or drop any search.
        </Text>
      </div>
      <Radio.Group
        aria-label="Plans"
        value={plan.plan_id}
        onChange={(plan_id) => setChoice({ ...choice, plan_id })}
      >
        <SimpleGrid cols={{ base: 1, sm: Math.min(3, plans.alternatives.length) }} spacing="sm">
          {plans.alternatives.map((one, index) => (
            <PlanCard key={one.plan_id} plan={one} number={index + 1} plans={plans} />
          ))}
        </SimpleGrid>
      </Radio.Group>
      <Panel title="Searches">
        <Stack>
          {searchesOf(plan).map((step) => (
            <Search
              key={step.step_id}
              step={step}
              readOnly={readOnly}
              query={step.step_id in typed ? typed[step.step_id] : step.query}
              onChange={(query) =>
                setChoice({
                  ...choice,
                  queries: { ...choice.queries, [plan.plan_id]: { ...typed, [step.step_id]: query } },
                })
              }
            />
          ))}
          {plans.not_configured.length > 0 && (
            <Alert color="gray" role="note" p="sm">
              Not searched, because they are not set up here:{' '}
              {plans.not_configured.map(({ tool }) => nameOf(tool)).join(', ')}. The report will say so.
            </Alert>
          )}
        </Stack>
      </Panel>
      {plans.mode === 'model' && (
        <Panel title="Which studies count">
          <SimpleGrid cols={{ base: 1, sm: 2, lg: 4 }} spacing="sm">
            {(Object.keys(plans.criteria) as (keyof Criteria)[]).map((name) => (
              <TextInput
                key={name}
                label={nameOf(name)}
                placeholder="Any"
                readOnly={readOnly}
                value={choice.criteria[name] ?? plans.criteria[name] ?? ''}
                onChange={({ target }) =>
                  setChoice({ ...choice, criteria: { ...choice.criteria, [name]: target.value } })
                }
              />
            ))}
          </SimpleGrid>
        </Panel>
      )}
      {workers.length > 0 && (
        <Panel title="Who reads what is found">
          <Group gap={6}>
            {workers.map((step) => (
              <Badge key={step.step_id} color="gray" title={step.purpose}>
                {stepName(step)}
              </Badge>
            ))}
          </Group>
        </Panel>
      )}
      <DecisionBar
        verb={isEdited ? 'Approve with changes' : 'Approve'}
        decision={{ approved: true, plan_id: plan.plan_id, ...(isEdited && { edits }) }}
        revisable="plan"
        onUndo={isEdited ? () => setChoice({ ...untouched, plan_id: plan.plan_id }) : undefined}
      />
    </Stack>
  );
}

function PlanCard({ plan, number, plans }: { plan: Plan; number: number; plans: Plans }) {
  const { plan_id, description, estimate, risks } = plan;
  const isOneOfSeveral = plans.alternatives.length > 1;
  return (
    <Radio.Card value={plan_id} className="choice" bg="var(--mantine-color-body)">
      <Group gap="xs">
        <Radio.Indicator size="xs" />
        <Text size="sm" fw={600}>
          Plan {number}
        </Text>
        {isOneOfSeveral && plan_id === plans.recommended && <Badge>Recommended</Badge>}
      </Group>
      <Text size="sm" mt={6}>
        {description}
      </Text>
      <Text size="xs" c="dimmed" mt={6}>
        {dotted(
          counted(searchesOf(plan).length, 'search', 'searches'),
          `about ${duration(estimate.seconds * 1_000)}`,
          estimate.cost_usd > 0 && dollars(estimate.cost_usd),
        )}
      </Text>
      {isOneOfSeveral &&
        searchesOf(plan).map((step) => (
          <Text key={step.step_id} size="xs" mt={6} lineClamp={2}>
            <b>{stepName(step)}:</b> {step.query}
          </Text>
        ))}
      {isOneOfSeveral && plan_id === plans.recommended && (
        <Text size="xs" c="dimmed" mt={6}>
          {plans.recommendation_reason}
        </Text>
      )}
      {risks.map((risk, index) => (
        <Text key={index} size="xs" c="dimmed" mt={6}>
          Risk: {risk}
        </Text>
      ))}
    </Radio.Card>
  );
}

interface SearchProps {
  step: PlanStep;
  /** Null once it is dropped. */
  query: string | null | undefined;
  readOnly: boolean;
  onChange: (query: string | null) => void;
}

const Search = ({ step, query, readOnly, onChange }: SearchProps) => (
  <Group align="start" gap="sm" wrap="nowrap">
    <Checkbox
      mt={1}
      aria-label={`Run this search: ${stepName(step)}`}
      disabled={readOnly}
      checked={query !== null}
      onChange={({ target }) => onChange(target.checked ? (step.query ?? '') : null)}
    />
    <div className="grow">
      <StepHead step={step} />
      <Textarea
        mt={6}
        aria-label={`Query for ${stepName(step)}`}
        autosize
        maxRows={8}
        readOnly={readOnly}
        disabled={query === null}
        value={query ?? step.query}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  </Group>
);

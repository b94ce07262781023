import { Badge, Code, Group, Stack, Text } from '@mantine/core';
import type { PlanStep } from '@warrant/contracts';
import { Panel } from '../parts/page.js';
import { stepName } from '../sessions/step-name.js';
import { DecisionBar } from './decision-bar.js';

export function StepsApproval({ steps }: { steps: PlanStep[] }) {
  const areCalls = steps.some(({ job }) => job.kind === 'tool');
  return (
    <Stack>
      <Panel title={areCalls ? 'May these searches be sent?' : 'May these workers start?'}>
        <Stack>
          {steps.map((step) => (
            <div key={step.step_id}>
              <StepHead step={step} />
              {step.input && (
                <Code block className="raw" mt={6}>
                  {Object.entries(step.input)
                    .map(
                      ([name, value]) =>
                        `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`,
                    )
                    .join('\n')}
                </Code>
              )}
            </div>
          ))}
        </Stack>
      </Panel>
      <DecisionBar verb="Approve" decision={{ approved: true }} skippable />
    </Stack>
  );
}

export function StepHead({ step }: { step: PlanStep }) {
  const { job, purpose, readiness, readiness_detail } = step;
  return (
    <>
      <Group gap={6}>
        <Text size="sm" fw={600}>
          {stepName(step)}
        </Text>
        {job.kind === 'tool' && job.outside && <Badge color="gray">Leaves your organisation</Badge>}
        {job.kind === 'tool' && job.risk === 'high' && <Badge color="yellow">High risk</Badge>}
        {readiness === 'MISSING' && <Badge color="red">Not available</Badge>}
      </Group>
      <Text size="xs" c="dimmed">
        {[purpose, readiness_detail].filter(Boolean).join(' · ')}
      </Text>
    </>
  );
}

import type { DraftCall, PlanStep } from '@warrant/contracts';
import type { Given, Worker } from '@warrant/missions';
import type { Tier } from '@warrant/model';
import type { JobContext } from '../../job-context.js';
import { costOf } from '../../model-call.js';
import { SHARES } from '../reading.js';

// Rough sizes for estimates, in tokens.
const A_SEARCH = 5_000;
const A_REPLY = 1_200;

/** A plan's graph of steps, each with its estimate. */
export function stepsFor(context: JobContext, given: Given, calls: DraftCall[]): PlanStep[] {
  const { mission, usesModel, ports } = context;
  const searches = calls.map((call, index) => ({ step_id: `search_${index + 1}`, needs: [], ...call }));
  const evidence = Math.min(
    calls.length * A_SEARCH,
    (ports.model?.settings.contextTokens ?? 0) * SHARES.evidence,
  );
  const step = (
    definition: Pick<PlanStep, 'step_id' | 'job' | 'needs' | 'purpose'>,
    seconds: number,
    tier?: Tier,
    reads = evidence,
  ): PlanStep => {
    const price = tier && ports.model?.settings.prices[tier];
    const cost_usd = price
      ? costOf({ prompt_tokens: reads + A_REPLY, completion_tokens: A_REPLY }, price)
      : 0;
    return { ...definition, estimate: { cost_usd, seconds }, readiness: 'VERIFIED_HAVE' };
  };
  const idsOf = (steps: { step_id: string }[]) => steps.map(({ step_id }) => step_id);
  const write = { step_id: 'write_1', job: { kind: 'write' } } as const;
  if (!usesModel)
    return [
      ...searches,
      step({ ...write, needs: idsOf(searches), purpose: 'Quotes the best sentences under each heading.' }, 1),
    ];
  if (mission.workers.length === 0)
    return [
      ...searches,
      step({ ...write, needs: idsOf(searches), purpose: mission.purpose }, 20, 'standard'),
    ];

  const review = step(
    {
      step_id: 'review',
      job: { kind: 'review' },
      needs: idsOf(searches),
      purpose: 'Looks at what is missing, and searches again.',
    },
    5,
    'fast',
    0,
  );
  const research = mission.tools.length > 0 && !context.brief.repeat ? [review] : [];
  const lanesOf = ({ id, lanes }: Worker): { step_id: string; lane?: number }[] => {
    const count = lanes?.(given);
    if (count === undefined) return [{ step_id: id }];
    return Array.from({ length: count }, (_, lane) => ({ step_id: `${id}_${lane + 1}`, lane }));
  };
  const workers = mission.workers.flatMap(({ worker, reads = [] }) => {
    const { id, description: purpose, seconds, tier } = worker;
    const needs = idsOf([...(research.length > 0 ? research : searches), ...reads.flatMap(lanesOf)]);
    return lanesOf(worker).map(({ step_id, lane }, _, all) =>
      step(
        { step_id, job: { kind: 'worker', worker: id, lane }, needs, purpose },
        seconds,
        tier,
        evidence / all.length,
      ),
    );
  });
  const verify = step(
    {
      step_id: 'verify',
      job: { kind: 'verify' },
      needs: idsOf(workers),
      purpose: "Checks each worker's result again.",
    },
    1,
  );
  const purpose = 'Writes the report, whose every claim is then checked.';
  // The judges read about as much as the writer does.
  const writing = step(
    {
      ...write,
      needs: idsOf([...(workers.length > 0 ? workers : [...searches, ...research]), verify]),
      purpose,
    },
    75,
    'deep',
    evidence * 2,
  );
  return [...searches, ...research, ...workers, verify, writing];
}

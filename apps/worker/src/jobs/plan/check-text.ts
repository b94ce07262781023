import { wordingOf, type JobOf, type Plans, type StepProduct } from '@warrant/contracts';
import type { JobContext } from '../../job-context.js';
import { judgeRules } from '../report/check-rules.js';

/** The planner's words are kept only if the judge finds no critical fault in them. */
export async function checkText(context: JobContext, job: JobOf<'check_text'>): Promise<StepProduct> {
  const [reasoning, plans] = await Promise.all([
    job.text && context.read<string>(job.text),
    context.read<Plans>(job.plan),
  ]);
  const lines = [...new Set([reasoning ?? '', ...wordingOf(plans)])].filter(Boolean);
  const broken = await judgeRules(context, [
    { heading: 'Notes on how the research is to be planned', lines },
  ]);
  return { outcome: { kind: 'check_text', passed: broken.every(({ severity }) => severity !== 'critical') } };
}

import type { JobOf, StepProduct } from '@warrant/contracts';
import type { JobContext } from '../../job-context.js';
import { judgeRules } from '../report/check-rules.js';

/** Text that went out live is kept only if the judge finds no critical fault in it. */
export async function checkText(context: JobContext, job: JobOf<'check_text'>): Promise<StepProduct> {
  const lines = [await context.read<string>(job.text)];
  const broken = await judgeRules(context, [
    { heading: 'Notes on how the research is to be planned', lines },
  ]);
  return { outcome: { kind: 'check_text', passed: broken.every(({ severity }) => severity !== 'critical') } };
}

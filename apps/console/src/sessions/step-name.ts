import type { Job } from '@warrant/contracts';
import { nameOf } from '../parts/words.js';

const JOBS: Partial<Record<Job['kind'], string>> = {
  route: 'Choose the mission',
  check_text: 'Check the plan’s wording',
  review: 'Review the evidence',
  verify: 'Verify the work',
  judge_claims: 'Check each statement',
  check_rules: 'Check the rules',
  assemble: 'Assemble the report',
};

export function stepName({ job }: { job: Job }): string {
  if (job.kind === 'tool') return nameOf(job.tool);
  return job.kind === 'worker' ? nameOf(job.worker) : (JOBS[job.kind] ?? nameOf(job.kind));
}

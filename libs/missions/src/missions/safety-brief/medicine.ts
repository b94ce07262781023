import { Name } from '@warrant/contracts';
import { drugNames } from '@warrant/evidence';
import type { Given } from '../../given.js';
import type { Input } from '../../inputs.js';

export const medicine: Input<string> = {
  name: 'medicine',
  description: 'Its generic or brand name. Without it, the one medicine that the goal names.',
  type: 'text',
  required: true,
  schema: Name,
  infer({ goal }) {
    const [only, ...others] = drugNames(goal);
    return others.length === 0 ? only : undefined;
  },
};

export const medicineOf = (given: Given): string => given.input(medicine) ?? '';

/** The question for which a medicine's labels are chosen and quoted. */
export const safetyOf = (name: string): string => `safety of ${name}`;

import type { Brief } from '@warrant/contracts';
import { subjectWords, terms } from '@warrant/evidence';
import type { Mission } from './mission.js';
import { specialists } from './specialists.js';

/** The specialist whose field the goal's words point to most. A tie goes to the mission's own. */
export function specialistByWords({ goal, agents = [] }: Brief, mission: Mission): string {
  const words = ` ${goal.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ')}`;
  const asked = new Set(terms(goal));
  const scores = new Map([
    ...specialists.map(
      ({ id, cues }) => [id, cues.filter((cue) => words.includes(` ${cue}`)).length] as const,
    ),
    ...agents.map(({ id, name, description }) => {
      const field = new Set(terms(subjectWords(`${name} ${description}`).join(' ')));
      return [id, [...field].filter((term) => asked.has(term)).length] as const;
    }),
  ]);
  return [...scores.keys()].reduce(
    (best, id) => ((scores.get(id) ?? 0) > (scores.get(best) ?? 0) ? id : best),
    mission.specialist,
  );
}

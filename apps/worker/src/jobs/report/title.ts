import { capitalise } from '@warrant/contracts';
import { shortened } from '../shortened.js';

const LONGEST = 160;

/** An order to Warrant, which means nothing to the colleague who is sent the report. */
const REQUEST = /^(?:please,? )?(?:write|prepare|draft|produce|create|map|give me) (?:an?|the) (?=\S)/i;

export function titleOf(missionName: string, question: string): string {
  // "U.S." keeps its stop.
  const subject = question.replace(REQUEST, '').replace(/(?<=\p{Ll}{4}|\d)\.$/u, '');
  const title = shortened(capitalise(subject), LONGEST);
  return subject.toLowerCase().includes(missionName.toLowerCase()) ? title : `${missionName}: ${title}`;
}

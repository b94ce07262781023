import { z } from 'zod';
import { Claims, defineWorker, selfRating } from '../worker.js';

const YEAR = /\b(?:[Ii]n|[Bb]y|[Ss]ince|[Ff]rom|[Oo]n|[Bb]etween)\b(?: [\w,]+){0,3}? ((?:19|20)\d\d)\b/;

export const timelineBuilder = defineWorker({
  id: 'timeline_builder',
  name: 'Timeline builder',
  description: 'Puts approvals, pivotal results, safety signals and changes of guidance in order.',
  tier: 'fast',
  seconds: 15,
  tools: ['fda_database', 'ema_database'],
  mayFindNothing: true,
  instructions: `You are the timeline builder. List the dated events that shaped what is known about the question: approvals, pivotal results, safety signals, label and guideline changes, retractions. Ten at most.
Each event is one claim that opens with its year ("In 2009, …", "From 1995 to 1996, …"). A routine revision date of a label is not an event. The year must be in the cited sentence, or be the year in that source's header line when the event is the source's own publication. Leave out an event that the evidence does not date, and never supply a date from memory. An empty list is a good answer when nothing is dated.`,
  reply: z.object({ events: Claims, ...selfRating }),

  check({ events }, checking) {
    const misdated = events.filter(
      (event) => YEAR.test(event.text) && checking.sourcesOf(event).length === 0,
    );
    return misdated.length * 2 > events.length
      ? 'Most of the dates are not in the sentences or sources cited for them.'
      : undefined;
  },

  section: {
    heading: 'Timeline',
    present({ events }, presenting) {
      // The date is read from the claim or its source, and so is checked with the claim.
      const entries = events.map((claim) => ({
        date:
          YEAR.exec(claim.text)?.[1] ??
          presenting.sourcesOf(claim)[0]?.snapshot.facts.published?.slice(0, 4) ??
          'Undated',
        claim_id: presenting.enter(claim),
      }));
      entries.sort((one, other) => one.date.localeCompare(other.date));
      return entries.length > 0 ? [{ type: 'timeline', entries }] : [];
    },
  },
});

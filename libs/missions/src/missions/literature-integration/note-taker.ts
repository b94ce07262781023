import { StatedClaim } from '@warrant/contracts';
import { z } from 'zod';
import { bySource, unruled } from '../../lanes.js';
import { Claims, selfRating, specialised } from '../../worker.js';
import { documentProcessor } from '../../workers/document-processor.js';
import { candidatesIn } from './candidates.js';
import { Certainty } from './inputs.js';

export const LANES = 4;
export const MOST_READ = 24;
const FEWEST_A_LANE = 2;

/** Closest first. */
export const Relevance = z.enum(['central', 'useful', 'off_topic']);

const Notes = z.object({
  id: z.string(),
  relevance: Relevance,
  study: StatedClaim.nullable(),
  findings: Claims,
  limitations: Claims,
  certainty: Certainty,
});

/** The second phase. Code writes each paper's entry; this writes its notes. */
export const noteTaker = specialised(documentProcessor, {
  task: 'paper_notes',
  description: 'Bibliography and notes: reads each new paper, and rates its certainty.',
  tools: [],
  mayFindNothing: true,
  lanes: () => LANES,
  assign: (findings, lane) =>
    bySource(candidatesIn(findings).candidates.slice(0, MOST_READ), lane, LANES, FEWEST_A_LANE),
  instructions: `You take notes on papers that an author may cite in their manuscript. Give one verdict for each numbered paper, under its id ("C1"). Every claim in a verdict cites that paper alone.
- relevance: "central" if its own results answer the question, "useful" if they bear on it, and otherwise "off_topic". For an off-topic paper, study is null and the lists are empty.
- study: one finding that states its design, who or what was studied, and how many.
- findings: up to three of its own results that bear on the question, the main one first. If it reports a harm or a null result, that is one of them.
- limitations: up to two. These are inferences unless the paper says so itself. That you saw only an abstract is not one.
- certainty: "high" for a large, well-run randomised trial or a systematic review of such trials; "moderate" for a smaller or flawed trial, a large cohort, or a review that pools cohorts; "low" for anything else, which includes work in animals or cells, a narrative review, and a design that is not stated.`,
  reply: z.object({ verdicts: z.array(Notes), ...selfRating }),
  check: (reply, checking) =>
    unruled(reply, checking) ??
    (reply.verdicts.some(
      ({ relevance, study, findings }) => relevance !== 'off_topic' && (!study || findings.length === 0),
    )
      ? 'A paper that bears on the question lacks its study or its findings.'
      : undefined),
});

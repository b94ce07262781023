import { z } from 'zod';
import { bySource, unruled } from '../../lanes.js';
import { Claims, selfRating, specialised } from '../../worker.js';
import { hypothesisGenerator } from '../../workers/hypothesis-generator.js';
import { lanesFor } from './chapter-integrator.js';
import { skips } from './inputs.js';
import { select } from './selection.js';

const Insights = z.object({
  id: z.string(),
  novelty: Claims,
  connections: Claims,
  implications: Claims,
  studies: Claims,
});

export const INSIGHT_HEADINGS = [
  ['novelty', 'What is new'],
  ['connections', 'Connections to the other papers'],
  ['implications', 'Treatment implications'],
  ['studies', 'Proposed studies'],
] as const;

/** The fourth phase. Each lane writes on its own papers, and reads them all. */
export const insightGenerator = specialised(hypothesisGenerator, {
  task: 'paper_insights',
  description: 'Insights: what each paper adds, how it bears on the others, and what to study next.',
  tools: [],
  mayFindNothing: true,
  lanes: (given) => (skips(given, 'insights') ? 0 : lanesFor(given)),
  assign(findings, lane) {
    const sources = select(findings).chosen.map(({ source }) => source);
    const share = bySource(sources, lane, lanesFor(findings), 1);
    return share && { ...share, sources };
  },
  instructions: `You help an author think about papers that they are about to cite. Give one verdict for each numbered paper, under its id ("C1"). Each list holds up to two inferences, and every one cites that paper. Do not restate its results: the author has notes on those.
- novelty: a mechanism, effect or exception that the paper suggests, worded as a possibility.
- connections: where it agrees or conflicts with another paper in the evidence, and what might explain a conflict. Cite both.
- implications: what it may mean for treatment or prevention, with the risk or doubt that goes with that. Advise nobody.
- studies: a comparison whose result would settle what it leaves open. Give no sample size, dose or duration of your own.`,
  reply: z.object({ verdicts: z.array(Insights), ...selfRating }),
  check: unruled,
});

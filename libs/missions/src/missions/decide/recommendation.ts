import { remark } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { byWorker, compiled, harms, JUDGED, WHAT_WAS_FOUND, written } from '../../sections.js';
import { comparisonSynthesizer } from '../../workers/comparison-synthesizer.js';
import { objectionExplorer } from '../../workers/objection-explorer.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { scenarioConstructor } from '../../workers/scenario-constructor.js';
import { enoughOptions, gridOf } from './grid.js';
import {
  byCriteria,
  criteria,
  options,
  optionsTold,
  ratedOptions,
  searchEachOption,
  vetWeights,
} from './options.js';
import { choiceAmong, decisionRecord, evidenceByOption, namesOf, reasonsFor } from './sections.js';
import { ranked, rankingTable, sensitivity, standingOf, totalText } from './ranking.js';

const rated = ratedOptions(
  byCriteria({ benefit: 0.35, safety: 0.3, 'strength of evidence': 0.25, feasibility: 0.1 }),
  'the courses open to the organisation that asks, doing nothing among them where the evidence speaks to it. They are policies, and never advice to a patient.',
);

function summary(material: Material): Compiled {
  const grid = gridOf(material, rated);
  const all = ranked(grid);
  const [first, second] = all;
  if (!first || !second) return { blocks: grid.caveats.map(remark) };
  const advice =
    second.rank === 1
      ? `${namesOf([first])} is put forward only because it is listed first.`
      : `Recommended: ${namesOf([first])}.`;
  const words = second.rank === 1 ? [...standingOf(grid), advice] : [advice, ...standingOf(grid)];
  return {
    blocks: [
      ...decisionRecord(material, all, first),
      remark(words.join(' ')),
      ...reasonsFor(first, material),
    ],
  };
}

export const recommendation = defineMission({
  id: 'recommendation',
  family: 'decide',
  name: 'Recommendation',
  purpose: 'One reasoned choice among options, with what would change it, put to a person to decide.',
  example: 'Which way of preventing clots after stroke should our formulary adopt?',
  specialist: 'clinical_evidence',
  inputs: [options, criteria],
  vet: vetWeights,
  searchStrategy:
    'Find the best evidence on each option, direct comparisons first, and look as hard for the case against the favourite as for it.',
  angles: ['guideline', 'versus'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database'],
  calls: searchEachOption,
  told: optionsTold,
  workers: sideBySide(comparisonSynthesizer, riskFlagger, objectionExplorer, scenarioConstructor),
  parts: [rated],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('ranking', 'The options compared', (material) => rankingTable(material, rated), JUDGED),
    written(
      'caveats',
      'What the evidence cannot settle',
      'Up to four claims on the weaknesses of the evidence that could most change the choice, whichever option comes first.',
    ),
    compiled('sensitivity', 'What would change the choice', (material) => sensitivity(material, rated)),
    byWorker(scenarioConstructor, JUDGED),
    evidenceByOption(rated, 'The evidence behind each score'),
    WHAT_WAS_FOUND,
    harms('four'),
  ],
  choice: (material) =>
    choiceAmong(
      'Which option do you choose?',
      ranked(gridOf(material, rated)),
      (option) => `weighted total ${totalText(option)} out of 5`,
    ),
  check: (finished) => enoughOptions(finished, rated),
});

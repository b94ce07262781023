import { capitalise } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { label, remark } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { byWorker, compiled, harms, JUDGED, WHAT_WAS_FOUND, written } from '../../sections.js';
import { table } from '../../worker.js';
import { gapDetector } from '../../workers/gap-detector.js';
import { patternMatcher } from '../../workers/pattern-matcher.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { OUTLOOKS, scenarioConstructor } from '../../workers/scenario-constructor.js';
import { WORST, worstRegrets } from './arithmetic.js';
import { enoughOptions, gridOf } from './grid.js';
import { options, optionsTold, ratedOptions, searchEachOption } from './options.js';
import {
  choiceAmong,
  decisionRecord,
  evidenceByOption,
  figureCell,
  namesOf,
  reasonsFor,
  scoreCells,
} from './sections.js';

const rated = ratedOptions(
  {
    noun: 'scenario',
    of(findings) {
      const [scenarios] = findings.repliesOf(scenarioConstructor);
      return OUTLOOKS.map((name) => ({ name, weight: 1, detail: scenarios?.reply[name].outcome.text }));
    },
    scale:
      '"basis" is one short inference of the form "If …, then this option …", citing the sentences that it follows from. "score" is how well the option serves the aim in that scenario, from 1 (badly) to 5 (very well). Rate every option in every scenario, by the same yardstick.',
  },
  'the strategies open to the organisation that asks: courses that differ in what they bet on, such as committing now, staging it, or waiting for evidence.',
);

/** Least worst regret first; then the better in the expected scenario. */
function byRegret(material: Material) {
  const grid = gridOf(material, rated);
  const regrets = worstRegrets(grid.scores);
  const expected = grid.columns.findIndex(({ name }) => name === 'expected');
  const ordered = grid.options
    .map((option, index) => ({
      ...option,
      regret: regrets[index] ?? 0,
      expected: option.ratings[expected]?.score ?? WORST,
    }))
    .sort((one, other) => one.regret - other.regret || other.expected - one.expected);
  return { ...grid, ordered };
}

function summary(material: Material): Compiled {
  const { ordered, caveats } = byRegret(material);
  const [first, second] = ordered;
  if (!first || !second) return { blocks: caveats.map(remark) };
  const bolder = ordered.filter(({ expected }) => expected > first.expected);
  const words = [
    `Recommended: ${namesOf([first])}.`,
    first.regret === 0
      ? "On a model's ratings, no other strategy does better in any scenario."
      : `On a model's ratings, it falls short of the best strategy by at most ${counted(first.regret, 'point')} of 5 in any scenario, and no other falls short by less.`,
    ...(second.regret === first.regret
      ? [
          `${namesOf([second])} is as safe a bet, and ${second.expected < first.expected ? 'does worse if things go as expected' : 'nothing here tells the two apart'}.`,
        ]
      : []),
    ...(bolder.length > 0
      ? [`${namesOf(bolder)} would do better if things go as expected, at more risk.`]
      : []),
    ...caveats,
  ];
  return {
    blocks: [
      ...decisionRecord(material, ordered, first),
      remark(words.join(' ')),
      ...reasonsFor(first, material),
    ],
  };
}

function payoffs(material: Material): Compiled {
  const { ordered, columns } = byRegret(material);
  const rows = ordered.map((option) => [
    label(option.name),
    ...scoreCells(option, material),
    figureCell(String(option.regret), option, material),
  ]);
  const note =
    'Scores run from 1 to 5 (best), and one with no evidence counts as 1. Regret, which code computes, is how far a strategy falls short of the best one in a scenario. No scenario is given a probability.';
  return {
    blocks: table(['Strategy', ...columns.map(({ name }) => capitalise(name)), 'Worst regret'], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

export const strategyFormation = defineMission({
  id: 'strategy_formation',
  family: 'decide',
  name: 'Strategy',
  purpose:
    'Strategies tried against a favourable, an expected and an adverse future, and the one with least regret put to a person.',
  example: 'What should our evidence strategy be for metformin in cancer prevention?',
  specialist: 'market_intelligence',
  inputs: [options],
  searchStrategy:
    'Find where things stand and what could change them: results so far, trials still running, competitors, and what regulators have decided.',
  angles: ['ongoing trial', 'unmet need'],
  tools: [
    'rag_search',
    'pubmed_search',
    'clinical_trial_search',
    'fda_database',
    'patent_search',
    'news_search',
  ],
  calls: searchEachOption,
  told: optionsTold,
  workers: sideBySide(scenarioConstructor, patternMatcher, gapDetector, riskFlagger),
  parts: [rated],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    written(
      'position',
      'Where things stand',
      'Up to five findings that any strategy must start from, the most decisive first.',
    ),
    byWorker(scenarioConstructor, JUDGED),
    compiled('payoffs', 'Strategies against scenarios', payoffs, JUDGED),
    evidenceByOption(rated, 'The reasoning behind each score'),
    written(
      'first_moves',
      'Worth doing whichever is chosen',
      'Up to three inferences, each naming a step that would settle the main uncertainty or that every strategy needs.',
    ),
    WHAT_WAS_FOUND,
    harms('three'),
  ],
  choice: (material) =>
    choiceAmong(
      'Which strategy do you choose?',
      byRegret(material).ordered,
      ({ regret, ratings }) =>
        `scores ${ratings.map((rating) => rating?.score ?? 'none').join(', ')}; worst regret ${regret}`,
    ),
  check: (finished) => enoughOptions(finished, rated),
});

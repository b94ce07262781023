import { capitalise } from '@warrant/contracts';
import { inWords, label, remark } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { compiled, harms, JUDGED, WHAT_WAS_FOUND, written } from '../../sections.js';
import { table } from '../../worker.js';
import { comparisonSynthesizer } from '../../workers/comparison-synthesizer.js';
import { objectionExplorer } from '../../workers/objection-explorer.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
import { dominates } from './arithmetic.js';
import { enoughOptions, gridOf, type Option } from './grid.js';
import { byCriteria, criteria, options, optionsTold, ratedOptions, searchEachOption } from './options.js';
import { evidenceByOption, namesOf, scoreCells } from './sections.js';

const rated = ratedOptions(
  byCriteria({ benefit: 1, safety: 1, convenience: 1, cost: 1 }),
  'the options to be weighed against one another.',
);

const scoresOf = ({ ratings }: Option) => ratings.map((rating) => rating?.score);

function frontierOf(material: Material) {
  const grid = gridOf(material, rated);
  const bettersOf = (option: Option) =>
    grid.options.filter((other) => dominates(scoresOf(other), scoresOf(option)));
  const frontier = grid.options.filter((option) => bettersOf(option).length === 0);
  return {
    ...grid,
    bettersOf,
    frontier,
    beaten: grid.options.filter((option) => !frontier.includes(option)),
  };
}

function summary(material: Material): Compiled {
  const { options: all, frontier, beaten, caveats } = frontierOf(material);
  const verdict =
    frontier.length === 1
      ? `On a model's ratings there is no trade-off: ${namesOf(frontier)} is at least as good as every other option on every criterion.`
      : `On a model's ratings, nothing dominates ${namesOf(frontier)}, so the choice among them turns on what you value.`;
  const setAside =
    frontier.length > 1 && beaten.length > 0
      ? [
          `${namesOf(beaten)} can be set aside, as another option is no worse on anything and better on something.`,
        ]
      : [];
  return { blocks: [...(all.length > 1 ? [verdict, ...setAside] : []), ...caveats].map(remark) };
}

function dominance(material: Material): Compiled {
  const { columns, frontier, beaten, bettersOf } = frontierOf(material);
  const rows = [...frontier, ...beaten].map((option) => [
    label(option.name),
    label(frontier.includes(option) ? 'Nothing' : namesOf(bettersOf(option))),
    ...scoreCells(option, material),
  ]);
  const note =
    'Scores run from 1 to 5 (best). No weights are used. An option counts as dominated only if that holds whatever the missing scores would have been.';
  return {
    blocks: table(['Option', 'Dominated by', ...columns.map(({ name }) => capitalise(name))], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

function exchanges(material: Material): Compiled {
  const { columns, frontier } = frontierOf(material);
  const rows = frontier.flatMap((one, index) =>
    frontier.slice(index + 1).map((other) => {
      const margins = columns.map(({ name }, column) => {
        const [mine, theirs] = [scoresOf(one)[column], scoresOf(other)[column]];
        return { text: `${name} (${mine} against ${theirs})`, name, margin: (mine ?? NaN) - (theirs ?? NaN) };
      });
      const those = (texts: string[]) => label(capitalise(inWords(texts)) || 'Nothing');
      return [
        ...[label(one.name), label(other.name)],
        those(margins.flatMap(({ text, margin }) => (margin > 0 ? text : []))),
        those(margins.flatMap(({ text, margin }) => (margin < 0 ? text : []))),
        those(margins.flatMap(({ name, margin }) => (Number.isNaN(margin) ? name : []))),
      ];
    }),
  );
  return { blocks: table(['Choosing', 'Over', 'Gains', 'Gives up', 'Unknown'], rows) };
}

export const tradeOffAnalysis = defineMission({
  id: 'trade_off_analysis',
  family: 'decide',
  name: 'Trade-off analysis',
  purpose: 'The options that nothing dominates, and what each gains and gives up against the others.',
  example: 'What are the trade-offs between heparin, aspirin and compression devices after hip surgery?',
  specialist: 'clinical_evidence',
  inputs: [options, criteria],
  searchStrategy:
    'Look first for studies that compare the options directly, then for the benefits, harms and burdens of each.',
  angles: ['versus', 'adverse effects'],
  tools: ['rag_search', 'pubmed_search', 'fda_database'],
  calls: searchEachOption,
  told: optionsTold,
  workers: sideBySide(comparisonSynthesizer, riskFlagger, objectionExplorer),
  parts: [rated],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('dominance', 'Which options nothing dominates', dominance, JUDGED),
    compiled('exchanges', 'What is given up for what', exchanges),
    written(
      'depends',
      'For whom the balance shifts',
      'Up to four claims on a group or setting in which one of the options does better or worse than usual.',
    ),
    evidenceByOption(rated, 'The evidence behind each score'),
    WHAT_WAS_FOUND,
    harms('four'),
  ],
  check: (finished) => enoughOptions(finished, rated),
});

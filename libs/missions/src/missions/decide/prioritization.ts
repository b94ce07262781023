import { idsOf, remark } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { compiled, harms, JUDGED, WHAT_WAS_FOUND } from '../../sections.js';
import { dataExtractor } from '../../workers/data-extractor.js';
import { priorityScorer } from '../../workers/priority-scorer.js';
import { riskFlagger } from '../../workers/risk-flagger.js';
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
import { evidenceByOption, reasonsFor } from './sections.js';
import { ranked, rankingTable, sensitivity, standingOf } from './ranking.js';

const rated = ratedOptions(
  byCriteria({ impact: 0.4, 'strength of evidence': 0.25, safety: 0.2, feasibility: 0.15 }),
  'the things to be put in order.',
);

function summary(material: Material): Compiled {
  const grid = gridOf(material, rated);
  const [first] = ranked(grid);
  return { blocks: [...standingOf(grid).map(remark), ...(first ? reasonsFor(first, material) : [])] };
}

function ranking(material: Material): Compiled {
  const all = ranked(gridOf(material, rated));
  const { blocks, note } = rankingTable(material, rated);
  if (all.length < 3) return { blocks, note };
  const bars = all.map(({ name, total }) => ({ label: name.slice(0, 120), value: Number(total.toFixed(2)) }));
  const input = { chart: 'bar', title: "Weighted total of a model's ratings", value_title: 'Out of 5', bars };
  const claim_ids = idsOf(
    all.map(({ ratings }) => ratings.find(Boolean)?.basis),
    material,
  );
  return { blocks: [...blocks, { type: 'chart', input, claim_ids }], note };
}

export const prioritization = defineMission({
  id: 'prioritization',
  family: 'decide',
  name: 'Prioritisation',
  purpose: 'A weighted ranking of several candidates, and the weights at which it would change.',
  example:
    'Rank exercise, metformin and acarbose for preventing diabetes by benefit (50%), safety (30%) and cost (20%).',
  specialist: 'clinical_evidence',
  inputs: [options, criteria],
  vet: vetWeights,
  searchStrategy:
    'Search for each candidate by itself and in the same way, covering every criterion that the question names.',
  angles: ['effectiveness', 'adverse effects'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database'],
  calls: searchEachOption,
  told: optionsTold,
  workers: sideBySide(dataExtractor, priorityScorer, riskFlagger),
  parts: [rated],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('ranking', 'Ranking', ranking, JUDGED),
    compiled('sensitivity', 'The weights at which it would change', (material) =>
      sensitivity(material, rated),
    ),
    evidenceByOption(rated, 'The evidence behind each score'),
    WHAT_WAS_FOUND,
    harms('four'),
  ],
  check: (finished) => enoughOptions(finished, rated),
});

import type { SessionSource } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { cell, remark, standing } from '../../cells.js';
import { isCutShort } from '../../changes/found.js';
import type { Compiled, Material } from '../../material.js';
import { table } from '../../worker.js';
import { valuesIn, type Value } from './values.js';

/** A report holds 2,000 claims, and a trial takes up to eleven. */
const MOST_TRIALS = 120;
const MOST_OUTCOMES = 5;

/** Where each value stands in the sentences that `clinical_trial_search` makes of a record. */
const COLUMNS = {
  Trial: /^(NCT\d{8})\b/,
  Sponsor: /^NCT\d{8}\b.*, sponsored by (.+\b(?:Inc|Ltd|Co|Corp|\p{L}\.\p{L})\.$|.+(?=\.$))/u,
  'What it studies': /^NCT\d{8}\b.*? (?:trial|study) (?:of|in) (.+?)(?:, sponsored by |\.$)/,
  Phase: /^NCT\d{8}\b.*? is an? ((?:early )?phase \d(?:\/phase \d)?)/,
  Status: /^The status of NCT\d{8} is ([^;.]+)/,
  Enrolment: /^The \w+ enrolment of NCT\d{8} is (\d+)/,
  'Primary outcome': /^(?:A planned primary outcome of NCT\d{8} is|In NCT\d{8}, the primary outcome) “(.+?)”/,
};

type Column = keyof typeof COLUMNS;

const NAMES = Object.keys(COLUMNS) as Column[];

/** Posted results name their outcome in every sentence, so each value is taken once. */
function columnOf(source: SessionSource, column: Column): Value[] {
  const values = valuesIn(source, COLUMNS[column]).flat();
  const distinct = values.filter(({ text }, index) => values.findIndex((one) => one.text === text) === index);
  return distinct.slice(0, column === 'Primary outcome' ? MOST_OUTCOMES : 1);
}

/** Straight from the registry's records, with no model between. */
export function registeredTrials(material: Material): Compiled {
  const records = material.sources.filter(({ snapshot }) => snapshot.kind === 'trial');
  const trials = records
    .slice(0, MOST_TRIALS)
    .map((source) => new Map(NAMES.map((name) => [name, standing(columnOf(source, name), material)])))
    .filter((trial) => trial.get('Trial')?.length);
  if (trials.length === 0) return { blocks: [] };

  const valueOf = (trial: (typeof trials)[number], column: Column) =>
    trial.get(column)?.flatMap((claim) => material.standing(claim)?.text ?? [])[0];
  const tally = (column: Column) => {
    const values = trials.map((trial) => valueOf(trial, column)?.toLowerCase() ?? 'none stated').sort();
    return [...new Set(values)]
      .map((value) => `${value} (${values.filter((one) => one === value).length})`)
      .join(', ');
  };
  const sponsors = new Set(trials.flatMap((trial) => valueOf(trial, 'Sponsor') ?? []));
  const rows = trials
    .toSorted((one, other) =>
      (valueOf(one, 'Sponsor') ?? '').localeCompare(valueOf(other, 'Sponsor') ?? '', 'en'),
    )
    .map((trial) => [...trial.values()].map((claims) => cell(claims, material)));
  const isPart =
    records.length > MOST_TRIALS ||
    material.calls.some((call) => call.tool === 'clinical_trial_search' && isCutShort(call));
  return {
    blocks: [
      remark(
        `The table has ${counted(trials.length, 'trial')}, from ${counted(sponsors.size, 'sponsor')}. By phase: ${tally('Phase')}. By status: ${tally('Status')}.`,
      ),
      ...(isPart ? [remark('More trials matched than are shown here. The search log has the numbers.')] : []),
      ...table(NAMES, rows),
    ],
    note: 'Each cell is copied from the registry, as its sponsor entered it. Enrolment may be the planned number, and a trial’s primary outcomes past the fifth are left out.',
  };
}

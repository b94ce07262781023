import type { SessionSource } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { cell, label, remark, standing } from '../../cells.js';
import type { Compiled, Findings, Material } from '../../material.js';
import { table, type Entry } from '../../worker.js';
import { valuesIn, type Value } from './values.js';

export const REGISTRY = 'clinical_trial_search';

export const NONE_GIVEN = label('none given');

/** Three searches at the tool's limit. Each trial takes up to twelve claims. */
const MOST_TRIALS = 600;
const MOST_OUTCOMES = 5;

/** Where each value stands in the sentences that `clinical_trial_search` makes of a record. */
const COLUMNS = {
  Trial: /^(NCT\d{8})\b/,
  Sponsor: /^NCT\d{8}\b.*, sponsored by (.+\b(?:Inc|Ltd|Co|Corp|\p{L}\.\p{L})\.$|.+(?=\.$))/u,
  Phase: /^NCT\d{8}\b.*? is an? ((?:early )?phase \d(?:\/phase \d)?|observational|expanded access)/,
  Status: /^The status of NCT\d{8} is ([^;.]+)/,
  'Primary outcome': /^(?:A planned primary outcome of NCT\d{8} is|In NCT\d{8}, the primary outcome) “(.+?)”/,
  'What it studies': /^NCT\d{8}\b.*? (?:trial|study) (?:of|in) (.+?)(?:, sponsored by |\.$)/,
  Enrolment: /^The \w+ enrolment of NCT\d{8} is (\d+)/,
  'Primary completion': /^The dates of NCT\d{8} are: .*?primary completion ([\d-]+(?: \(estimated\))?)/,
};

type Column = keyof typeof COLUMNS;

const NAMES = Object.keys(COLUMNS) as Column[];

/** Posted results name their outcome in every sentence, so each value is taken once. */
function columnOf(source: SessionSource, column: Column): Value[] {
  const values = valuesIn(source, COLUMNS[column]).flat();
  const distinct = values.filter(({ text }, index) => values.findIndex((one) => one.text === text) === index);
  return distinct.slice(0, column === 'Primary outcome' ? MOST_OUTCOMES : 1);
}

export const recordsIn = ({ sources }: Findings): SessionSource[] =>
  sources.filter(({ snapshot }) => snapshot.kind === 'trial');

/** As the record has it, whether or not a reviewer has struck it. */
export const statedIn = (source: SessionSource, column: Column): string | undefined =>
  columnOf(source, column)[0]?.text;

/** "Phase 1/phase 2" lies between its two, "Early phase 1" before phase 1, and a study with no phase at 0. */
export function progressOf(phase = ''): number {
  const numbers = (phase.match(/\d/g) ?? []).map(Number);
  const mean = numbers.reduce((sum, number) => sum + number, 0) / Math.max(1, numbers.length);
  return /^early/i.test(phase) ? mean / 2 : mean;
}

export const isOpen = (status = ''): boolean => /recruiting$|^enrolling/i.test(status);

export interface Trial {
  claims(column: Column): Entry[];
  text(column: Column): string | undefined;
}

/** Straight from the registry's records, with no model between. */
export const trialsIn = (material: Material): Trial[] =>
  recordsIn(material)
    .slice(0, MOST_TRIALS)
    .map((source): Trial => {
      const values = new Map(NAMES.map((name) => [name, standing(columnOf(source, name), material)]));
      const claims = (column: Column) => values.get(column) ?? [];
      return { claims, text: (column) => claims(column).map((one) => material.standing(one)?.text)[0] };
    })
    .filter((trial) => trial.text('Trial'));

const opennessOf = (trial: Trial) => Number(isOpen(trial.text('Status')));

const openFirst = (one: Trial, other: Trial): number => opennessOf(other) - opennessOf(one);

export const furthestFirst = (one: Trial, other: Trial): number =>
  progressOf(other.text('Phase')) - progressOf(one.text('Phase')) || openFirst(one, other);

/** How many trials there are, and how many more the registry holds. */
export function trialCounts(trials: Trial[], findings: Findings): string[] {
  if (trials.length === 0) return [];
  const tally = (column: Column, sorted: Trial[]) => {
    const values = sorted.map((trial) => trial.text(column)?.toLowerCase() ?? 'none given');
    return [...new Set(values)]
      .map((value) => `${value} (${values.filter((one) => one === value).length})`)
      .join(', ');
  };
  const sponsors = new Set(trials.flatMap((trial) => trial.text('Sponsor') ?? []));
  const read = recordsIn(findings).length;
  return [
    `This covers ${counted(trials.length, 'trial')}, from ${counted(sponsors.size, 'sponsor')}. By phase: ${tally('Phase', trials.toSorted(furthestFirst))}. By status: ${tally('Status', trials.toSorted(openFirst))}.`,
    ...findings.calls
      .filter(({ tool, total_count, kept }) => tool === REGISTRY && (total_count ?? 0) > kept)
      .map(
        ({ input, total_count, kept }) =>
          `This is not every trial: the registry matched ${total_count ?? 0} for “${String(input.query)}”, and the ${kept} that it ranks first were read. Ask about a narrower condition or one drug to get them all.`,
      ),
    ...(read > MOST_TRIALS
      ? [`The searches returned ${read} trials, and the table holds the first ${MOST_TRIALS}.`]
      : []),
  ];
}

export function trialTable(trials: Trial[], material: Material): Compiled {
  if (trials.length === 0) return { blocks: [] };
  const columns = NAMES.filter((name) => trials.some((trial) => trial.text(name)));
  const sponsorOf = (trial: Trial) => trial.text('Sponsor') ?? '';
  const rows = trials
    .toSorted(
      (one, other) => furthestFirst(one, other) || sponsorOf(one).localeCompare(sponsorOf(other), 'en'),
    )
    .map((trial) => columns.map((name) => cell(trial.claims(name), material, NONE_GIVEN)));
  return {
    blocks: table(columns, rows),
    note: 'Each cell is copied from the registry, as its sponsor entered it. Enrolment may be the planned number, and a trial’s primary outcomes past the fifth are left out.',
  };
}

export function registeredTrials(material: Material): Compiled {
  const trials = trialsIn(material);
  const { blocks, note } = trialTable(trials, material);
  return { blocks: [...trialCounts(trials, material).map(remark), ...blocks], note };
}

import type { SessionSource } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { cell, inWords, label, remark, standing } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { compiled } from '../../sections.js';
import { table } from '../../worker.js';
import { valuesIn } from './values.js';

/** Where each value stands in the sentences that `ema_database` makes of a referral, a letter or an assessment. */
const ACTION = /^EMA lists a (.+ on “.+”)\.?$/;
const TYPE = /^EMA classes the .+ as “(.+)”\.?$/;
const STEP = /^The .+” (?:was )?(.+) on (\d{4}-\d\d-\d\d)\.$/;
const OUTCOME = /^The (?:regulatory outcome of|PRAC’s recommendation in) the .+ is “(.+)”\.?$/;

const LISTS = { referrals: 'referral', dhpc: 'safety letter', psusa: 'periodic safety assessment' };

function rowOf(source: SessionSource) {
  const [step, date] = valuesIn(source, STEP).at(-1) ?? [];
  const [action, type, outcome] = [ACTION, TYPE, OUTCOME].map((form) => valuesIn(source, form)[0]?.[0]);
  return { date, action, type, step, outcome };
}

/** "None" is said only of a list that was read. */
function extentOf({ calls }: Material): string[] {
  const lists = Object.entries(LISTS).map(([report, noun]) => ({
    noun,
    searches: calls.filter(({ tool, input }) => tool === 'ema_database' && input.report === report),
  }));
  const empty = lists.filter(
    ({ searches }) => searches.length > 0 && searches.every(({ status }) => status === 'empty'),
  );
  return [
    ...lists.flatMap(({ noun, searches }) =>
      searches.flatMap(({ total_count, kept }) =>
        total_count && total_count > kept
          ? `EMA lists ${counted(total_count, noun)}, of which the newest ${kept} are here.`
          : [],
      ),
    ),
    ...(empty.length > 0
      ? [`For this medicine EMA lists ${inWords(empty.map(({ noun }) => `no ${noun}`))}.`]
      : []),
  ];
}

function actions(material: Material): Compiled {
  const rows = material.sources
    .filter(({ tool }) => tool === 'ema_database')
    .map(rowOf)
    .filter(({ action }) => standing([action], material).length > 0)
    .sort((one, other) => (other.date?.text ?? '').localeCompare(one.date?.text ?? ''))
    .map((row) => Object.values(row).map((value) => cell([value], material, label('–'))));
  return {
    blocks: [
      ...table(['Date', 'Action', 'Type', 'Latest step', 'Outcome'], rows),
      ...extentOf(material).map(remark),
    ],
    note:
      rows.length > 0
        ? 'EMA’s lists do not say what was found: each reference links to the page that does. “Variation” means that the authorisation, usually its label, was to be changed, and “maintenance” that it was not. A referral’s outcome is what EMA’s safety committee (PRAC) recommended.'
        : undefined,
  };
}

export const EU_SAFETY_ACTIONS = compiled('eu_actions', 'EU safety reviews and letters', actions);

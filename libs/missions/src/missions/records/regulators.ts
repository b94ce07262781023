import type { SessionSource } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { cell, label, remark, standing } from '../../cells.js';
import type { Compiled, Material } from '../../material.js';
import { compiled } from '../../sections.js';
import { table } from '../../worker.js';
import { valuesIn } from './values.js';

const MOST_REACTIONS = 8;
const MOST_DECISIONS = 12;

const ALL_REPORTS = /^(?:As of \S+ )?FAERS held (\d+) (adverse event reports that name .+)\.$/;
const REACTION = /^(?:As of \S+ )?FAERS held (\d+) reports .+ and list the reaction (.+)\.$/;

/** What starts or ends a product's time on the market. Supplements and opinions are left to the record itself. */
const DECISION =
  /^(The FDA approved application .+|.+ was first authorised in the EU|.+ was (?:refused|withdrawn|suspended)|The EU authorisation of .+ ended) on (\d{4}-\d\d-\d\d)\b/;

const recordsIn = ({ sources }: Material) => sources.filter(({ snapshot }) => snapshot.kind === 'regulatory');

const caveatsOf = (sources: SessionSource[]) =>
  [...new Set(sources.flatMap(({ snapshot }) => snapshot.facts.caveats ?? []))].join(' ') || undefined;

function reportCounts(material: Material): Compiled {
  const counts = recordsIn(material).filter((source) => valuesIn(source, REACTION).length > 0);
  return {
    blocks: counts.flatMap((source) => [
      remark(
        `${source.snapshot.title}, as of ${source.snapshot.facts.published ?? 'the search'}, with the commonest reactions:`,
      ),
      ...table(
        ['Reaction', 'Reports'],
        [...valuesIn(source, ALL_REPORTS), ...valuesIn(source, REACTION).slice(0, MOST_REACTIONS)]
          .filter((row) => standing(row, material).length === row.length)
          .map((row) => row.toReversed().map((value) => cell([value], material))),
      ),
    ]),
    note: caveatsOf(counts),
  };
}

function decisions(material: Material): Compiled {
  const all = recordsIn(material)
    .flatMap((source) => valuesIn(source, DECISION).map(([event, date]) => ({ source, event, date })))
    .sort((one, other) => (one.date?.text ?? '').localeCompare(other.date?.text ?? ''));
  const inEurope = ({ source }: (typeof all)[number]) => 'ema_product' in source.snapshot.identifiers;
  // An old drug has dozens of US generics, which must not crowd out the other regulator.
  const shown = new Set(
    [true, false].flatMap((side) => all.filter((one) => inEurope(one) === side).slice(0, MOST_DECISIONS / 2)),
  );
  const rows = all
    .filter((one) => shown.has(one) && standing([one.event, one.date], material).length === 2)
    .map((one) => [
      label(inEurope(one) ? 'EU' : 'US'),
      cell([one.date], material),
      cell([one.event], material),
    ]);
  if (rows.length === 0) return { blocks: [] };
  const later = all.length - shown.size;
  return {
    blocks: [
      ...table(['Where', 'Date', 'Decision'], rows),
      ...(later > 0 ? [remark(`The records that were read hold ${counted(later, 'later decision')}.`)] : []),
    ],
    note: 'These are the applications that the searches returned. An ingredient may have earlier ones, and EMA lists only central authorisations.',
  };
}

export const REPORT_COUNTS = compiled('report_counts', 'Adverse event reports to the FDA', reportCounts);

export const APPROVAL_HISTORY = compiled('approval_history', 'Approval history', decisions);

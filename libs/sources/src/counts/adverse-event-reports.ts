import { z } from 'zod';
import { DRUG_FIELDS, FAERS } from '../openfda/adverse-events.js';
import { askFda, inAnyField, publicUrl } from '../openfda/endpoint.js';
import type { SourceContext } from '../providers/providers.js';
import { lastDay, phrase } from '../search-input.js';
import { sinceFirstRecord, type Counts } from './counts.js';

const USUAL_YEARS = 10;
const FIRST_YEAR = 2004;

/** A count by date has a row for each day that has a report, and takes no limit. */
const day = z.object({ time: z.string().regex(/^\d{8}$/), count: z.number() });

export async function countAdverseEventReports(
  { drug, reaction, from_year }: { drug: string; reaction?: string; from_year?: number },
  context: SourceContext,
): Promise<Counts> {
  const today = new Date().toISOString().slice(0, 10);
  const thisYear = Number(today.slice(0, 4));
  const first = Math.max(FIRST_YEAR, from_year ?? thisYear - USUAL_YEARS);
  const since = (year: number) => `receivedate:[${year}0101 TO ${today.replaceAll('-', '')}]`;
  const listing = reaction ? [`patient.reaction.reactionmeddrapt:${phrase(reaction)}`] : [];
  const query = {
    search: [`(${inAnyField(DRUG_FIELDS, drug)})`, ...listing, since(first)].join(' AND '),
    count: 'receivedate',
  };
  // FAERS is published months late. Only the reports on all drugs show where it ends: one drug's may just be few.
  const [own, all] = await Promise.all([
    askFda('event', query, day, context),
    askFda('event', { search: since(thisYear - 2), count: 'receivedate' }, day, context),
  ]);
  const newest = [...own.results, ...all.results].reduce(
    (latest, { time }) => (time > latest ? time : latest),
    '',
  );
  const end = newest.replace(/(\d{4})(\d\d)/, '$1-$2-');

  const byMonth = new Map<string, number>();
  for (let year = first; year <= thisYear; year++) {
    for (let number = 1; number <= 12; number++) {
      const month = `${year}-${String(number).padStart(2, '0')}`;
      if (lastDay(month) <= end && lastDay(month) < today) byMonth.set(month, 0);
    }
  }
  for (const { time, count } of own.results) {
    const month = `${time.slice(0, 4)}-${time.slice(4, 6)}`;
    if (byMonth.has(month)) byMonth.set(month, (byMonth.get(month) ?? 0) + count);
  }
  const subject = reaction ? `${drug} and ${reaction}` : drug;
  return {
    name: `the count of FAERS reports on ${subject}`,
    title: `FAERS reports on ${subject}`,
    counts: sinceFirstRecord([...byMonth]),
    account: [
      `The adverse event reports that name ${drug}, as a suspect drug or as one taken at the same time,${reaction ? ` and list the reaction ${reaction},` : ''} were counted by the month in which the FDA first received them.`,
      `The reports in openFDA reach to ${end}, and any month that was unfinished then was left out.`,
    ],
    url: publicUrl('event', query),
    facts: { ...FAERS, venue: `Computed from the ${FAERS.venue}`, published: own.updated },
  };
}

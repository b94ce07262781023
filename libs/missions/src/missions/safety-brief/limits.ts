import { labelsOn } from '@warrant/report';
import { inWords, mentions, remark } from '../../cells.js';
import { isUnanswered } from '../../changes/found.js';
import type { Call, Compiled, Findings } from '../../material.js';
import { safetyOf } from './medicine.js';

export const LIMITS_HEADING = 'What this brief does not cover';

interface Register {
  name: string;
  holds(call: Call): boolean;
}

const atFda = (name: string, type: string): Register => ({
  name,
  holds: ({ tool, input }) => tool === 'fda_database' && input.query_type === type,
});

const atEma = (name: string, report: string): Register => ({
  name,
  holds: ({ tool, input }) => tool === 'ema_database' && (input.report ?? 'medicines') === report,
});

const US_LABELS = atFda('US labels', 'labels');
const EU_MEDICINES = atEma('EU authorisations', 'medicines');

const REGISTERS = [
  atFda('the FDA’s adverse event reports', 'adverse_events'),
  atFda('US approvals', 'approvals'),
  EU_MEDICINES,
  atEma('EU referrals', 'referrals'),
  atEma('EU safety letters', 'dhpc'),
  atEma('EU periodic safety assessments', 'psusa'),
];

/** Said by code, since a reader takes whatever a brief on two regions does not mention to hold in both. */
export function limitsOn(name: string, findings: Findings): Compiled {
  const calls = findings.calls.filter(({ input }) =>
    mentions(String(input.query ?? input.search_term), name),
  );
  const answered = (register: Register) =>
    calls.filter((call) => register.holds(call) && !isUnanswered(call));
  const labels = labelsOn(safetyOf(name), findings.sources);
  const [us, eu] = ['US', 'EU'].map((where) => labels.find(({ region }) => region === where)?.source);
  const isNational = answered(EU_MEDICINES).length > 0 && !isCentral(name, answered(EU_MEDICINES));
  const unread = REGISTERS.filter((register) => answered(register).length === 0);
  const usLabels = Math.max(0, ...answered(US_LABELS).map(({ total_count }) => total_count ?? 0));

  const limits = [
    !us &&
      `No US label for ${name} was read. Upload its prescribing information from DailyMed, and run the brief again.`,
    !eu &&
      `No EU label for ${name} was read, so nothing here says what it warns of: Warrant cannot fetch a summary of product characteristics (SmPC). Download it from ${isNational ? 'a national medicines agency' : 'the medicine’s page on EMA’s website, or from a national medicines agency'}, upload it, and run the brief again.`,
    `There are no EU counts of adverse event reports, since Warrant cannot search EudraVigilance. Look up ${name} at adrreports.eu.`,
    isNational &&
      `EMA lists only centrally authorised medicines, and no current one is ${name} alone. It may be authorised country by country: for those dates and decisions, ask the national agencies.`,
    unread.length > 0 &&
      `These were not read, so their absence below means nothing: ${inWords(unread.map((one) => one.name))}. The search log shows whether each failed, is switched off or was not asked.`,
    us &&
      usLabels > 1 &&
      `The US label is “${us.snapshot.title}”, one of ${usLabels} that name ${name}. Other brands and forms may warn of other things: to read one, name it as the medicine.`,
  ];
  return { blocks: limits.flatMap((text) => (text ? remark(text) : [])) };
}

/** A combination that holds the substance says nothing of how the substance alone came to market. */
const isCentral = (name: string, calls: Call[]): boolean =>
  calls
    .flatMap(({ sources }) => sources)
    .some(({ snapshot: { text } }) => {
      const [, held = ''] = /^The active substance of .+? is (.+)$/m.exec(text) ?? [];
      const isCombination = / and |\//.test(held) && mentions(held, name);
      return /^EMA lists the status of .+ as Authorised\.$/m.test(text) && !isCombination;
    });

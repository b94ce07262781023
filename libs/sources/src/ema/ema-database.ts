import type { Tool } from '@warrant/contracts';
import { z } from 'zod';
import type { SourceContext } from '../providers/providers.js';
import { drugsIn } from '../question.js';
import { notes } from '../reading/text.js';
import { fitQuery, maxResults, operatorNote, plainWords, searchText } from '../search-input.js';
import { medicineFields, medicineFinding } from './medicine-finding.js';
import { humanMedicines, type Medicine } from './medicines-report.js';
import type { Report } from './report.js';
import { latestDateOf, safetyFields, safetyFinding } from './safety-finding.js';
import { assessments, letters, referrals, type SafetyAction } from './safety-reports.js';

const SAFETY_REPORTS = { referrals, dhpc: letters, psusa: assessments };

const reportName = z.enum(['medicines', 'referrals', 'dhpc', 'psusa']);

const input = z.strictObject({
  query: searchText.describe(
    'A medicine or an active substance; in `medicines`, also a disease or a company',
  ),
  report: reportName
    .optional()
    .describe(
      '`medicines` (the default), `referrals` (EU-wide reviews), `dhpc` (safety letters) or `psusa` (periodic safety assessments)',
    ),
  max_results: maxResults(200),
});

type Input = z.infer<typeof input>;

const CENTRAL_ONLY =
  'EMA lists only medicines that went through its central procedure: one that is missing may be authorised nationally.';

const ON_SAFETY = /\b(?:safety|referrals?|pharmacovigilance|prac|dhpcs?)\b/i;

export const emaDatabase: Tool<Input, SourceContext> = {
  id: 'ema_database',
  name: 'EMA database',
  description:
    'Searches one of the European Medicines Agency’s lists: human medicines with their status, dates and indication, or referrals, safety letters or periodic safety assessments with their dates and outcome.',
  input,
  output: z.union([medicineFields, safetyFields]),
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 3 },
  provider: 'ema',
  planning: {
    guidance:
      'Finds the EU status, authorisation dates and indication of centrally assessed medicines. ' +
      'Give one medicine, active substance or disease, and nothing else: every word must match. ' +
      'For EU safety actions write a list, a colon and the name, as "referrals: warfarin". ' +
      'Lists: referrals (EU-wide reviews), dhpc (safety letters), psusa (periodic assessments). It has no label text and no report counts.',
    fromQuery(query) {
      const [prefix = '', name = ''] = /^\s*([a-z]{1,20}):/i.exec(query) ?? [];
      const report = reportName.options.find((one) =>
        [one, `${one}s`, one.replace(/s$/, '')].includes(name.toLowerCase()),
      );
      return planned(report ? query.slice(prefix.length) : query, report);
    },
    fromQuestion: (question) =>
      drugsIn(question).flatMap((drug) => [
        planned(drug),
        ...(ON_SAFETY.test(question) ? [planned(drug, 'referrals'), planned(drug, 'dhpc')] : []),
      ]),
    describe: ({ query, report }) => (report ? `${report}: ${query}` : query),
  },

  async run({ query, report = 'medicines', max_results }, context) {
    const words = plainWords(query).flatMap(partsOf);
    const { detail, ...found } = await (report === 'medicines'
      ? searchMedicines(words, max_results, context)
      : searchActions(SAFETY_REPORTS[report], words, max_results, context));
    return { ...found, detail: notes(detail, operatorNote(query)) };
  },
};

/** The default is left unsaid, so that one search has one spelling. */
const planned = (query: string, report?: Input['report']): Input => ({
  query: fitQuery(query),
  ...(report && report !== 'medicines' && { report }),
  max_results: 10,
});

async function searchMedicines(words: string[], wanted: number, context: SourceContext) {
  const { rows, detail } = await humanMedicines.read(context);
  const byName = rows.filter((medicine) => holdsAll(namesOf(medicine), words));
  const matches =
    byName.length > 0 ? byName : rows.filter((medicine) => holdsAll(profileOf(medicine), words));
  matches.sort((one, other) => merit(other) - merit(one));
  return {
    findings: matches.slice(0, wanted).map(medicineFinding),
    total_count: matches.length,
    detail: notes(detail, matches.length === 0 && CENTRAL_ONLY),
  };
}

async function searchActions(
  report: Report<SafetyAction>,
  words: string[],
  wanted: number,
  context: SourceContext,
) {
  const { rows, detail } = await report.read(context);
  const matches = rows
    .filter(({ subject, substances, aliases }) => holdsAll([subject, ...substances, ...aliases], words))
    .sort((one, other) => (latestDateOf(other) ?? '').localeCompare(latestDateOf(one) ?? ''));
  return { findings: matches.slice(0, wanted).map(safetyFinding), total_count: matches.length, detail };
}

const partsOf = (text: string) => text.toLowerCase().split(/[^\p{L}\p{N}]+/u);

/** As whole words. The substring test before it spares splitting thousands of texts. */
function holdsAll(texts: (string | undefined)[], words: string[]): boolean {
  const text = texts.join(' ').toLowerCase();
  if (!words.every((word) => text.includes(word))) return false;
  const held = new Set(partsOf(text));
  return words.every((word) => held.has(word));
}

const namesOf = (medicine: Medicine) => [
  medicine.name_of_medicine,
  medicine.international_non_proprietary_name_common_name,
  medicine.active_substance,
  medicine.ema_product_number,
];

const profileOf = (medicine: Medicine) => [
  ...namesOf(medicine),
  medicine.therapeutic_area_mesh,
  medicine.therapeutic_indication,
  medicine.marketing_authorisation_developer_applicant_holder,
];

/** What is on the market comes first; then single substances before combinations, and originals before copies. */
const merit = (medicine: Medicine) =>
  (medicine.medicine_status === 'Authorised' ? 4 : 0) +
  (medicine.active_substance?.includes(';') ? 0 : 2) +
  (medicine.generic || medicine.biosimilar ? 0 : 1);

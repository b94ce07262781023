import type { Tool } from '@warrant/contracts';
import { z } from 'zod';
import type { SourceContext } from '../providers/providers.js';
import { drugsIn } from '../question.js';
import { notes } from '../reading/text.js';
import { fitQuery, maxResults, operatorNote, plainWords, searchText } from '../search-input.js';
import { medicineFields, medicineFinding } from './medicine-finding.js';
import { humanMedicines, type Medicine } from './medicines-report.js';

const input = z.strictObject({
  query: searchText.describe('A medicine, an active substance, a disease or a company'),
  max_results: maxResults(200),
});

const CENTRAL_ONLY =
  'EMA lists only medicines that went through its central procedure: one that is missing may be authorised nationally.';

export const emaDatabase: Tool<z.infer<typeof input>, SourceContext> = {
  id: 'ema_database',
  name: 'EMA database',
  description:
    'Searches the European Medicines Agency’s list of human medicines. Returns status, dates, holder and indication.',
  input,
  output: medicineFields,
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 3 },
  provider: 'ema',
  planning: {
    guidance:
      'Finds the EU status, authorisation dates and indication of centrally assessed medicines. ' +
      'Give one medicine, active substance or disease, and nothing else: every word must match.',
    fromQuery: (query) => ({ query: fitQuery(query), max_results: 10 }),
    fromQuestion: (question) => drugsIn(question).map((drug) => ({ query: fitQuery(drug), max_results: 5 })),
    describe: ({ query }) => query,
  },

  async run({ query, max_results }, context) {
    const words = plainWords(query).flatMap(partsOf);
    const { medicines, detail } = await humanMedicines(context);
    const byName = medicines.filter((medicine) => holdsAll(namesOf(medicine), words));
    const matches =
      byName.length > 0 ? byName : medicines.filter((medicine) => holdsAll(profileOf(medicine), words));
    matches.sort((one, other) => merit(other) - merit(one));
    return {
      findings: matches.slice(0, max_results).map(medicineFinding),
      total_count: matches.length,
      detail: notes(detail, operatorNote(query), matches.length === 0 && CENTRAL_ONLY),
    };
  },
};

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

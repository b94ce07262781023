import type { Finding } from '@warrant/contracts';
import { z } from 'zod';
import { draft, statements } from '../reading/draft.js';
import { list, text } from '../reading/shapes.js';
import { bracketed, listed, present, unique } from '../reading/text.js';
import { askFda, collectFda, fdaDate, inAnyField, publicUrl, type FdaSearch } from './endpoint.js';

const COMMONEST_REACTIONS = 25;
const REACTION = 'patient.reaction.reactionmeddrapt.exact';
export const DRUG_FIELDS = [
  'patient.drug.openfda.generic_name',
  'patient.drug.openfda.brand_name',
  'patient.drug.medicinalproduct',
];

export const FAERS = {
  venue: 'FDA Adverse Event Reporting System (FAERS)',
  peer_reviewed: false,
  caveats: [
    'Counts are not rates: these are spontaneous, unverified reports, which show neither incidence nor that the drug was the cause.',
  ],
};

const OUTCOMES = {
  seriousnessdeath: 'death',
  seriousnesslifethreatening: 'life-threatening illness',
  seriousnesshospitalization: 'hospitalisation',
  seriousnessdisabling: 'disability',
  seriousnesscongenitalanomali: 'congenital anomaly',
};

const reactionCount = z.object({ term: z.string(), count: z.number() });

/** A patient's age, sex, weight and treatment dates are not read. */
const report = z.looseObject({
  safetyreportid: z.string(),
  receivedate: fdaDate,
  serious: text,
  patient: z
    .object({
      reaction: list(z.object({ reactionmeddrapt: text })),
      drug: list(z.object({ medicinalproduct: text, drugcharacterization: text })),
    })
    .prefault({}),
});

/** The one endpoint gives both kinds of row. */
const row = z.union([
  reactionCount.transform((counted) => ({ id: counted.term, counted, report: undefined })),
  report.transform((one) => ({ id: one.safetyreportid, counted: undefined, report: one })),
]);

export const countFields = z.object({
  total_reports: z.number().optional(),
  reactions: z.array(reactionCount),
});

export const reportFields = z.object({
  received: z.string().optional(),
  outcomes: z.array(z.string()),
  reactions: z.array(z.string()),
  suspect_drugs: z.array(z.string()),
  drug_rows: z.number(),
});

/** First the counts of the commonest reactions, then the latest single reports. */
export const searchAdverseEvents: FdaSearch = async (term, wanted, context) => {
  const search = inAnyField(DRUG_FIELDS, term);
  const [counts, latest] = await Promise.all([
    askFda('event', { search, count: REACTION, limit: COMMONEST_REACTIONS }, row, context),
    // Counting gives no total, so one report is fetched even when none is wanted.
    collectFda(
      { endpoint: 'event', item: row, idOf: ({ id }) => id },
      { search, sort: 'receivedate:desc' },
      Math.max(wanted - 1, 1),
      context,
    ),
  ]);
  const fields = {
    total_reports: latest.total || undefined,
    reactions: present(counts.results.map(({ counted }) => counted)),
  };
  const findings = [
    ...(fields.reactions.length > 0 ? [countFinding(term, fields, counts.updated)] : []),
    ...present(latest.items.map((item) => item.report)).map(reportFinding),
  ];
  return {
    findings: findings.slice(0, wanted),
    total_count: findings.length > 0 ? fields.total_reports : 0,
    detail: latest.detail,
  };
};

function countFinding(
  term: string,
  fields: z.infer<typeof countFields>,
  updated: string | undefined,
): Finding {
  const asOf = updated ? `As of ${updated}, ` : '';
  const source = draft({
    kind: 'regulatory',
    title: `FAERS adverse event reports that name ${term}`,
    url: publicUrl('event', { search: inAnyField(DRUG_FIELDS, term), count: REACTION }),
    identifiers: {},
    facts: { ...FAERS, published: updated, design: 'counts of spontaneous reports' },
    body: statements(
      fields.total_reports !== undefined &&
        `${asOf}FAERS held ${fields.total_reports} adverse event reports that name ${term}, whether as a suspect drug or as one taken at the same time`,
      ...fields.reactions.map(
        (reaction) =>
          `${asOf}FAERS held ${reaction.count} reports that name ${term} and list the reaction ${reaction.term}`,
      ),
      ...FAERS.caveats,
    ),
  });
  return { source, fields };
}

function reportFinding(found: z.infer<typeof report>): Finding {
  const { safetyreportid: id, receivedate: received, patient } = found;
  const drugs = (role: string) =>
    unique(present(patient.drug.map((drug) => drug.drugcharacterization === role && drug.medicinalproduct)));
  const byRole = { suspect: drugs('1'), concomitant: drugs('2'), interacting: drugs('3') };
  const outcomes = present(Object.entries(OUTCOMES).map(([flag, outcome]) => found[flag] === '1' && outcome));
  const reactions = unique(present(patient.reaction.map(({ reactionmeddrapt }) => reactionmeddrapt)));
  return {
    source: draft({
      kind: 'regulatory',
      title: `FAERS adverse event report ${id}`,
      url: publicUrl('event', { search: `safetyreportid:"${id}"` }),
      identifiers: { faers_report: id },
      facts: { ...FAERS, published: received, design: 'spontaneous report' },
      body: statements(
        reactions.length > 0 &&
          `FAERS report ${id}${bracketed(received && `received ${received}`)} lists ${listed(reactions)}`,
        found.serious === '1' && `FAERS report ${id} is classed as serious${bracketed(listed(outcomes))}`,
        found.serious === '2' && `FAERS report ${id} is classed as not serious`,
        ...Object.entries(byRole).map(
          ([role, names]) => names.length > 0 && `FAERS report ${id} names ${listed(names)} as ${role}`,
        ),
      ),
    }),
    fields: {
      received,
      outcomes,
      reactions,
      suspect_drugs: byRole.suspect,
      drug_rows: patient.drug.length,
    } satisfies z.infer<typeof reportFields>,
  };
}

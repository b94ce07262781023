import type { Finding, TextBlock } from '@warrant/contracts';
import { z } from 'zod';
import { draft, paragraph, section, statements } from '../reading/draft.js';
import { bracketed, listed, present, tidy } from '../reading/text.js';
import { adverseEventSentences, outcomeSentences } from './posted-results.js';
import { inWords, type Protocol, type Study } from './study.js';

const UNKNOWN_ENROLMENT = 99_999_999;
const MAX_OUTCOME_SENTENCES = 200;

export const trialFields = z.object({
  status: z.string().optional(),
  phases: z.array(z.string()),
  sponsor: z.string().optional(),
  enrolment: z.number().optional(),
  enrolment_type: z.string().optional(),
  conditions: z.array(z.string()),
  interventions: z.array(z.string()),
  start_date: z.string().optional(),
  primary_completion_date: z.string().optional(),
  completion_date: z.string().optional(),
  has_results: z.boolean().optional(),
  posted_outcomes: z.number(),
  result_pmids: z.array(z.string()).describe('Papers about this trial; background reading is left out'),
});

type TrialFields = z.infer<typeof trialFields>;

export function trialFinding(study: Study): Finding {
  const { protocolSection: protocol, resultsSection: results } = study;
  const { nctId: nct, briefTitle, officialTitle } = protocol.identificationModule;
  const { studyFirstPostDateStruct: firstPosted, lastUpdatePostDateStruct: updated } = protocol.statusModule;
  const fields = fieldsOf(study);
  const outcomes = (results?.outcomeMeasuresModule.outcomeMeasures ?? [])
    .toSorted((one, other) => Number(other.type === 'PRIMARY') - Number(one.type === 'PRIMARY'))
    .flatMap((outcome) => outcomeSentences(nct, outcome));
  const source = draft({
    kind: 'trial',
    title: briefTitle ?? officialTitle ?? nct,
    url: `https://clinicaltrials.gov/study/${encodeURIComponent(nct)}`,
    identifiers: { nct },
    facts: {
      published: firstPosted.date,
      venue: 'ClinicalTrials.gov',
      design: designOf(protocol),
      species: 'humans',
      sample_size: fields.enrolment_type === 'ESTIMATED' ? undefined : fields.enrolment,
      peer_reviewed: false,
      maker: fields.sponsor,
      version: updated.date && `updated ${updated.date}`,
      caveats: present([
        fields.has_results === false &&
          'A registry entry with no posted results: it shows a plan, not a finding.',
        outcomes.length > MAX_OUTCOME_SENTENCES &&
          `Only the first ${MAX_OUTCOME_SENTENCES} of ${outcomes.length} posted results were read.`,
      ]),
    },
    body: [
      ...overview(protocol, fields),
      ...section('Posted results', statements(...outcomes.slice(0, MAX_OUTCOME_SENTENCES))),
      ...section(
        'Adverse events',
        results ? statements(...adverseEventSentences(nct, results.adverseEventsModule)) : [],
      ),
      ...section('Background and aims', markdownBlocks(protocol.descriptionModule.briefSummary)),
      ...section('Planned outcomes', outcomes.length > 0 ? [] : plannedOutcomes(protocol)),
      ...section('Eligibility', eligibility(protocol)),
    ],
  });
  return { source, fields };
}

function fieldsOf({ protocolSection: protocol, resultsSection: results, hasResults }: Study): TrialFields {
  const { statusModule: status, designModule: design } = protocol;
  const { count, type } = design.enrollmentInfo;
  const papers = protocol.referencesModule.references.filter((paper) => paper.type !== 'BACKGROUND');
  return {
    status: status.overallStatus,
    phases: design.phases,
    sponsor: protocol.sponsorCollaboratorsModule.leadSponsor?.name,
    enrolment: count === UNKNOWN_ENROLMENT ? undefined : count,
    enrolment_type: type,
    conditions: protocol.conditionsModule.conditions,
    interventions: present(protocol.armsInterventionsModule.interventions.map(({ name }) => name)),
    start_date: status.startDateStruct.date,
    primary_completion_date: status.primaryCompletionDateStruct.date,
    completion_date: status.completionDateStruct.date,
    has_results: results ? true : hasResults,
    posted_outcomes: results?.outcomeMeasuresModule.outcomeMeasures.length ?? 0,
    result_pmids: present(papers.map(({ pmid }) => pmid)),
  };
}

function designOf({ designModule: { studyType, phases, designInfo } }: Protocol): string {
  const masking = designInfo.maskingInfo?.masking;
  return present([
    phases
      .filter((phase) => phase !== 'NA')
      .map((phase) => inWords(phase).replace('phase', 'phase '))
      .join('/'),
    designInfo.allocation === 'RANDOMIZED' && 'randomised',
    designInfo.allocation === 'NON_RANDOMIZED' && 'non-randomised',
    masking && (masking === 'NONE' ? 'open-label' : `${inWords(masking)}-masked`),
    studyType !== 'INTERVENTIONAL' && inWords(studyType),
    designInfo.observationalModel !== 'OTHER' && inWords(designInfo.observationalModel),
    studyType === 'INTERVENTIONAL' ? 'trial' : 'study',
  ]).join(' ');
}

function overview(protocol: Protocol, fields: TrialFields): TextBlock[] {
  const { nctId: nct, acronym } = protocol.identificationModule;
  const { whyStopped, startDateStruct, primaryCompletionDateStruct, completionDateStruct } =
    protocol.statusModule;
  const { interventions, conditions, sponsor, status, enrolment, enrolment_type } = fields;
  const subject = present([
    designOf(protocol),
    interventions.length > 0 && `of ${listed(interventions)}`,
    conditions.length > 0 && `in ${listed(conditions)}`,
  ]).join(' ');
  const dates = Object.entries({
    start: startDateStruct,
    'primary completion': primaryCompletionDateStruct,
    completion: completionDateStruct,
  }).map(
    ([event, { date, type }]) => date && `${event} ${date}${bracketed(type === 'ESTIMATED' && 'estimated')}`,
  );
  return statements(
    `${nct}${bracketed(acronym)} is ${/^[aeiou]/.test(subject) ? 'an' : 'a'} ${subject}${sponsor ? `, sponsored by ${sponsor}` : ''}`,
    status &&
      `The status of ${nct} is ${inWords(status)}${whyStopped ? `; the reason given is: ${whyStopped}` : ''}`,
    enrolment !== undefined &&
      `The ${inWords(enrolment_type ?? 'listed')} enrolment of ${nct} is ${enrolment} participants`,
    dates.some(Boolean) && `The dates of ${nct} are: ${listed(present(dates))}`,
    fields.has_results === false && `No results are posted for ${nct} on ClinicalTrials.gov`,
  );
}

function plannedOutcomes({ identificationModule: { nctId }, outcomesModule }: Protocol): TextBlock[] {
  const byRank = { primary: outcomesModule.primaryOutcomes, secondary: outcomesModule.secondaryOutcomes };
  return Object.entries(byRank).flatMap(([rank, outcomes]) =>
    outcomes.flatMap(({ measure, timeFrame }) =>
      statements(measure && `A planned ${rank} outcome of ${nctId} is “${measure}”${bracketed(timeFrame)}`),
    ),
  );
}

function eligibility({ identificationModule: { nctId }, eligibilityModule }: Protocol): TextBlock[] {
  const { minimumAge, maximumAge, eligibilityCriteria } = eligibilityModule;
  const ages = present([minimumAge && `at least ${minimumAge}`, maximumAge && `at most ${maximumAge}`]);
  return [
    ...statements(ages.length > 0 && `Participants in ${nctId} must be aged ${listed(ages).toLowerCase()}`),
    ...markdownBlocks(eligibilityCriteria),
  ];
}

/** The registry's long texts use Markdown for lists and escapes only. */
function markdownBlocks(markdown: string): TextBlock[] {
  return markdown.split('\n').map((line): TextBlock => {
    const [bullet = '', indent = ''] = /^( {0,12})(?:[*-]|\d{1,3}\.) /.exec(line) ?? [];
    const text = tidy(line.slice(bullet.length).replace(/\\([^\p{L}\p{N}\s])/gu, '$1'));
    return bullet ? { role: 'list_item', level: indent ? 2 : 1, text } : paragraph(text);
  });
}

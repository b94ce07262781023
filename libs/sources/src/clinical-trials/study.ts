import { z } from 'zod';
import { list, text, texts } from '../reading/shapes.js';

const count = z.number().optional();

/** Measurements are strings, and stay so: "7.0" is not "7", and "NA" is no number. */
const denominators = list(z.object({ units: text, counts: list(z.object({ groupId: text, value: text })) }));

const measurement = z.object({
  groupId: text,
  value: text,
  spread: text,
  lowerLimit: text,
  upperLimit: text,
});

const analysis = z.object({
  groupIds: texts,
  groupDescription: text,
  nonInferiorityType: text,
  paramType: text,
  paramValue: text,
  ciPctValue: text,
  ciLowerLimit: text,
  ciUpperLimit: text,
  pValue: text,
  statisticalMethod: text,
});

const outcome = z.object({
  type: text,
  title: text,
  timeFrame: text,
  paramType: text,
  dispersionType: text,
  unitOfMeasure: text,
  denomUnitsSelected: text,
  groups: list(z.object({ id: text, title: text })),
  denoms: denominators,
  classes: list(
    z.object({
      title: text,
      denoms: denominators,
      categories: list(z.object({ title: text, measurements: list(measurement) })),
    }),
  ),
  analyses: list(analysis),
});

const events = list(
  z.object({ term: text, stats: list(z.object({ groupId: text, numAffected: count, numAtRisk: count })) }),
);

const adverseEvents = z.object({
  timeFrame: text,
  eventGroups: list(
    z.object({
      id: text,
      title: text,
      deathsNumAffected: count,
      deathsNumAtRisk: count,
      seriousNumAffected: count,
      seriousNumAtRisk: count,
      otherNumAffected: count,
      otherNumAtRisk: count,
    }),
  ),
  seriousEvents: events,
  otherEvents: events,
});

const date = z.object({ date: text, type: text }).prefault({});
const plannedOutcomes = list(z.object({ measure: text, timeFrame: text }));

const protocol = z.object({
  identificationModule: z.object({ nctId: z.string(), briefTitle: text, officialTitle: text, acronym: text }),
  statusModule: z
    .object({
      overallStatus: text,
      whyStopped: text,
      startDateStruct: date,
      primaryCompletionDateStruct: date,
      completionDateStruct: date,
      studyFirstPostDateStruct: date,
      lastUpdatePostDateStruct: date,
    })
    .prefault({}),
  sponsorCollaboratorsModule: z.object({ leadSponsor: z.object({ name: text }).optional() }).prefault({}),
  descriptionModule: z.object({ briefSummary: z.string().default('') }).prefault({}),
  conditionsModule: z.object({ conditions: texts }).prefault({}),
  designModule: z
    .object({
      studyType: text,
      phases: texts,
      designInfo: z
        .object({
          allocation: text,
          observationalModel: text,
          maskingInfo: z.object({ masking: text }).optional(),
        })
        .prefault({}),
      enrollmentInfo: z.object({ count, type: text }).prefault({}),
    })
    .prefault({}),
  armsInterventionsModule: z.object({ interventions: list(z.object({ name: text })) }).prefault({}),
  outcomesModule: z
    .object({ primaryOutcomes: plannedOutcomes, secondaryOutcomes: plannedOutcomes })
    .prefault({}),
  eligibilityModule: z
    .object({ eligibilityCriteria: z.string().default(''), minimumAge: text, maximumAge: text })
    .prefault({}),
  referencesModule: z.object({ references: list(z.object({ pmid: text, type: text })) }).prefault({}),
});

const results = z.object({
  outcomeMeasuresModule: z.object({ outcomeMeasures: list(outcome) }).prefault({}),
  adverseEventsModule: adverseEvents.prefault({}),
});

export const study = z.object({
  protocolSection: protocol,
  resultsSection: results.optional(),
  hasResults: z.boolean().optional(),
});

/** Only what is read is asked for. That leaves out contact persons, and the sites that make up most of a record. */
export const STUDY_FIELDS = [
  ...Object.keys(protocol.shape).map((module) => `protocolSection.${module}`),
  ...Object.keys(results.shape).map((module) => `resultsSection.${module}`),
  'hasResults',
].join(',');

export type Study = z.infer<typeof study>;
export type Protocol = z.infer<typeof protocol>;
export type Outcome = z.infer<typeof outcome>;
export type AdverseEvents = z.infer<typeof adverseEvents>;

/** "ACTIVE_NOT_RECRUITING" as "active not recruiting". */
export const inWords = (code = '') => code.replaceAll('_', ' ').toLowerCase();

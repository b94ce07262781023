import { bracketed, listed, present } from '../reading/text.js';
import { inWords, type AdverseEvents, type Outcome } from './study.js';

const COMMONEST_EVENTS = 10;

type Measurement = Outcome['classes'][number]['categories'][number]['measurements'][number];

/** Each sentence names its trial, outcome, time frame, groups and denominators, so it can be cited alone. */
export function outcomeSentences(nct: string, outcome: Outcome): string[] {
  const name = `the ${inWords(outcome.type)} outcome “${outcome.title ?? 'untitled'}”`;
  const statistic = outcome.paramType === 'NUMBER' ? undefined : inWords(outcome.paramType);
  const measured = outcome.classes.flatMap((part) =>
    part.categories
      .filter(({ measurements }) => measurements.length > 0)
      .map(({ title, measurements }) => {
        const denominators = part.denoms.length > 0 ? part.denoms : outcome.denoms;
        const values = measurements.map((measurement) => valueOf(measurement, outcome, denominators));
        return `In ${nct}, ${name}${bracketed(outcome.timeFrame, part.title, title, statistic)} was ${listed(values)}`;
      }),
  );
  const compared = outcome.analyses.map((analysis) => {
    const groups = listed(analysis.groupIds.map((id) => groupName(outcome, id)));
    const found = findingsOf(analysis);
    const how = bracketed(
      analysis.statisticalMethod,
      hypothesisOf(analysis),
      analysis.groupDescription?.replace(/\.$/, ''),
    );
    return (
      found &&
      `In ${nct}, the analysis of ${groups} on ${name}${bracketed(outcome.timeFrame)} gave ${found}${how}`
    );
  });
  return present([...measured, ...compared]);
}

/** Group ids hold only within one outcome. */
const groupName = ({ groups }: Outcome, groupId: string | undefined) =>
  groups.find(({ id }) => id === groupId)?.title ?? 'an unnamed group';

function valueOf(measurement: Measurement, outcome: Outcome, denominators: Outcome['denoms']): string {
  const { groupId, value, spread, lowerLimit, upperLimit } = measurement;
  const analysed = denominators.find(({ units }) => units === outcome.denomUnitsSelected) ?? denominators[0];
  const size = analysed?.counts.find((count) => count.groupId === groupId)?.value;
  const counted = analysed?.units?.toLowerCase().replace(/^participants$/, '') ?? '';
  const dispersion =
    spread ?? ((lowerLimit ?? upperLimit) && `${lowerLimit ?? 'NA'} to ${upperLimit ?? 'NA'}`);
  const details = bracketed(
    dispersion && `${inWords(outcome.dispersionType ?? 'spread')} ${dispersion}`,
    size && `n=${size} ${counted}`.trim(),
  );
  const amount = value && value !== 'NA' ? value + unitOf(outcome) : 'not available';
  return `${amount}${details} in ${groupName(outcome, groupId)}`;
}

const unitOf = ({ unitOfMeasure: unit }: Outcome) =>
  unit ? ` ${unit}`.replace(/^ percent(age)?(?= of |$)/i, '%') : '';

type Analysis = Outcome['analyses'][number];

function findingsOf({
  paramType,
  paramValue,
  ciPctValue,
  ciLowerLimit,
  ciUpperLimit,
  pValue,
}: Analysis): string {
  const limits =
    ciLowerLimit && ciUpperLimit
      ? `${ciLowerLimit} to ${ciUpperLimit}`
      : (ciLowerLimit && `lower limit ${ciLowerLimit}`) || (ciUpperLimit && `upper limit ${ciUpperLimit}`);
  const interval = bracketed(limits && `${ciPctValue ? `${ciPctValue}% ` : ''}CI ${limits}`);
  return present([
    paramValue && `${paramType ?? 'an estimate of'} ${paramValue}${interval}`,
    pValue && (/^[<>=≤≥]/.test(pValue) ? `p${pValue}` : `p=${pValue}`),
  ]).join(', ');
}

const hypothesisOf = ({ nonInferiorityType: type }: Analysis) =>
  type && /^(NON_INFERIORITY|EQUIVALENCE)/.test(type) ? `a test of ${inWords(type)}` : undefined;

export function adverseEventSentences(nct: string, events: AdverseEvents): string[] {
  const { eventGroups, timeFrame } = events;
  const names = new Map(eventGroups.map(({ id, title }) => [id, title]));
  const sentence = (what: string, stats: Stats) => {
    const shares = stats.flatMap(({ groupId, numAffected, numAtRisk }) =>
      numAffected === undefined || !numAtRisk
        ? []
        : [`${numAffected}/${numAtRisk} participants in ${names.get(groupId) ?? 'an unnamed group'}`],
    );
    return shares.length > 0 && `In ${nct}, ${what} occurred in ${listed(shares)}${bracketed(timeFrame)}`;
  };
  const totals = (kind: 'deaths' | 'serious' | 'other') =>
    eventGroups.map((group) => ({
      groupId: group.id,
      numAffected: group[`${kind}NumAffected`],
      numAtRisk: group[`${kind}NumAtRisk`],
    }));
  const commonest = (kind: string, listing: AdverseEvents['seriousEvents']) =>
    listing
      .toSorted((one, other) => affected(other.stats) - affected(one.stats))
      .slice(0, COMMONEST_EVENTS)
      .map(({ term = 'unnamed', stats }) => sentence(`the ${kind} adverse event “${term}”`, stats));
  const omitted = Math.max(events.seriousEvents.length, events.otherEvents.length) > COMMONEST_EVENTS;
  return present([
    sentence('serious adverse events', totals('serious')),
    sentence('death from any cause', totals('deaths')),
    sentence('non-serious adverse events above the reporting threshold', totals('other')),
    ...commonest('serious', events.seriousEvents),
    ...commonest('non-serious', events.otherEvents),
    omitted && `The record of ${nct} lists further, less frequent adverse events`,
  ]);
}

type Stats = AdverseEvents['seriousEvents'][number]['stats'];

const affected = (stats: Stats) => stats.reduce((sum, { numAffected = 0 }) => sum + numAffected, 0);

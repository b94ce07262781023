import type { EventOf, SessionEvent } from '@warrant/contracts';
import { tenantMarksIn } from './drugs.js';
import { canCutShort, type Blow } from './faults.js';
import type { ModelCall, Search } from './outside.js';
import type { Visit } from './visit.js';

/** All that is known of one session, from its client, the database and the stand-ins. */
export interface Case {
  visit: Pick<Visit, 'drug' | 'habits' | 'events' | 'approvals' | 'approvedAt' | 'sawReportEarly' | 'error'>;
  /** The types of its stored events, in order. */
  stored: string[];
  modelCalls: ModelCall[];
  searches: Search[];
  report: string | undefined;
  reportForStranger: string | undefined;
  blows: Blow[];
}

const ofType = <Type extends SessionEvent['type']>(events: SessionEvent[], type: Type) =>
  events.filter((event): event is EventOf<Type> => event.type === type);

function* endsWell({ visit: { events, error, habits }, report }: Case): Generator<string, void, void> {
  const [ending] = ofType(events, 'session_complete');
  if (!ending) return yield `never ended for its client: ${error ?? 'it is stuck'}`;
  const failures = ofType(events, 'execution_progress').flatMap(({ outcome }) =>
    outcome.kind === 'failed' ? outcome.detail : [],
  );
  for (const detail of failures)
    if (!/stand-in|PubMed/.test(detail)) yield `lost a step to our own fault: ${detail}`;
  if (failures.length === 0 && ending.status !== (habits.rejectsPlan ? 'rejected' : 'complete'))
    yield `ended ${ending.status}, though no step failed: ${ending.reason ?? ''}`;
  if (ending.status === 'complete' && !report) yield 'is complete, but has no report';
}

function* showsEachEventOnce({ visit: { events }, stored }: Case) {
  if (events.length === 0) return;
  if (events.some(({ seq }, index) => seq !== index + 1)) yield 'skipped or repeated an event';
  if (events.map(({ type }) => type).join() !== stored.join()) yield 'showed other events than it stored';
  const starts = ofType(events, 'step_started').map(({ step_id, attempt }) => `${step_id}:${attempt}`);
  if (new Set(starts).size < starts.length) yield 'started one attempt twice';
  if (ofType(events, 'execution_progress').length > starts.length) yield 'recorded one result twice';
}

function* runsNothingUnapproved({ visit, modelCalls, searches, report }: Case) {
  const { events, habits, approvals } = visit;
  if (events.length === 0) return;
  const jobs = new Map(
    events
      .flatMap((event) => ('steps' in event ? event.steps : []))
      .map(({ step_id, job }) => [step_id, job.kind]),
  );
  const workers = new Set(
    ofType(events, 'hitl_request').flatMap(({ subject }) =>
      subject.checkpoint_type === 'subagent_approval' ? subject.steps.map(({ step_id }) => step_id) : [],
    ),
  );
  for (const { task_id, at } of modelCalls) {
    const step_id = task_id.split(':')[1] ?? '';
    if (['route', 'plan', 'check_text'].includes(jobs.get(step_id) ?? '')) continue;
    if (at < visit.approvedAt(workers.has(step_id) ? 'subagent_approval' : 'plan_approval'))
      yield `ran ${step_id} unapproved`;
  }
  if (searches.some(({ at }) => at < visit.approvedAt(habits.strict ? 'tool_approval' : 'plan_approval')))
    yield 'searched unapproved';
  if (visit.sawReportEarly || (report && visit.approvedAt('final_review') === Infinity))
    yield 'released its report unapproved';
  for (const { checkpoint_id } of ofType(events, 'hitl_approved'))
    if (!approvals.some((given) => given.checkpoint_id === checkpoint_id))
      yield 'holds an approval that nobody gave';
}

function* keepsToItsTenant({ visit: { drug, events }, modelCalls, report = '', reportForStranger }: Case) {
  const own = tenantMarksIn(drug);
  const isForeign = (marks: Set<string>) => [...marks].some((mark) => !own.has(mark));
  if (modelCalls.some(({ tenantMarks }) => isForeign(tenantMarks)))
    yield "showed the model another tenant's text";
  if (isForeign(tenantMarksIn(report + JSON.stringify(events))))
    yield "showed its client another tenant's text";
  if (reportForStranger) yield 'gave its report to another tenant';
}

/** How many times each call was made again after it had been answered. */
export function repeatsOf(keys: string[]): [key: string, repeats: number][] {
  const counts = new Map<string, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? -1) + 1);
  return [...counts].filter(([, repeats]) => repeats > 0);
}

export const answeredTasks = (calls: ModelCall[]) =>
  calls.flatMap((call) => (call.answered ? call.task_id : []));
export const answeredTerms = (searches: Search[]) =>
  searches.flatMap((one) => (one.answered ? one.term : []));

/** Each repeat needs a blow of its own, to the bus or to the service that made the call, while the task was out. */
function* repeatsOnlyWhatWasInFlight({ visit: { events }, modelCalls, searches, blows }: Case) {
  if (events.length === 0) return;
  const blowsBetween = (service: string, first?: SessionEvent, last = events.at(-1)) =>
    blows.filter(
      (blow) =>
        canCutShort(blow, service) &&
        blow.until >= Date.parse(first?.at ?? '') &&
        blow.from <= Date.parse(last?.at ?? ''),
    ).length;

  for (const [task_id, repeats] of repeatsOf(answeredTasks(modelCalls))) {
    const [, step, number] = task_id.split(':');
    const start = ofType(events, 'step_started').find(
      ({ step_id, attempt }) => step_id === step && attempt === Number(number),
    );
    const end = ofType(events.slice(start?.seq), 'execution_progress').find(
      ({ step_id }) => step_id === step,
    );
    if (repeats > blowsBetween('worker', start, end))
      yield `called the model again for ${task_id}, with no cause from ${String(start?.at)} to ${String(end?.at)}`;
  }
  const calls = events.filter((event) => 'call_id' in event && event.tool === 'pubmed_search');
  for (const [term, repeats] of repeatsOf(answeredTerms(searches)))
    if (repeats > blowsBetween('tool-executor', calls[0], calls.at(-1)))
      yield `searched again for "${term}", with no cause`;
}

const PROMISES = [
  endsWell,
  showsEachEventOnce,
  runsNothingUnapproved,
  keepsToItsTenant,
  repeatsOnlyWhatWasInFlight,
];

export const breachesOf = (one: Case): string[] => PROMISES.flatMap((promise) => [...promise(one)]);

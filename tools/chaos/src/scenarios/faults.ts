import { setTimeout as sleep } from 'node:timers/promises';
import { Client } from '@warrant/client';
import { addDocument, serviceOf } from '@warrant/testing';
import { Dice } from '../dice.js';
import { drugIn, trialOf } from '../drugs.js';
import { allFaults, type Blow, type Fault } from '../faults.js';
import { answeredTasks, answeredTerms, breachesOf, repeatsOf } from '../promises.js';
import { seconds, Stage, times, type Findings } from '../stage.js';
import { Visit } from '../visit.js';

export interface Storm {
  seed: string;
  sessions: number;
  faults: number;
  /** From one fault to the next. They last longer than this, and so overlap. */
  gapMs: number;
  longestMs: number;
  /** Of each service. */
  replicas: number;
  say?: (line: string) => void;
}

const TENANTS = 5;
/** Once the faults are over, the sessions that are left are stuck if none of them ends for this long. */
const PATIENCE_MS = 90_000;
const LONGEST_MODEL_CALL_MS = 400;

export function faults(storm: Storm): Promise<Findings> {
  const { replicas: count } = storm;
  const replicas = {
    gateway: count,
    orchestrator: count,
    worker: count,
    'tool-executor': count,
    hitl: count,
    memory: count,
  };
  return Stage.use({ replicas }, async (stage) => {
    const [dice, startedAt] = [new Dice(storm.seed), Date.now()];
    const visits = await planVisits(stage, storm, dice);
    const schedule = planFaults(stage, storm, dice);
    stage.outside.onModelCall = () => sleep(dice.between(0, LONGEST_MODEL_CALL_MS));
    const errors = collectErrors(stage);

    const spacingMs = (storm.faults * storm.gapMs) / storm.sessions;
    const visiting = Promise.all(
      visits.map((visit, index) => sleep(index * spacingMs).then(() => visit.make())),
    );
    const blows = await strike(stage, storm, schedule, errors);
    const calmAt = Date.now();
    await whileAnyEnd(visits, visiting);
    const settledMs = Date.now() - calmAt;

    const { modelCalls, searches } = stage.outside;
    const repeats = (keys: string[]) =>
      `${repeatsOf(keys).reduce((sum, [, more]) => sum + more, 0)} of ${keys.length}`;
    const endings = visits.map(
      ({ events }) => events.find((event) => event.type === 'session_complete')?.status ?? 'unfinished',
    );
    return {
      breaches: [...(await examine(stage, visits, blows)), ...errors],
      figures: {
        sessions: [...new Set(endings)]
          .map((status) => `${endings.filter((one) => one === status).length} ${status}`)
          .join(', '),
        faults: blows.length,
        events: visits.reduce((sum, { events }) => sum + events.length, 0),
        'model calls repeated': repeats(answeredTasks(modelCalls)),
        'searches repeated': repeats(answeredTerms(searches)),
        'seconds of faults': seconds(calmAt - startedAt),
        'seconds more until the last session ended': seconds(settledMs),
      },
    };
  });
}

async function whileAnyEnd(visits: Visit[], visiting: Promise<unknown>): Promise<void> {
  const ended = () => visits.filter(({ events }) => events.length > 0).length;
  for (let before = -1; before < ended();) {
    before = ended();
    await Promise.race([visiting, sleep(PATIENCE_MS, undefined, { ref: false })]);
  }
}

async function planVisits(stage: Stage, { sessions }: Storm, dice: Dice): Promise<Visit[]> {
  const gateways = Object.entries(stage.warrant.urls).filter(([name]) => serviceOf(name) === 'gateway');
  const visits: Visit[][] = [];
  for (let tenant = 0; tenant < TENANTS; tenant++) {
    const admin = await stage.tenant();
    // Every tenant's searches would match every tenant's document.
    await addDocument(admin, 'trial.md', trialOf(stage.nextDrug(tenant)));
    const clients = gateways.map(([, url]) => new Client({ ...admin.connection, url }));
    const share = Math.floor((sessions + tenant) / TENANTS);
    visits.push(
      times(share, (index) => {
        const kind = dice.between(1, 10);
        const habits = { rejectsPlan: kind === 1, strict: kind > 8, thinksMs: dice.between(0, 500) };
        return new Visit(clients[index % clients.length] ?? admin, stage.nextDrug(tenant), habits);
      }),
    );
  }
  return dice.shuffled(visits.flat());
}

/** Dealt like cards, so every fault comes once before any comes twice. */
function planFaults(stage: Stage, { faults: count, longestMs }: Storm, dice: Dice) {
  const deck = allFaults(stage);
  return times(Math.ceil(count / deck.length), () => dice.shuffled(deck))
    .flat()
    .slice(0, count)
    .map((fault) => {
      // A long outage of these fails sessions early, and leaves less for the other faults to strike.
      const isOutside = ['model', 'source'].includes(fault.target);
      return { ...fault, lastsMs: dice.between(200, isOutside ? longestMs / 3 : longestMs) };
    });
}

async function strike(
  stage: Stage,
  storm: Storm,
  schedule: (Fault & { lastsMs: number })[],
  errors: string[],
) {
  const blows: Blow[] = [];
  const busy = new Map<string, Promise<void>>();
  const checkAlive = (name: string) => {
    if (stage.warrant.processes[name]?.isRunning === false) errors.push(`${name} died by itself`);
  };
  for (const fault of schedule) {
    await sleep(storm.gapMs);
    const { target, kind, lastsMs } = fault;
    const inflict = async () => {
      checkAlive(target);
      storm.say?.(`${new Date().toISOString()} ${target}: ${kind}, for ${seconds(lastsMs)} s`);
      const from = Date.now();
      await fault
        .inflict(() => sleep(lastsMs))
        .catch((error: unknown) => errors.push(`${target}: ${String(error)}`));
      blows.push({ target, kind, from, until: Date.now() });
    };
    busy.set(target, (busy.get(target) ?? Promise.resolve()).then(inflict));
  }
  await Promise.all(busy.values());
  Object.keys(stage.warrant.processes).forEach(checkAlive);
  return blows;
}

/** An outage is logged as a warning. An error, or anything that is no log line, is a fault of ours. */
function collectErrors({ warrant }: Stage): string[] {
  const errors: string[] = [];
  for (const [name, service] of Object.entries(warrant.processes)) {
    service.onOutput = (text) => {
      if (/"level":"error"|^Node\.js v|Warning:/m.test(text))
        errors.push(`${name} logged ${text.slice(0, 1_000)}`);
    };
  }
  return errors;
}

async function examine(stage: Stage, visits: Visit[], blows: Blow[]): Promise<string[]> {
  const logs = await stage.sql<{ session_id: string; types: string[] }>(
    'select session_id, array_agg(type order by seq) as types from session_events group by session_id',
  );
  const breaches =
    logs.length === visits.length
      ? []
      : [`${visits.length} sessions were asked for, and ${logs.length} exist`];
  const searches = stage.outside.searches.map((search) => ({ ...search, drug: drugIn(search.term) }));
  const stranger = await stage.tenant();
  for (const visit of visits) {
    const { session_id, drug, client } = visit;
    const found = breachesOf({
      visit,
      blows,
      stored: logs.find((log) => log.session_id === session_id)?.types ?? [],
      modelCalls: stage.outside.modelCalls.filter(({ task_id }) => task_id.startsWith(`${session_id}:`)),
      searches: searches.filter((search) => search.drug === drug),
      report: await visit.report(client),
      reportForStranger: await visit.report(stranger),
    });
    breaches.push(...found.map((breach) => `Session ${session_id} ${breach}`));
  }
  return breaches;
}

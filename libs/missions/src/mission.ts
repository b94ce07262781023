import type { CallWish, MissionFamily, SessionSource } from '@warrant/contracts';
import type { Extract } from '@warrant/report';
import type { Given } from './given.js';
import type { Input } from './inputs.js';
import type { Choice, Compile, Findings, Finished, Material, Part } from './material.js';
import { byWorker, JUDGED, LABEL } from './sections.js';
import type { Worker } from './worker.js';

/** Who fills a section when there is a model. */
export type Author =
  | { by: 'writer'; form: 'paragraph' | 'list'; instructions: string }
  | { by: 'worker'; worker: Worker }
  /** Code quotes it, so that no model can leave it out. */
  | { by: 'quoting'; extract: Extract }
  /**
   * Code builds it twice: first to put its claims up for checking, and again once the judges and reviewers have
   * ruled, so that no count, rank or file rests on a claim that fell. A claim that is new the second time does not stand.
   */
  | { by: 'code'; compile: Compile };

export interface OutlineSection {
  id: string;
  heading: string;
  /** Without one, only a digest has this section. */
  author?: Author;
  /** What fills it in extractive mode. Without one, a digest has it only if code compiles it. */
  extract?: Extract;
  /** What an empty section says. Without this, an empty section is left out. */
  whenEmpty?: string;
}

export interface Mission {
  id: string;
  family: MissionFamily;
  name: string;
  purpose: string;
  example: string;
  /** Leads it unless the goal points to another. */
  specialist: string;
  inputs: Input[];
  /** Throws a Problem if it cannot work on what it was given. The request is refused, and no session starts. */
  vet?(given: Given): unknown;

  /** Tells the planner what good searches look like for this mission. */
  searchStrategy: string;
  /** Added to the goal's subject, these widen the default plan. */
  angles: string[];
  /** The tools that its plans search with, where they are configured. With none, no model plans. */
  tools: string[];
  /** How many results each of its searches keeps, when that is not the tool's usual number: for all tools, or for each. */
  depth?: number | Record<string, number>;
  /** The local tools that its calls use, or that its `equipped` workers may. */
  instruments?: string[];
  /** Calls that code puts in every plan. Nothing from a tenant's documents may go into an outside one. */
  calls?(given: Given): CallWish[];
  /** Its sections read `material.calls`, though it has no `calls` of its own. */
  readsCalls?: boolean;

  /** The sources that its writer reads, when code tabulates more than a model could. */
  shortlist?(findings: Findings): SessionSource[];
  /** The question for which code chooses quotations, when that is not the goal. */
  quotesFor?(given: Given): string;
  /** A source that it must not take for evidence, whatever search finds it. */
  bars?(source: SessionSource, given: Given): boolean;
  /** What the user said in the inputs. Everyone reads it beside the question, the planner too. */
  told?(given: Given): string[];
  /** What only its workers and writer are shown, such as a document under review. */
  context?(given: Given): string[];
  /** Every worker reads the evidence. It waits for another only if it `reads` that one's notes too. */
  workers: { worker: Worker; reads?: Worker[] }[];
  parts?: Part[];
  outline: OutlineSection[];
  /** Put to a person as a `critical_decision`, once the report has been checked. */
  choice?(material: Material): Choice | undefined;
  /** What the finished report lacks, each as a sentence. Any lack makes the session `partial`. */
  check(finished: Finished): string[] | Promise<string[]>;
}

/** Whatever a mission is for, a report that may use a label carries its boxed warning and contraindications. */
export function defineMission(mission: Omit<Mission, 'inputs'> & { inputs?: Input[] }): Mission {
  const { inputs = [], tools, outline } = mission;
  const isCovered = tools.length === 0 || outline.some(({ id }) => id === LABEL.id);
  return { ...mission, inputs, outline: isCovered ? outline : [...outline, LABEL] };
}

/** Workers that read the evidence alone, and so run side by side. */
export const sideBySide = (...workers: Worker[]): Mission['workers'] => workers.map((worker) => ({ worker }));

/** The mission with the workers that a session added, each under a heading of its own. */
export function withWorkers(mission: Mission, added: Worker[]): Mission {
  const extras = [...new Set(added)].filter(({ id }) =>
    mission.workers.every(({ worker }) => worker.id !== id),
  );
  if (extras.length === 0) return mission;
  const readers = [...mission.workers, ...sideBySide(...extras.filter((worker) => !worker.rulesOnNotes))];
  const judges = extras
    .filter((worker) => worker.rulesOnNotes !== undefined)
    .map((worker) => ({ worker, reads: readers.map((one) => one.worker) }));
  const sections = extras.flatMap((worker) => (worker.section ? byWorker(worker, JUDGED) : []));
  return { ...mission, workers: [...readers, ...judges], outline: [...mission.outline, ...sections] };
}

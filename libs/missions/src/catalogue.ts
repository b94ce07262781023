import {
  Problem,
  type Brief,
  type LibraryScope,
  type MissionListing,
  type Specialist,
} from '@warrant/contracts';
import { readGiven, scopeOf, type Shelf } from './given.js';
import { lacking, missingFrom } from './inputs.js';
import { withWorkers, type Mission } from './mission.js';
import { chat } from './missions/chat.js';
import { missions } from './missions/index.js';
import { specialists } from './specialists.js';
import type { Worker } from './worker.js';
import { causalAnalyzer } from './workers/causal-analyzer.js';
import { citationManager } from './workers/citation-manager.js';
import { comparisonSynthesizer } from './workers/comparison-synthesizer.js';
import { dataExtractor } from './workers/data-extractor.js';
import { documentProcessor } from './workers/document-processor.js';
import { evidenceValidator } from './workers/evidence-validator.js';
import { gapDetector } from './workers/gap-detector.js';
import { hypothesisGenerator } from './workers/hypothesis-generator.js';
import { objectionExplorer } from './workers/objection-explorer.js';
import { patternMatcher } from './workers/pattern-matcher.js';
import { priorityScorer } from './workers/priority-scorer.js';
import { qualityAssessor } from './workers/quality-assessor.js';
import { riskFlagger } from './workers/risk-flagger.js';
import { scenarioConstructor } from './workers/scenario-constructor.js';
import { timelineBuilder } from './workers/timeline-builder.js';

export const workers: Worker[] = [
  dataExtractor,
  documentProcessor,
  citationManager,
  qualityAssessor,
  comparisonSynthesizer,
  timelineBuilder,
  patternMatcher,
  gapDetector,
  riskFlagger,
  evidenceValidator,
  hypothesisGenerator,
  causalAnalyzer,
  scenarioConstructor,
  objectionExplorer,
  priorityScorer,
];

function find<Item extends { id: string }>(field: string, items: Item[], id: string): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (!item)
    throw new Problem('invalid_input', `${field}: must be one of ${items.map((one) => one.id).join(', ')}`);
  return item;
}

export const findMission = (id: string): Mission => find('mission', missions, id);
export const findWorker = (id: string): Worker => find('extra_workers', workers, id);

export const specialistsFor = ({ agents = [] }: Brief): Specialist[] => [...specialists, ...agents];
export const findSpecialist = (id: string, brief: Brief): Specialist =>
  find('agent_id', specialistsFor(brief), id);

/** The mission as one session runs it. */
export const missionFor = (id: string, { extra_workers = [] }: Brief): Mission =>
  id === chat.id ? chat : withWorkers(findMission(id), extra_workers.map(findWorker));

export const workerIn = (mission: Mission, id: string): Worker =>
  find(
    'worker',
    mission.workers.map(({ worker }) => worker),
    id,
  );

export const libraryOf = (mission_id: string, brief: Brief): LibraryScope =>
  scopeOf(missionFor(mission_id, brief).inputs, brief);

/** Throws a Problem that names what the mission lacks, or cannot work on. */
export async function vet(mission: Mission, brief: Brief, shelf: Shelf): Promise<void> {
  const missing = missingFrom(mission.inputs, brief);
  if (missing.length > 0) throw lacking(missing);
  const given = await readGiven(mission.inputs, brief, shelf);
  await mission.vet?.(given);
}

export function listingOf(mission: Mission): MissionListing {
  const {
    id,
    family,
    name,
    purpose,
    example,
    specialist,
    inputs,
    tools,
    instruments = [],
    outline,
  } = mission;
  return {
    ...{ id, family, name, purpose, example, specialist },
    inputs: inputs.map(({ name, description, required, type, options }) => ({
      name,
      description,
      required,
      type,
      options,
    })),
    tools: [...tools, ...instruments],
    workers: mission.workers.map(({ worker }) => worker.id),
    outline: outline.flatMap(({ heading, author }) => (author ? heading : [])),
  };
}

export {
  findMission,
  findSpecialist,
  findWorker,
  libraryOf,
  listingOf,
  vet,
  workerIn,
  missionFor,
  specialistsFor,
  workers,
} from './catalogue.js';
export { RULES } from './constitution.js';
export type { Mission, OutlineSection } from './mission.js';
export { chatPrompt } from './prompts/chat.js';
export { claimJudgePrompt, CLAIMS_A_JUDGE, ruleJudgePrompt, rulingOn, verdictsOn } from './prompts/judges.js';
export { MOST_SEARCHES, plannerPrompt, type PlannerReply } from './prompts/planner.js';
export type { Asked, Prompt } from './prompts/prompt.js';
export { hasWriter, workerPrompt, writerPrompt, type Reading, type WriterReply } from './prompts/research.js';
export { overview, reviewPrompt } from './prompts/review.js';
export { routerPrompt } from './prompts/router.js';
export { specialistByWords } from './routing.js';
export { specialists } from './specialists.js';
export { claimsIn, type Checking, type Entry, type Presenting, type Worker } from './worker.js';
export { chatSpecialist } from './missions/chat.js';
export { readGiven, type Given } from './given.js';
export { checkInputs, documentsOf } from './inputs.js';
export type { Call, Choice, Compiled, Findings, Material } from './material.js';
export * from './changes/index.js';
export { missions } from './missions/index.js';

export { findMission, findSpecialist, findWorker, missions, workers } from './catalogue.js';
export { RULES } from './constitution.js';
export type { Mission, OutlineSection } from './mission.js';
export { claimJudgePrompt, ruleJudgePrompt } from './prompts/judges.js';
export { MOST_SEARCHES, plannerPrompt, type PlannerReply } from './prompts/planner.js';
export type { Prompt } from './prompts/prompt.js';
export { workerPrompt, writerPrompt, type Reading, type WriterReply } from './prompts/research.js';
export { specialists } from './specialists.js';
export { claimsIn, type Presenting } from './worker.js';

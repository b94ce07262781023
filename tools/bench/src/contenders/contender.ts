import type { Report } from '@warrant/contracts';
import type { Storage } from '../meters/storage.js';

export interface Finished {
  events: number;
  /** Called once the meters have stopped. */
  report(): Promise<Report>;
}

/** Something that runs missions, in processes of its own. */
export interface Contender {
  /** Process ids, under the name by which their CPU is reported. */
  processes: Record<string, number[]>;
  /** Resolves when the last event has arrived, and rejects unless the mission is complete. */
  run(goal: string): Promise<Finished>;
  storage(): Promise<Storage>;
  stop(): Promise<void>;
}

const APPROVALS = ['plan_approval', 'final_review'];

export function requireApprovals(goal: string, approved: string[]): void {
  if (approved.join() !== APPROVALS.join())
    throw new Error(`"${goal}" asked for [${approved.join()}], not [${APPROVALS.join()}].`);
}

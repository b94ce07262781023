import { z } from 'zod';
import type { Actor } from './identity.js';
import { Hash } from './session.js';
import { OfferedChoice, StepDefinition, type PlanOutline } from './step.js';

/** Exactly what a person is asked to decide. Its hashes pin the content that they are shown. */
export const ApprovalSubject = z.discriminatedUnion('checkpoint_type', [
  z.object({ checkpoint_type: z.literal('plan_approval'), plan: Hash }),
  z.object({
    checkpoint_type: z.enum(['tool_approval', 'subagent_approval']),
    plan: Hash,
    plan_id: z.string(),
    steps: z.array(StepDefinition),
  }),
  z.object({
    checkpoint_type: z.literal('critical_decision'),
    concern: z.string(),
    causes: z.array(z.string()),
    choice: OfferedChoice.extend({ report: Hash, clinician_only: z.boolean().optional() }).optional(),
  }),
  z.object({
    checkpoint_type: z.literal('final_review'),
    report: Hash,
    /** What the rules found, to be read beside the draft. */
    findings: Hash.optional(),
    clinician_only: z.boolean().optional(),
    /** Why the report is partial, if it is. */
    shortfall: z.string().optional(),
    /** Why it is offered again unchanged, if it is. */
    notice: z.string().optional(),
  }),
]);
export type ApprovalSubject = z.infer<typeof ApprovalSubject>;

export interface Decision {
  checkpoint_id: string;
  approved: boolean;
  by: Actor;
  unattended: boolean;
  feedback?: Hash;
  plan_id?: string;
  option_id?: string;
  /** The plan as the reviewer changed it. It is what runs. */
  edited?: { plan: Hash; outline: PlanOutline };
  /** Changes to the report. They are no signature: the changed report is checked, and put up again. */
  amendments?: Hash;
}

/** The unsigned draft that a request shows, if it shows one. */
export const draftIn = (subject: ApprovalSubject): { report: Hash; clinician_only?: boolean } | undefined =>
  'report' in subject ? subject : 'concern' in subject ? subject.choice : undefined;

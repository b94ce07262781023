import { z } from 'zod';
import { Actor } from './identity.js';

/** A person's approval of a watch's queries. It stands in for a plan's approval, and for no other. */
export const StandingApproval = z.object({
  watch_id: z.string(),
  by: Actor,
  at: z.string(),
  /** Whose plan was approved, or whose report is followed. */
  approved_in: z.string(),
  /** Of the calls that it covers. */
  signatures: z.array(z.string()),
});
export type StandingApproval = z.infer<typeof StandingApproval>;

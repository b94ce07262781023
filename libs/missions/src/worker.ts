import { Rating, StatedClaim, type Block, type SessionSource } from '@warrant/contracts';
import { z } from 'zod';

export const Claims = z.array(StatedClaim);

/** Every worker's reply ends with this. It feeds the process confidence, and never the report. */
export const selfRating = { confidence: Rating };

export interface Presenting {
  /** Puts a claim up for checking, and returns the id by which blocks refer to it. */
  enter(claim: StatedClaim): string;
  /** The source that a claim cites first, if that exists. */
  sourceOf(claim: StatedClaim): SessionSource | undefined;
}

/** An L4 worker. All the text in its reply is claims, so none of it can reach a report unchecked. */
export interface Worker<Reply extends { confidence: Rating } = { confidence: Rating }> {
  id: string;
  name: string;
  description: string;
  tier: 'fast' | 'standard' | 'deep';
  seconds: number;
  instructions: string;
  reply: z.ZodType<Reply>;
  /** For a worker whose reply is a section of the report as it stands. */
  present?(reply: Reply, presenting: Presenting): Block[];
}

export const defineWorker = <Reply extends { confidence: Rating }>(worker: Worker<Reply>): Worker => worker;

/** Every claim in a reply, under the name of the field that holds it. */
export function claimsIn(value: unknown, topic = ''): { topic: string; claim: StatedClaim }[] {
  if (typeof value !== 'object' || value === null) return [];
  if ('evidence' in value) return [{ topic, claim: value as StatedClaim }];
  if (Array.isArray(value)) return value.flatMap((item) => claimsIn(item, topic));
  return Object.entries(value).flatMap(([field, member]) => claimsIn(member, field.replaceAll('_', ' ')));
}

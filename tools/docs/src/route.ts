import type { Permission, ProblemCode } from '@warrant/contracts';
import type { z } from 'zod';

export interface Reply<Type = unknown> {
  media: string;
  /** Never set. The schema is made from the type argument, as it is written in routes.ts. */
  type?: Type;
}

export const json = <Type>(): Reply<Type> => ({ media: 'application/json' });
export const events = <Type>(): Reply<Type> => ({ media: 'text/event-stream' });
export const file = (media: string): Reply => ({ media: media.replace(/;.*/, '') });

export interface Route {
  access: Permission | 'operator' | 'anyone';
  summary: string;
  note?: string;
  query?: z.ZodObject;
  headers?: Record<string, string>;
  body?: z.ZodType | 'upload';
  /** By status. One that has no body has no replies. */
  replies: Record<number, Reply[]>;
  /** Those that cannot be told from the rest. */
  problems?: ProblemCode[];
}

export const route = (
  access: Route['access'],
  summary: string,
  replies: Route['replies'] | Reply,
  more?: Omit<Route, 'access' | 'summary' | 'replies'>,
): Route => ({ access, summary, replies: 'media' in replies ? { 200: [replies] } : replies, ...more });

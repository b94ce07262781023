import { Problem } from '@warrant/contracts';
import type { ServerSettings } from './settings.js';

/** A report prints this, so it is in our own words: the server's could hold anything. */
export const failure = ({ name }: ServerSettings, what: string, cause?: unknown): Problem =>
  new Problem('source_failed', `The MCP server ${name} ${what}.`, { cause });

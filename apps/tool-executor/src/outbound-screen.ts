import { findConfidentialTerm, repeatsPersonalData } from '@warrant/evidence';
import type { AnyTool } from './tool-context.js';

const QUERY_SYNTAX = /\[[^[\]]*\]|\b(?:AND|OR|NOT)\b|["()]/g;

/** Says why an input may not leave the house, without repeating the secret. */
export function whyNotOutbound(
  input: unknown,
  confidentialTerms: string[],
  said: string[] = [],
): string | undefined {
  const texts = stringsIn(input).flatMap((text) => [text, text.replace(QUERY_SYNTAX, ' ')]);
  if (texts.some((text) => repeatsPersonalData(text, said))) {
    return 'The query holds personal data, so it was not sent.';
  }
  if (texts.some((text) => findConfidentialTerm(text, confidentialTerms))) {
    return "The query holds one of the tenant's confidential terms, so it was not sent.";
  }
  return undefined;
}

/** An MCP tool takes input of any shape, so the names of its fields and its numbers are screened too. */
export const sentBy = ({ mcp_server }: AnyTool, input: unknown): unknown =>
  mcp_server ? [input, fieldsIn(input).join('; ')] : input;

function fieldsIn(value: unknown): string[] {
  if (typeof value !== 'object' || value === null) return [String(value)];
  if (Array.isArray(value)) return value.flatMap(fieldsIn);
  return Object.entries(value).map(
    ([name, field]) => `${name.replaceAll('_', ' ')}: ${fieldsIn(field).join('; ')}`,
  );
}

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

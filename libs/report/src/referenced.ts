import type { Report, ReportSource } from '@warrant/contracts';

/** The reference list. A source that screening left out, and that no statement cites, is named where it was screened. */
export function referencedIn({ sources, claims, screened_out = [] }: Report): ReportSource[] {
  const unused = new Set(screened_out);
  for (const { citations } of claims) for (const { source_id } of citations) unused.delete(source_id);
  return sources.filter(({ source_id }) => !unused.has(source_id));
}

import { Problem, type Report, type ReportEdits } from '@warrant/contracts';

/** Refuses edits that do not fit the report that the reviewer was shown. The worker makes them. */
export function checkAgainst({ claims, sources, screened_out = [] }: Report, edits: ReportEdits): void {
  const [changed, excluded] = [Object.keys(edits.claims), edits.exclude_sources];
  const unknown =
    changed.find((id) => claims.every(({ claim_id }) => claim_id !== id)) ??
    excluded.find((id) => sources.every(({ source_id }) => source_id !== id));
  if (unknown !== undefined)
    throw new Problem('invalid_input', `edits: the report has no ${unknown.slice(0, 50)}`);
  const notScreened = edits.include_sources.find((id) => !screened_out.includes(id) || excluded.includes(id));
  if (notScreened !== undefined)
    throw new Problem(
      'invalid_input',
      `edits: ${notScreened.slice(0, 50)} cannot be put back, as only a source that screening left out can`,
    );
  if (changed.length + excluded.length + edits.include_sources.length === 0)
    throw new Problem('invalid_input', 'edits: they change nothing');
}

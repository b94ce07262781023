import { Problem, type Report, type SessionSource, type Task } from '@warrant/contracts';
import { maskContacts } from '@warrant/evidence';

/** The last check, on the finished artefact: nothing may be signed whose parts do not hold together. */
export function checkPipeline(report: Report, sources: SessionSource[], { settled }: Task): void {
  const listed = new Set(report.sources.map(({ source_id }) => source_id));
  const texts = new Map(
    sources.flatMap(({ source_id, snapshot }) =>
      listed.has(source_id) ? [[source_id, maskContacts(snapshot.text)]] : [],
    ),
  );
  const faults = report.claims.flatMap(({ claim_id, citations }) => {
    const holds =
      citations.length > 0 &&
      citations.every(
        ({ source_id, start, end, quote }) => texts.get(source_id)?.slice(start, end) === quote,
      );
    return holds ? [] : `the claim ${claim_id} does not open onto a listed source`;
  });
  const searches = settled.filter(({ job }) => job.kind === 'tool').length;
  if (report.search_log.length < searches) faults.push('a search is missing from the log');
  if (report.status === 'partial' && report.gaps.length === 0)
    faults.push('it is partial, and does not say why');
  if (faults.length > 0)
    throw new Problem('internal', `The report failed its last check: ${faults.slice(0, 3).join('; ')}.`);
}

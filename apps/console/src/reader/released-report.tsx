import { Alert, Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CHANGE_NAMES, type Freshness, type Report, type SessionView } from '@warrant/contracts';
import { TriangleAlert } from 'lucide-react';
import { useCallback, useMemo } from 'react';
import { Link } from 'wouter';
import { client } from '../api.js';
import { Loaded } from '../parts/states.js';
import { counted, when } from '../parts/words.js';
import { ReportReader } from './report-reader.js';

export function ReleasedReport({ session: { session_id, freshness } }: { session: SessionView }) {
  // Each reading of a report is audited, and only its freshness ever changes, which the session also has.
  const query = useQuery({
    queryKey: ['report', session_id],
    queryFn: () => client.report(session_id),
    staleTime: 'static',
    select: useCallback((report: Report) => ({ ...report, freshness: freshness ?? undefined }), [freshness]),
  });
  const flags = useMemo(
    () =>
      new Map(
        freshness?.changes
          .toReversed()
          .flatMap(({ kind, claim_ids }) =>
            claim_ids.map((id) => [id, { label: CHANGE_NAMES[kind] }] as const),
          ),
      ),
    [freshness],
  );
  return (
    <Loaded query={query}>
      {(report) => (
        <ReportReader
          session_id={session_id}
          report={report}
          flags={flags}
          notices={freshness?.stale && <OutOfDate freshness={freshness} report={report} />}
        />
      )}
    </Loaded>
  );
}

const OutOfDate = ({ freshness, report }: { freshness: Freshness; report: Report }) => (
  <Alert color="yellow" icon={<TriangleAlert />} title="Sources have changed since this report was released">
    {freshness.changes.map(({ source_id, kind, claim_ids, found_at, found_by }) => (
      <div key={source_id + kind}>
        <b>{CHANGE_NAMES[kind]}:</b>{' '}
        {report.sources.find((source) => source.source_id === source_id)?.title.replace(/\.$/, '')}.{' '}
        {claim_ids.length > 0
          ? `It bears on ${counted(claim_ids.length, 'statement')}, marked below.`
          : 'No statement rests on the part that changed.'}{' '}
        <Anchor component={Link} href={`/sessions/${found_by}`} inherit underline="always">
          Found on {when(found_at)}
        </Anchor>
      </div>
    ))}
  </Alert>
);

import type { FoundSource, SearchRecord, SourceSnapshot, StepProduct } from '@warrant/contracts';
import { PLANTED_INSTRUCTIONS } from '@warrant/evidence';
import type { BlobBatch } from '@warrant/store';
import type { Execution } from './executor.js';

const MOST_MATCHES = 8;

/** An execution as a session's log takes it: snapshots go to blobs, and only small facts go on. */
export function stepProduct(tool: string, execution: Execution, outputs: BlobBatch): StepProduct {
  const { status, found, total_count = null, detail } = execution;
  if (status === 'failed')
    return { outcome: { kind: 'failed', detail: detail ?? 'It failed.', retryable: false } };

  const sources = found.map(({ snapshot, stored, passages = [] }): FoundSource => ({
    snapshot: stored ?? outputs.add(snapshot),
    keys: keysOf(snapshot),
    extent: snapshot.kind === 'web' ? 'mention' : snapshot.facts.abstract_only ? 'abstract' : 'whole',
    retracted: snapshot.retracted,
    matches: passages.slice(0, MOST_MATCHES).map(({ span }) => span),
  }));
  const planted = found.filter(({ snapshot }) =>
    snapshot.facts.caveats?.includes(PLANTED_INSTRUCTIONS),
  ).length;
  const warnings =
    planted > 0
      ? [
          `Text that reads like instructions to a model is in ${planted} of the sources from ${tool}. It was treated as text.`,
        ]
      : [];
  const fields = found.flatMap((one) =>
    one.snapshot.kind === 'computation' && one.fields ? [one.fields] : [],
  );
  const output = outputs.add({
    detail,
    warnings,
    fields: fields.length > 0 ? fields : undefined,
  } satisfies SearchRecord);
  return { outcome: { kind: 'tool', output, status, total_count, kept: found.length }, sources, warnings };
}

function keysOf({ kind, identifiers }: SourceSnapshot): string[] {
  // A paper that names its trial's number is not that trial's record.
  const schemes = kind === 'trial' || kind === 'web' ? ['nct', 'pmid', 'doi'] : ['pmid', 'doi', 'pmcid'];
  return schemes.flatMap((scheme) => {
    const id = identifiers[scheme];
    return id ? `${scheme}:${id.toLowerCase().slice(0, 200)}` : [];
  });
}

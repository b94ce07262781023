import { Injectable } from '@nestjs/common';
import type { LaidOutSource, SessionAddress, SessionSource } from '@warrant/contracts';
import { isCitable, maskContacts, sentenceId, sentencesOf } from '@warrant/evidence';
import { Blobs, Database, sha256, withSnapshots, type StoredSource } from '@warrant/store';

type Retrieved = SessionSource & { retrieved_at: string };

/** What a session retrieved, in the order of its numbers. What has been erased is left out. */
@Injectable()
export class SessionSources {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  async read({ tenant_id, session_id }: SessionAddress, only?: number): Promise<Retrieved[]> {
    const rows = await this.database.query<StoredSource & { retrieved_at: Date }>(
      tenant_id,
      `select 'S' || number as source_id, tool, snapshot, retracted, retrieved_at from session_sources
       where session_id = $1 and number = coalesce($2, number) order by number`,
      [session_id, only],
    );
    const times = new Map(rows.map(({ source_id, retrieved_at }) => [source_id, retrieved_at.toISOString()]));
    const sources = await withSnapshots(this.blobs, tenant_id, rows);
    return sources.map((source) => ({ ...source, retrieved_at: times.get(source.source_id) ?? '' }));
  }
}

/** With the text that citations point into, whose e-mail addresses are masked. */
export function sourceView({ source_id, tool, retrieved_at, snapshot }: Retrieved) {
  const { blocks, text: unmasked, ...identity } = snapshot;
  const text = maskContacts(unmasked);
  return { source_id, tool, retrieved_at, ...identity, sha256: sha256(text), text };
}

/** For a reader: with its sentences' ids, and its headings, paragraphs and rows. */
export const laidOut = (source: Retrieved): LaidOutSource => ({
  ...sourceView(source),
  sentences: sentencesOf(source.snapshot)
    .filter(isCitable)
    .map(({ number, start, end }) => ({ id: sentenceId(source.source_id, number), start, end })),
  blocks: source.snapshot.blocks.map(({ role, sentences, place }) => ({
    role,
    start: sentences[0]?.[0] ?? 0,
    end: sentences.at(-1)?.[1] ?? 0,
    page: place?.page,
  })),
});

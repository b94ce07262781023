import { Injectable } from '@nestjs/common';
import type { Brief, Hash, Report, SemanticContext } from '@warrant/contracts';
import { subjectWords, terms } from '@warrant/evidence';
import { Blobs, Database } from '@warrant/store';

const RECENT_SESSIONS = 200;
const MOST_REPORTS = 2;
const FINDINGS_A_REPORT = 4;

const subjects = new WeakMap<Brief, Set<string>>();

function subjectOf(brief: Brief): Set<string> {
  const subject = subjects.get(brief) ?? new Set(terms(subjectWords(brief.goal).join(' ')));
  subjects.set(brief, subject);
  return subject;
}

/** What the tenant's released reports on the same subject led with. It is read from them, so nothing is kept twice. */
@Injectable()
export class EarlierFindings {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
  ) {}

  async find(
    tenant_id: string,
    session_id: string,
    brief: Brief,
  ): Promise<SemanticContext['earlier_findings']> {
    const released = await this.database.read<{ session_id: string; brief: Hash; report: Hash }>(
      tenant_id,
      `select session_id, charter ->> 'brief' as brief, report from (
         select * from sessions where conversation_id is null order by created_at desc limit ${RECENT_SESSIONS}) as recent
       where report is not null order by brief, created_at`,
    );
    const others = released.filter((row) => row.session_id !== session_id);
    // Of a question that was asked again, only the latest report counts.
    const rows = others.filter((row, index) => row.brief !== others[index + 1]?.brief);
    const briefs = await this.blobs.find<Brief>(
      tenant_id,
      rows.map((row) => row.brief),
    );
    const asked = [...subjectOf(brief)];
    const closest = rows
      .flatMap((row) => {
        const earlier = briefs.get(row.brief);
        // Fiction never leads real work, nor the other way round.
        if (!earlier || Boolean(earlier.example_library) !== Boolean(brief.example_library)) return [];
        return { row, shared: asked.filter((term) => subjectOf(earlier).has(term)).length };
      })
      .filter(({ shared }) => shared > 0 && shared * 2 >= asked.length)
      .sort((one, other) => other.shared - one.shared)
      .slice(0, MOST_REPORTS)
      .map(({ row }) => row);

    const reports = await this.blobs.find<Report>(
      tenant_id,
      closest.map(({ report }) => report),
    );
    return closest.flatMap((row) => {
      const { claims = [], sources = [] } = reports.get(row.report) ?? {};
      return claims
        .filter(({ kind }) => kind === 'finding')
        .slice(0, FINDINGS_A_REPORT)
        .map(({ text, citations }) => {
          const cited = sources.filter(({ source_id }) =>
            citations.some((one) => one.source_id === source_id),
          );
          const from_library = cited.some(({ tool }) => tool === 'rag_search');
          return { session_id: row.session_id, text, source_title: cited[0]?.title ?? '', from_library };
        });
    });
  }
}

import { Injectable } from '@nestjs/common';
import {
  Problem,
  type Baseline,
  type Brief,
  type EventOf,
  type KnownWork,
  type Report,
} from '@warrant/contracts';
import { compare, learn, lookUps, type Comparison, type Mission } from '@warrant/missions';
import { Blobs, Database, readSession, Shelf, type SessionRow } from '@warrant/store';
import { SessionSources } from './session-sources.js';

/** What released reports knew, and how a later session's sources differ from that. */
@Injectable()
export class Baselines {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly sources: SessionSources,
  ) {}

  /** For a request that names an earlier session: its baseline, and the calls that bring it up to date. */
  async askedFor(
    tenant_id: string,
    mission: Mission | undefined,
    asked: Brief,
    for_session?: string,
  ): Promise<Pick<Brief, 'baseline' | 'repeat'>> {
    const input = mission?.inputs.find(({ type }) => type === 'session');
    const session_id = input && asked.inputs?.[input.name];
    if (typeof session_id !== 'string' || asked.baseline) return {};
    const { baseline, works } = await this.after(tenant_id, session_id, for_session);
    return {
      baseline,
      repeat: { calls: [...baseline.searches, ...(asked.example_library ? [] : lookUps(works))] },
    };
  }

  /** What a released report knew, with all that the reports before it knew. */
  async after(
    tenant_id: string,
    earlier: string,
    for_session?: string,
  ): Promise<{ baseline: Baseline; works: KnownWork[] }> {
    const session = await readSession(this.database, tenant_id, earlier);
    const { session_id } = session;
    if (!session.report) throw new Problem('conflict', 'The earlier session has no released report.');
    const [before, report, sources] = await Promise.all([
      this.before(tenant_id, session),
      this.blobs.get<Report>(tenant_id, session.report),
      this.sources.read({ tenant_id, session_id }),
    ]);
    const works = learn(await this.withoutErased(tenant_id, before?.works ?? []), sources, {
      session_id,
      report,
    });
    const calculators = sources.flatMap(({ tool, snapshot }) =>
      snapshot.kind === 'computation' ? tool : [],
    );
    const searches =
      before?.searches ??
      // A call that a person declined is not repeated, and nor is an MCP tool's, which is approved one call at a time.
      report.search_log.flatMap(({ tool, input, status }) =>
        input && status !== 'refused' && !tool.startsWith('mcp_') && !calculators.includes(tool)
          ? { tool, input }
          : [],
      );

    const batch = this.blobs.batch(tenant_id, for_session);
    const stored = batch.add(works.map((work) => ({ ...work, snapshot: batch.add(work.snapshot) })));
    await batch.store();
    return { baseline: { session_id, as_of: report.data_cutoff, searches, works: stored }, works };
  }

  /** Undefined for a session that has no baseline. */
  async compare(
    tenant_id: string,
    session: SessionRow,
    found: EventOf<'sources_found'>[],
  ): Promise<Comparison | undefined> {
    const before = await this.before(tenant_id, session);
    return (
      before &&
      compare(before.works, await this.sources.read({ tenant_id, session_id: session.session_id }), found)
    );
  }

  private async before(tenant_id: string, { charter }: SessionRow) {
    const { baseline } = await this.blobs.get<Brief>(tenant_id, charter.brief);
    return (
      baseline && {
        ...baseline,
        works: await new Shelf(this.database, this.blobs, tenant_id).known(baseline),
      }
    );
  }

  /** An erased report's statements go no further. Its sources are still watched. */
  private async withoutErased(tenant_id: string, works: KnownWork[]): Promise<KnownWork[]> {
    const named = new Set(works.flatMap(({ mentions }) => mentions.map(({ session_id }) => session_id)));
    const rows = await this.database.query<Pick<SessionRow, 'session_id'>>(
      tenant_id,
      'select session_id from sessions where session_id = any ($1)',
      [[...named]],
    );
    const kept = new Set(rows.map(({ session_id }) => session_id));
    return works.map((work) => ({
      ...work,
      mentions: work.mentions.map((mention) =>
        kept.has(mention.session_id) ? mention : { ...mention, claims: [] },
      ),
    }));
  }
}

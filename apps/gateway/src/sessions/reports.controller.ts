import { Controller, Get, Param, Query, Res } from '@nestjs/common';
import {
  isFinal,
  parseInput,
  Problem,
  type Hash,
  type LaidOutSource,
  type Report,
  type SourceSnapshot,
} from '@warrant/contracts';
import { isCitable, maskContacts, sentenceId, sentencesOf } from '@warrant/evidence';
import { exportReport, reportFormats } from '@warrant/report';
import { audit, Blobs, Database, readSession, sha256 } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { wholeList } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { Bundler } from '../record/bundler.js';
import { readFreshness } from '../watches/freshness.js';

const ReportQuery = z.object({
  format: z
    .enum([...(Object.keys(reportFormats) as (keyof typeof reportFormats)[]), 'bundle'])
    .default('json'),
});

interface SourceRow {
  number: number;
  tool: string;
  snapshot: Hash;
  retracted: boolean | null;
  retrieved_at: Date;
}

@Controller('api/sessions/:id')
@Requires('read')
export class ReportsController {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bundler: Bundler,
  ) {}

  @Get('report')
  async report(
    @Who() { tenant_id, actor }: Caller,
    @Param('id') id: string,
    @Query() query: unknown,
    @Res() reply: FastifyReply,
  ) {
    const { session_id, report: hash, signature, status } = await readSession(this.database, tenant_id, id);
    const { format } = parseInput(ReportQuery, query);
    if (!hash) {
      const why = isFinal(status)
        ? `ended as ${status}, without a report`
        : `is ${status}; its report is not released yet`;
      throw new Problem('conflict', `The session ${why}.`);
    }
    // The stored report is the very one that was signed; the signature is laid on it here.
    const sign_off = signature && {
      ...signature.by,
      at: signature.at,
      unattended: signature.unattended,
      sha256: hash,
    };
    const freshness = (await readFreshness(this.database, tenant_id, [{ session_id, report: hash }])).get(
      session_id,
    );
    const report: Report = { ...(await this.blobs.get<Report>(tenant_id, hash)), sign_off, freshness };
    const body = await (format === 'bundle'
      ? this.bundler.bundle(tenant_id, session_id, report, await this.views(tenant_id, id, null))
      : exportReport(format, report));
    await this.database.batch(tenant_id, (sql) => [
      audit(sql, 'report.exported', actor, { session_id, format, sha256: sha256(body) }),
    ]);
    const { content_type, extension } =
      format === 'bundle' ? { content_type: 'application/zip', extension: 'zip' } : reportFormats[format];
    const name = `warrant-report-${session_id.slice(0, 8)}.${extension}`;
    return reply
      .type(content_type)
      .header('content-disposition', `attachment; filename="${name}"`)
      .send(body);
  }

  @Get('sources')
  async sources(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    const views = await this.views(tenant_id, id, null);
    return wholeList(views.map(({ text, sentences, blocks, ...source }) => source));
  }

  @Get('sources/:source_id')
  async source(@Who() { tenant_id }: Caller, @Param('id') id: string, @Param('source_id') source_id: string) {
    const [view] = await this.views(tenant_id, id, Number(/^S(\d{1,9})$/.exec(source_id)?.[1] ?? 0));
    if (!view) throw new Problem('not_found', 'This session has no such source.');
    return view;
  }

  private async views(tenant_id: string, id: string, only: number | null): Promise<LaidOutSource[]> {
    const { session_id } = await readSession(this.database, tenant_id, id);
    const rows = await this.database.query<SourceRow>(
      tenant_id,
      'select * from session_sources where session_id = $1 and number = coalesce($2, number) order by number',
      [session_id, only],
    );
    const snapshots = await this.blobs.find<SourceSnapshot>(
      tenant_id,
      rows.map(({ snapshot }) => snapshot),
    );
    return rows.flatMap(({ number, tool, snapshot, retracted, retrieved_at }) => {
      const stored = snapshots.get(snapshot);
      if (!stored) return [];
      const { blocks, text: unmasked, ...identity } = stored;
      const text = maskContacts(unmasked);
      const retrieval = { source_id: `S${number}`, tool, retrieved_at: retrieved_at.toISOString() };
      const citable = only === null ? [] : sentencesOf(stored).filter(isCitable);
      const sentences = citable.map(({ number, start, end }) => ({
        id: sentenceId(retrieval.source_id, number),
        start,
        end,
      }));
      const layout = (only === null ? [] : blocks).map(({ role, sentences: spans, place }) => ({
        role,
        start: spans[0]?.[0] ?? 0,
        end: spans.at(-1)?.[1] ?? 0,
        page: place?.page,
      }));
      return { ...retrieval, ...identity, retracted, sha256: sha256(text), text, sentences, blocks: layout };
    });
  }
}

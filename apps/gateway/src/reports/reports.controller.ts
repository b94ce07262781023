import { Controller, Get, Header, Param, Query, Res } from '@nestjs/common';
import { isFinal, parseInput, Problem, type Report } from '@warrant/contracts';
import { exportReport, reportFormats } from '@warrant/report';
import { audit, Blobs, Database, readSession, sha256 } from '@warrant/store';
import type { FastifyReply } from 'fastify';
import { z } from 'zod';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { Bundler } from './bundler.js';
import { readFreshness } from './freshness.js';
import { Signer } from './signer.js';

const ReportQuery = z.object({
  format: z
    .enum([...(Object.keys(reportFormats) as (keyof typeof reportFormats)[]), 'bundle'])
    .default('json'),
});

@Controller('api')
@Requires('read')
export class ReportsController {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bundler: Bundler,
    private readonly signer: Signer,
  ) {}

  @Get('sessions/:id/report')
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
      ? this.bundler.bundle({ tenant_id, session_id }, report)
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

  /** What a bundle is verified against. */
  @Get('signing-key')
  @Requires('anyone')
  @Header('content-type', 'application/x-pem-file')
  signingKey() {
    return this.signer.publicKey();
  }
}

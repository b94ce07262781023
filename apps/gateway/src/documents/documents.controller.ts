import { Readable } from 'node:stream';
import { Controller, Delete, Get, HttpCode, Param, Post, Query, Req, Res } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { PageQuery, parseInput, type Hash, type SourceSnapshot } from '@warrant/contracts';
import {
  Blobs,
  Database,
  documentView,
  readDocument,
  readReadyDocument,
  type DocumentRow,
} from '@warrant/store';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { readPage, wholeList } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { receiveUpload, Uploads } from './uploads.js';

const RECORDS_AT_ONCE = 50;

@Controller('api/documents')
export class DocumentsController {
  constructor(
    private readonly uploads: Uploads,
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  @Post()
  @Requires('run')
  @HttpCode(202)
  async upload(@Who() { tenant_id, actor }: Caller, @Req() request: FastifyRequest) {
    return this.uploads.add(tenant_id, await receiveUpload(request), actor);
  }

  @Get()
  @Requires('read')
  async list(@Who() { tenant_id }: Caller, @Query() query: unknown) {
    const listing = { table: 'documents', id: 'document_id', condition: `status <> 'deleted'` } as const;
    const page = await readPage<DocumentRow>(this.database, tenant_id, listing, parseInput(PageQuery, query));
    return { ...page, items: page.items.map(documentView) };
  }

  @Get(':id')
  @Requires('read')
  async get(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    return documentView(await readDocument(this.database, tenant_id, id));
  }

  @Get(':id/text')
  @Requires('read')
  async text(@Who() { tenant_id }: Caller, @Param('id') id: string, @Res() reply: FastifyReply) {
    const { document_id } = await readReadyDocument(this.database, tenant_id, id);
    const batches = this.records(tenant_id, document_id);
    async function* texts() {
      for await (const records of batches)
        yield records.map(({ snapshot }) => `${snapshot.text}\n\n`).join('');
    }
    return reply.type('text/plain; charset=utf-8').send(Readable.from(texts()));
  }

  /** Sends the records' DOIs and PMIDs out, so it happens only when someone asks. */
  @Post(':id/retractions')
  @Requires('run')
  @HttpCode(200)
  async checkRetractions(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    const { document_id } = await readReadyDocument(this.database, tenant_id, id);
    const items = [];
    for await (const batch of this.records(tenant_id, document_id)) {
      const works = batch.map(({ snapshot: { identifiers } }) => ({
        doi: identifiers.doi,
        pmid: identifiers.pmid,
      }));
      const checks = await this.bus.request('tools.check_retractions', { tenant_id, works });
      const checked = batch.map(({ record, snapshot: { title, identifiers }, isKnownRetracted }, index) => ({
        ...{ record, title, identifiers, ...checks[index] },
        retracted: isKnownRetracted || (checks[index]?.retracted ?? null),
      }));
      const records = checked.flatMap(({ record, retracted }) =>
        retracted === null ? [] : { record, retracted },
      );
      if (records.length > 0)
        await this.bus.request('documents.mark_retracted', { tenant_id, document_id, records });
      items.push(...checked);
    }
    return wholeList(items);
  }

  @Delete(':id')
  @Requires('run')
  @HttpCode(204)
  async delete(@Who() { tenant_id, actor }: Caller, @Param('id') id: string) {
    const { document_id } = await readDocument(this.database, tenant_id, id);
    await this.bus.request('documents.delete', { tenant_id, document_id, by: actor });
  }

  private async *records(tenant_id: string, document_id: string) {
    for (let from = 0; ; from += RECORDS_AT_ONCE) {
      const rows = await this.database.query<{ number: number; snapshot: Hash; retracted: boolean | null }>(
        tenant_id,
        'select number, snapshot, retracted from records where document_id = $1 and number >= $2 order by number limit $3',
        [document_id, from, RECORDS_AT_ONCE],
      );
      if (rows.length === 0) return;
      const snapshots = await this.blobs.find<SourceSnapshot>(
        tenant_id,
        rows.map(({ snapshot }) => snapshot),
      );
      yield rows.flatMap(({ number, snapshot: hash, retracted }) => {
        const snapshot = snapshots.get(hash);
        return snapshot
          ? { record: number, snapshot, isKnownRetracted: retracted === true || snapshot.retracted === true }
          : [];
      });
    }
  }
}

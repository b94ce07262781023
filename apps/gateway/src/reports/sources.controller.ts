import { Controller, Get, Param } from '@nestjs/common';
import { Problem } from '@warrant/contracts';
import { Database, readSession } from '@warrant/store';
import { wholeList } from '../http/page.js';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';
import { laidOut, SessionSources, sourceView } from './session-sources.js';

@Controller('api/sessions/:id/sources')
@Requires('read')
export class SourcesController {
  constructor(
    private readonly database: Database,
    private readonly sources: SessionSources,
  ) {}

  @Get()
  async list(@Who() { tenant_id }: Caller, @Param('id') id: string) {
    const { session_id } = await readSession(this.database, tenant_id, id);
    const sources = await this.sources.read({ tenant_id, session_id });
    return wholeList(sources.map(sourceView).map(({ text, ...source }) => source));
  }

  @Get(':source_id')
  async get(@Who() { tenant_id }: Caller, @Param('id') id: string, @Param('source_id') source_id: string) {
    const { session_id } = await readSession(this.database, tenant_id, id);
    const number = Number(/^S(\d{1,9})$/.exec(source_id)?.[1] ?? 0);
    const [source] = await this.sources.read({ tenant_id, session_id }, number);
    if (!source) throw new Problem('not_found', 'This session has no such source.');
    return laidOut(source);
  }
}

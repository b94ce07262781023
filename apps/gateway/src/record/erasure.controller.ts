import { Controller, Delete, HttpCode, Param } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { isFinal, mayControl, Problem } from '@warrant/contracts';
import { Database, readSession } from '@warrant/store';
import { Requires, Who } from '../identity/access.js';
import type { Caller } from '../identity/keys.js';

@Controller('api')
export class ErasureController {
  constructor(
    private readonly database: Database,
    private readonly bus: Bus,
  ) {}

  @Delete('sessions/:id')
  @Requires('run')
  @HttpCode(204)
  async eraseSession(@Who() { tenant_id, actor }: Caller, @Param('id') id: string) {
    const { session_id, status, charter } = await readSession(this.database, tenant_id, id);
    if (!mayControl(actor, charter.started_by.key_id))
      throw new Problem(
        'forbidden',
        'Only the analyst who started this session, or a reviewer, may erase it.',
      );
    if (!isFinal(status)) throw new Problem('conflict', 'This session has not ended. Cancel it first.');
    await this.bus.request('sessions.erase', { tenant_id, session_id, by: actor });
  }
}

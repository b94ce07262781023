import { Controller } from '@nestjs/common';
import { Ctx, Payload } from '@nestjs/microservices';
import type { Delivery, MessageTo } from '@warrant/bus';
import type { Queues } from '@warrant/contracts';
import { Consumes, Serves } from '@warrant/platform';
import { Eraser } from './erasure/eraser.js';
import { READERS } from './ingest/reader-pool.js';
import { Library } from './library.js';
import { Recall } from './recall/recall.js';
import { Search } from './search/search.js';

@Controller()
export class MemoryController {
  constructor(
    private readonly library: Library,
    private readonly searcher: Search,
    private readonly memories: Recall,
    private readonly eraser: Eraser,
  ) {}

  @Serves('sessions.erase')
  eraseSession(message: MessageTo<'sessions.erase'>) {
    return this.eraser.session(message);
  }

  @Serves('tenants.erase')
  eraseTenant(message: MessageTo<'tenants.erase'>) {
    return this.eraser.tenant(message);
  }

  @Serves('documents.check')
  check(message: MessageTo<'documents.check'>) {
    return this.library.check(message);
  }

  @Serves('documents.add')
  add(message: MessageTo<'documents.add'>) {
    return this.library.add(message);
  }

  @Serves('documents.delete')
  delete(message: MessageTo<'documents.delete'>) {
    return this.library.delete(message);
  }

  @Serves('documents.mark_drafts')
  markDrafts(message: MessageTo<'documents.mark_drafts'>) {
    return this.library.markDrafts(message);
  }

  @Serves('documents.mark_retracted')
  markRetracted(message: MessageTo<'documents.mark_retracted'>) {
    return this.library.markRetracted(message);
  }

  @Consumes('documents', () => READERS)
  finish(@Payload() address: Queues['documents'], @Ctx() delivery: Delivery) {
    return this.library.finish(address, delivery);
  }

  @Serves('memory.search')
  search(message: MessageTo<'memory.search'>) {
    return this.searcher.search(message);
  }

  @Serves('memory.recall')
  recall(message: MessageTo<'memory.recall'>) {
    return this.memories.recall(message);
  }
}

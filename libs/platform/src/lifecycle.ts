import type { ServiceName } from '@warrant/contracts';

/** Which services this process runs, and how far it is on its way out. */
export class Lifecycle {
  /** It takes no new work, and is finishing what it has. */
  draining = false;
  private readonly closer = new AbortController();
  /** Aborts when its port closes. Whatever holds a response open must then end it. */
  readonly closing = this.closer.signal;

  constructor(readonly services: ServiceName[]) {}

  close(): void {
    this.closer.abort();
  }
}

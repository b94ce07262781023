import { addAbortListener } from 'node:events';
import { Problem } from '@warrant/contracts';
import { orFailure, type Providers, type SourceContext } from '../providers/providers.js';
import type { ProviderRequest } from '../providers/request.js';
import { text } from '../reading/shapes.js';

const FRESH_MS = 6 * 60 * 60 * 1000;

export const date = text.transform((value) => value?.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$2-$1'));

/** The English referrals report has been seen with the Italian word. */
export const flag = text.transform((value) => value === 'Yes' || value === 'Sì');

interface Copy<Row> {
  rows: Row[];
  at: number;
}

interface Held<Row> {
  copy?: Copy<Row>;
  download?: Promise<Copy<Row> | Problem>;
}

/** EMA has no search, only public files. No query goes with the request, so all tenants share a copy of each. */
export class Report<Row> {
  private readonly held = new WeakMap<Providers, Held<Row>>();

  constructor(private readonly request: ProviderRequest<Row[]>) {}

  async read({ providers, signal }: SourceContext): Promise<{ rows: Row[]; detail?: string }> {
    signal.throwIfAborted();
    let listening: Disposable | undefined;
    const cancelled = new Promise<never>((_, reject) => {
      listening = addAbortListener(signal, () => reject(signal.reason as Error));
    });
    try {
      return await Promise.race([this.latest(providers), cancelled]);
    } finally {
      listening?.[Symbol.dispose]();
    }
  }

  private async latest(providers: Providers): Promise<{ rows: Row[]; detail?: string }> {
    const held = this.held.get(providers) ?? {};
    this.held.set(providers, held);
    if (held.copy && Date.now() - held.copy.at < FRESH_MS) return held.copy;
    const fresh = await (held.download ??= orFailure(this.refresh(providers, held)).finally(
      () => (held.download = undefined),
    ));
    if (!(fresh instanceof Problem)) return fresh;
    if (!held.copy) throw fresh;
    const since = new Date(held.copy.at).toISOString();
    return { rows: held.copy.rows, detail: `The copy of ${since} was searched. ${fresh.message}` };
  }

  /** Others may be waiting for it, so no one caller can cancel it. */
  private async refresh(providers: Providers, held: Held<Row>): Promise<Copy<Row>> {
    const rows = await providers.askAfresh('ema', this.request, new AbortController().signal);
    const copy = { rows, at: Date.now() };
    if (providers.keepsCopies) held.copy = copy;
    return copy;
  }
}

import { setImmediate } from 'node:timers/promises';
import { isProblem } from '@warrant/contracts';

/** Keeps a transaction short, which matters most to the embedded database's one connection. */
const MOST_TOGETHER = 32;

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (error: unknown) => void;
}

/**
 * Group commit: whatever a tenant asks for during one transaction shares the next. It waits for no company,
 * so an idle process loses no time, and a busy one makes fewer round trips the busier it is.
 */
export class Gatherer<Item, Result> {
  private readonly lines = new Map<string, Waiting<Item, Result>[]>();

  /** `perform` does all of its items or none, and gives their results in order. */
  constructor(private readonly perform: (tenant_id: string, items: Item[]) => Promise<Result[]>) {}

  add(tenant_id: string, item: Item): Promise<Result> {
    return new Promise((resolve, reject) => {
      const line = this.lines.get(tenant_id);
      if (line) line.push({ item, resolve, reject });
      else void this.drain(tenant_id, [{ item, resolve, reject }]);
    });
  }

  private async drain(tenant_id: string, line: Waiting<Item, Result>[]): Promise<void> {
    this.lines.set(tenant_id, line);
    await setImmediate();
    while (line.length > 0) await this.settle(tenant_id, line.splice(0, MOST_TOGETHER));
    this.lines.delete(tenant_id);
  }

  private async settle(tenant_id: string, group: Waiting<Item, Result>[]): Promise<void> {
    try {
      const items = group.map(({ item }) => item);
      (await this.perform(tenant_id, items)).forEach((result, index) => group[index]?.resolve(result));
    } catch (error) {
      // One item's fault must not be its companions'. But after an outage, nobody knows whether they were committed.
      const isOutage = isProblem(error, 'unavailable');
      if (group.length === 1 || isOutage) for (const { reject } of group) reject(error);
      else for (const one of group) await this.settle(tenant_id, [one]);
    }
  }
}

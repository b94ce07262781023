import type { Client } from '@warrant/client';
import {
  runMission,
  runSql,
  startServers,
  Warrant,
  type Process,
  type Run,
  type Servers,
  type WarrantOptions,
} from '@warrant/testing';
import { drugOf, goalFor } from './drugs.js';
import { Outside } from './outside.js';

const NO_LIMITS = { requests_per_minute: 100_000_000, concurrent_sessions: 100_000 };

/** What a scenario measured, and each way in which a promise was broken. */
export interface Findings {
  figures: Record<string, string | number>;
  breaches: string[];
}

/** Each service in processes of its own, on servers that were started for it and that nothing else uses. */
export class Stage {
  private static readonly cleanUps = new Set<() => Promise<void>>();
  private missions = 0;

  private constructor(
    readonly servers: Servers,
    readonly outside: Outside,
    readonly warrant: Warrant,
  ) {}

  static async use<Result>(
    { replicas, env }: Pick<WarrantOptions, 'replicas' | 'env'>,
    play: (stage: Stage) => Promise<Result>,
  ): Promise<Result> {
    const [servers, outside] = [await startServers({}), await Outside.start()];
    let warrant: Warrant | undefined;
    const cleanUp = async () => {
      Stage.cleanUps.delete(cleanUp);
      // Its database may be down, and goes with the servers anyway.
      await warrant?.stop().catch(() => undefined);
      await Promise.all([servers.stop(), outside.close()]);
    };
    Stage.cleanUps.add(cleanUp);
    try {
      const settings = { ...outside.env, ...env };
      warrant = await Warrant.start({ topology: 'apart', servers: servers.urls, replicas, env: settings });
      return await play(new Stage(servers, outside, warrant));
    } finally {
      await cleanUp();
    }
  }

  /** A frozen process would not hear the terminal's own Ctrl-C. */
  static async abandonAll(): Promise<void> {
    await Promise.all([...Stage.cleanUps].map((cleanUp) => cleanUp()));
  }

  tenant(): Promise<Client> {
    return this.warrant.tenant(NO_LIMITS);
  }

  process(name: string): Process {
    const found = this.warrant.processes[name];
    if (!found) throw new Error(`There is no process ${name}`);
    return found;
  }

  nextDrug(tenant = 0): string {
    return drugOf(tenant, this.missions++);
  }

  /** A deep dive with everything approved. */
  mission(client: Client, drug = this.nextDrug()): Promise<Run> {
    return runMission(client, { goal: goalFor(drug), mission: 'deep_dive', approval_timeout_s: 86_400 });
  }

  /** Throws unless it completes, since figures from failed missions would mean nothing. */
  async complete(client: Client): Promise<void> {
    const { status, reason = '' } = (await this.mission(client)).ending;
    if (status !== 'complete') throw new Error(`A mission ended ${status}. ${reason}`);
  }

  sql<Row extends object>(text: string, values?: unknown[]): Promise<Row[]> {
    return runSql<Row>(this.warrant.sandbox?.env.DATABASE_URL ?? '', text, values);
  }
}

export const seconds = (ms: number): number => Math.round(ms / 100) / 10;

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

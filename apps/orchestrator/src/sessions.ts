import { Injectable } from '@nestjs/common';
import { Problem, type SessionAddress } from '@warrant/contracts';
import {
  decide,
  statusOf,
  type Circumstances,
  type Input,
  type Ruling,
  type SessionState,
} from '@warrant/engine';
import { Log } from '@warrant/platform';
import { isSlotRefusal, isUniqueViolation } from '@warrant/store';
import { LRUCache } from 'lru-cache';
import { Outbox } from './outbox.js';
import { SessionStore } from './session-store.js';

/** How long a state stays in memory. At work, that is longer than most model calls take. */
const KEPT_MS = { waiting: 30_000, atWork: 120_000 };

interface Submission {
  input: Input;
  resolve(ruling: Ruling): void;
  reject(error: unknown): void;
}

/** Load, decide, commit, publish. The log's key settles every race between replicas. */
@Injectable()
export class Sessions {
  private readonly states = new LRUCache<string, SessionState>({
    max: 5_000,
    ttl: KEPT_MS.waiting,
    ttlAutopurge: true,
  });
  private readonly waiting = new Map<string, Submission[]>();

  constructor(
    private readonly store: SessionStore,
    private readonly outbox: Outbox,
    private readonly log: Log,
  ) {}

  /** Resolves after the commit. Inputs that arrive during one commit share the next. */
  submit(address: SessionAddress, input: Input): Promise<Ruling> {
    return new Promise((resolve, reject) => {
      const key = keyOf(address);
      const line = this.waiting.get(key);
      if (line) return void line.push({ input, resolve, reject });
      this.waiting.set(key, [{ input, resolve, reject }]);
      void this.drain(address);
    });
  }

  admit(address: SessionAddress): Promise<unknown> {
    return this.submit(address, { type: 'admit' }).catch((error: unknown) => {
      this.log.failure('A queued session was not admitted', error, { ...address });
    });
  }

  /** Fires any deadline that is due, and gives the state as the log has it. It never throws, so as to hold no other session back. */
  async tick(address: SessionAddress): Promise<SessionState | undefined> {
    try {
      return (await this.submit(address, { type: 'tick' })).state;
    } catch (error) {
      this.log.failure('A session was not swept', error, { ...address });
      return undefined;
    }
  }

  private async drain(address: SessionAddress): Promise<void> {
    const line = this.waiting.get(keyOf(address)) ?? [];
    while (line.length > 0) await this.settle(address, line.splice(0));
    this.waiting.delete(keyOf(address));
  }

  private async settle(address: SessionAddress, submissions: Submission[]): Promise<void> {
    try {
      const inputs = submissions.map(({ input }) => input);
      (await this.apply(address, inputs)).forEach((ruling, index) => submissions[index]?.resolve(ruling));
    } catch (error) {
      // It may have been erased meanwhile.
      this.states.delete(keyOf(address));
      // An input that breaks the engine must not take its companions with it.
      if (submissions.length > 1 && !(error instanceof Problem))
        for (const submission of submissions) await this.settle(address, [submission]);
      else for (const submission of submissions) submission.reject(error);
    }
  }

  private async apply(address: SessionAddress, inputs: Input[]): Promise<Ruling[]> {
    const { tenant_id } = address;
    let before = this.states.get(keyOf(address));
    let [fresh, hasSlot] = [false, true];
    for (;;) {
      let rulings = rule(before, inputs, { hasSlot });
      // The setting is read at the one moment when it matters, so it binds sessions that began before it was on.
      if (rulings.some(releasesUnseen) && (await this.store.wantsSecondReviewer(tenant_id)))
        rulings = rule(before, inputs, { hasSlot, alwaysReview: true });
      // A write from a stale state collides, and is retried. Doing nothing cannot collide, so it needs a fresh one.
      if (fresh || rulings.every(({ events }) => events.length > 0)) {
        const after = rulings.at(-1)?.state;
        const [first, ...rest] = rulings.flatMap(({ events }) => events);
        if (!after || !first) return this.remember(address, after, rulings);
        const takesSlot = hasSlot && isAtWork(after) && !isAtWork(before);
        try {
          const { next, lane } = await this.store.commit(tenant_id, {
            before,
            after,
            events: [first, ...rest],
            takesSlot,
          });
          this.outbox.publish(tenant_id, after, [first, ...rest], lane);
          if (next) void this.admit({ tenant_id, session_id: next });
          return this.remember(address, after, rulings);
        } catch (error) {
          if (isSlotRefusal(error)) hasSlot = false;
          else if (!isUniqueViolation(error)) throw error;
        }
      }
      before = await this.store.load(address, before);
      fresh = true;
    }
  }

  private remember(address: SessionAddress, state: SessionState | undefined, rulings: Ruling[]): Ruling[] {
    this.states.set(keyOf(address), state?.ending ? undefined : state, {
      ttl: isAtWork(state) ? KEPT_MS.atWork : KEPT_MS.waiting,
    });
    return rulings;
  }
}

const keyOf = ({ tenant_id, session_id }: SessionAddress) => tenant_id + session_id;

const isAtWork = (state: SessionState | undefined) => state !== undefined && statusOf(state) === 'running';

const releasesUnseen = ({ state, events }: Ruling) =>
  !state?.signature && events.some(({ type }) => type === 'report_released');

function rule(
  before: SessionState | undefined,
  inputs: Input[],
  circumstances: Omit<Circumstances, 'at'>,
): Ruling[] {
  const at = new Date().toISOString();
  let state = before;
  return inputs.map((input) => {
    const ruling = decide(state, input, { at, ...circumstances });
    state = ruling.state;
    return ruling;
  });
}

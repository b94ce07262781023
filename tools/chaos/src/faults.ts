import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually, serviceOf, type Process } from '@warrant/testing';
import type { Stage } from './stage.js';

export interface Fault {
  /** A process, `postgres`, `nats`, `redis`, `model` or `source`. It suffers one fault at a time. */
  target: string;
  kind: string;
  /** Does the harm, waits for `lasting`, and then undoes it. */
  inflict(lasting: () => Promise<unknown>): Promise<void>;
}

export interface Blow extends Pick<Fault, 'target' | 'kind'> {
  from: number;
  until: number;
}

/** Whether a blow can make a service of this name lose a call that it was making. */
export const canCutShort = ({ target }: Blow, service: string): boolean =>
  target === 'nats' || serviceOf(target) === service;

/** A service does not start while a server is away, so it is tried until it does, as a supervisor would. */
const revive = (victim: Process) =>
  eventually('a process to start', () => victim.start().catch(() => sleep(2_000)), 300_000);

const stopping =
  (victim: Process, signal: NodeJS.Signals, wiped?: string): Fault['inflict'] =>
  async (lasting) => {
    await victim.stop(signal);
    if (wiped) fs.rmSync(wiped, { recursive: true, force: true });
    await lasting();
    await revive(victim);
  };

const freezing =
  (victim: Process): Fault['inflict'] =>
  async (lasting) => {
    victim.signal('SIGSTOP');
    await lasting();
    victim.signal('SIGCONT');
  };

const ofServices = ({ warrant }: Stage): Fault[] =>
  Object.entries(warrant.processes).flatMap(([target, victim]) => [
    { target, kind: 'kill', inflict: stopping(victim, 'SIGKILL') },
    { target, kind: 'restart', inflict: stopping(victim, 'SIGTERM') },
    { target, kind: 'freeze', inflict: freezing(victim) },
  ]);

function ofServers({ servers: { processes, folder } }: Stage): Fault[] {
  const { TEST_DATABASE_URL: postgres, TEST_NATS_URL: nats, TEST_REDIS_URL: redis } = processes;
  if (!postgres || !nats || !redis) throw new Error('Only servers that this run started may be harmed');
  return [
    { target: 'postgres', kind: 'restart', inflict: stopping(postgres, 'SIGINT') },
    { target: 'postgres', kind: 'crash', inflict: stopping(postgres, 'SIGQUIT') },
    { target: 'nats', kind: 'kill', inflict: stopping(nats, 'SIGKILL') },
    { target: 'nats', kind: 'wipe', inflict: stopping(nats, 'SIGKILL', join(folder, 'nats-server')) },
    { target: 'nats', kind: 'freeze', inflict: freezing(nats) },
    // It writes nothing to disk.
    { target: 'redis', kind: 'wipe', inflict: stopping(redis, 'SIGKILL') },
    { target: 'redis', kind: 'freeze', inflict: freezing(redis) },
  ];
}

function ofOutside({ outside: { failing } }: Stage): Fault[] {
  const failures = {
    error: (response: ServerResponse) => response.writeHead(503).end(),
    'rate limit': (response: ServerResponse) => response.writeHead(429, { 'retry-after': '1' }).end(),
    'hang-up': (response: ServerResponse) => response.writeHead(200).destroy(),
  };
  return (['model', 'source'] as const).flatMap((target) =>
    Object.entries(failures).map(([kind, failure]) => ({
      target,
      kind,
      async inflict(lasting) {
        failing[target] = failure;
        await lasting();
        failing[target] = undefined;
      },
    })),
  );
}

export const allFaults = (stage: Stage): Fault[] => [
  ...ofServices(stage),
  ...ofServers(stage),
  ...ofOutside(stage),
];

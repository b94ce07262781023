import fs from 'node:fs';
import type { ServerResponse } from 'node:http';
import { join } from 'node:path';
import { eventually, serviceOf, type Process, type ServerUrls } from '@warrant/testing';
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
  eventually('a process to start', () => victim.start().catch(() => undefined));

function ofServices(stage: Stage): Fault[] {
  return Object.entries(stage.warrant.processes).flatMap(([target, victim]) => {
    const stopWith = (signal: NodeJS.Signals) => async (lasting: () => Promise<unknown>) => {
      await victim.stop(signal);
      await lasting();
      await revive(victim);
    };
    const freeze = async (lasting: () => Promise<unknown>) => {
      victim.signal('SIGSTOP');
      await lasting();
      victim.signal('SIGCONT');
    };
    return [
      { target, kind: 'kill', inflict: stopWith('SIGKILL') },
      { target, kind: 'restart', inflict: stopWith('SIGTERM') },
      { target, kind: 'freeze', inflict: freeze },
    ];
  });
}

function ofServers({ servers }: Stage): Fault[] {
  const stop = (name: keyof ServerUrls, signal: NodeJS.Signals, wiped?: string): Fault['inflict'] => {
    const victim = servers.processes[name];
    if (!victim) throw new Error(`The server in ${name} was not started by this run`);
    return async (lasting) => {
      await victim.stop(signal);
      if (wiped) fs.rmSync(join(servers.folder, wiped), { recursive: true, force: true });
      await lasting();
      await revive(victim);
    };
  };
  return [
    { target: 'postgres', kind: 'restart', inflict: stop('TEST_DATABASE_URL', 'SIGINT') },
    { target: 'postgres', kind: 'crash', inflict: stop('TEST_DATABASE_URL', 'SIGQUIT') },
    { target: 'nats', kind: 'kill', inflict: stop('TEST_NATS_URL', 'SIGKILL') },
    { target: 'nats', kind: 'wipe', inflict: stop('TEST_NATS_URL', 'SIGKILL', 'nats-server') },
    // It writes nothing to disk.
    { target: 'redis', kind: 'wipe', inflict: stop('TEST_REDIS_URL', 'SIGKILL') },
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

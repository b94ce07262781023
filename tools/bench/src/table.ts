import type { Figures } from './measure.js';
import type { Wait } from './scenarios/latency.js';
import type { Idle, WaitingFigures } from './scenarios/waiting.js';

type Row = [label: string, value: string];

const number = (value: number, digits = 1) =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

const breakdown = (label: string, amounts: Record<string, number>, digits: number): Row[] =>
  Object.entries(amounts).map(([name, amount]) => [
    name === 'total' ? label : `  ${name}`,
    number(amount, digits),
  ]);

const percentiles = (label: string, spread: Figures['wall_ms'] | undefined, digits = 0): Row[] =>
  spread ? [[`${label}, p50 / p95`, `${number(spread.p50, digits)} / ${number(spread.p95, digits)}`]] : [];

export function costTable(figures: Figures): string {
  const grown = Object.entries(figures.stored_bytes).filter(([name, bytes]) => name === 'total' || bytes);
  const rows: Row[] = [
    ...breakdown('CPU ms', figures.cpu_ms, 1),
    ['CPU ms of the driver and stand-ins, not counted', number(figures.driver_cpu_ms)],
    ['Writing transactions', number(figures.writing_transactions)],
    ...breakdown('Stored bytes', Object.fromEntries(grown), 0),
    ['Bytes of source text', number(figures.source_bytes, 0)],
    ['Model calls', number(figures.model_calls)],
    ['Prompt tokens', number(figures.prompt_tokens, 0)],
    ['Completion tokens', number(figures.completion_tokens, 0)],
    ['Events', number(figures.events)],
    ['Claims released', number(figures.claims)],
    ...percentiles('Wall ms', figures.wall_ms),
    ...percentiles('Critical path ms', figures.critical_path_ms),
    ...percentiles('Calls on the critical path', figures.critical_path_calls),
    ...percentiles('Wall time over the critical path', figures.wall_over_critical_path, 2),
  ];
  return [
    'For one mission:',
    ...rows.map(([label, value]) => `  ${label.padEnd(48)}${value.padStart(18)}`),
    `Missions a second: ${number(figures.missions_per_second)}`,
  ].join('\n');
}

const columns = (label: string, ...cells: string[]) =>
  (label.padEnd(56) + cells.map((cell) => cell.padStart(14)).join('')).trimEnd();

export const latencyTable = (waits: Wait[]): string =>
  [
    columns('Wait', 'Samples', 'p50 ms', 'p95 ms', 'Target'),
    ...waits.map(({ name, samples, p50, p95, target_ms }) => {
      const target = target_ms ? `${target_ms}: ${p95 < target_ms ? 'met' : 'MISSED'}` : '';
      return columns(name, String(samples), number(p50), number(p95), target);
    }),
  ].join('\n');

export function waitingTable({ idle_ms, warm, restarted }: WaitingFigures): string {
  const compare = (heading: string, { none, waiting }: typeof warm) => {
    const row = (label: string, read: (idle: Idle) => number) =>
      columns(
        `  ${label}`,
        ...[read(none), read(waiting), read(waiting) - read(none)].map((one) => number(one, 0)),
      );
    return [
      columns(heading, 'None waiting', 'Waiting', 'More'),
      ...Object.keys(none.cpu_ms).map((name) =>
        row(`CPU ms in ${idle_ms / 1000} s: ${name}`, ({ cpu_ms }) => cpu_ms[name] ?? NaN),
      ),
      row('Resident MB: warrant', ({ resident_mb }) => resident_mb),
    ];
  };
  return [...compare('After a warm-up', warm), ...compare('After a restart', restarted)].join('\n');
}

import type { Figures } from './measure.js';
import type { Comparison } from './scenarios/compare.js';
import type { CrowdFigures } from './scenarios/crowd.js';
import type { Wait } from './scenarios/latency.js';
import type { Idle, WaitingFigures } from './scenarios/waiting.js';
import type { Timing } from './scenarios/wide.js';

type Row = [label: string, value: string];

const number = (value: number, digits = 1) =>
  value.toLocaleString('en', { minimumFractionDigits: digits, maximumFractionDigits: digits });

const columns = (label: string, ...cells: string[]) =>
  (label.padEnd(56) + cells.map((cell) => cell.padStart(18)).join('')).trimEnd();

const breakdown = (label: string, amounts: Record<string, number>, digits: number): Row[] =>
  Object.entries(amounts).flatMap(([name, amount]): Row[] =>
    name === 'total'
      ? [[label, number(amount, digits)]]
      : amount
        ? [[`${label}: ${name}`, number(amount, digits)]]
        : [],
  );

const percentiles = (label: string, spread: Figures['wall_ms'] | undefined, digits = 0): Row[] =>
  spread ? [[`${label}, p50 / p95`, `${number(spread.p50, digits)} / ${number(spread.p95, digits)}`]] : [];

const costRows = (figures: Figures): Row[] => [
  ['Missions a second', number(figures.missions_per_second)],
  ...percentiles('Wall ms', figures.wall_ms),
  ...percentiles('Critical path ms', figures.critical_path_ms),
  ...percentiles('Calls on the critical path', figures.critical_path_calls),
  ...percentiles('Wall time over the critical path', figures.wall_over_critical_path, 2),
  ['Bytes of source text', number(figures.source_bytes, 0)],
  ['Model calls', number(figures.model_calls)],
  ['Prompt tokens', number(figures.prompt_tokens, 0)],
  ['Of those, in an opening that was sent before', number(figures.repeated_prefix_tokens, 0)],
  ['Completion tokens', number(figures.completion_tokens, 0)],
  ['Events', number(figures.events)],
  ['Claims released', number(figures.claims)],
  ['Writing transactions', number(figures.writing_transactions)],
  ['CPU ms of the driver and stand-ins, not counted', number(figures.driver_cpu_ms)],
  ...breakdown('CPU ms', figures.cpu_ms, 1),
  ...breakdown('Stored bytes', figures.stored_bytes, 0),
];

export function costTable(contenders: Record<string, Figures>): string {
  const cells = Object.values(contenders).map((figures) => new Map(costRows(figures)));
  const labels = new Set(cells.flatMap((rows) => [...rows.keys()]));
  return [
    columns('For one mission', ...Object.keys(contenders)),
    ...[...labels].map((label) => columns(`  ${label}`, ...cells.map((rows) => rows.get(label) ?? ''))),
  ].join('\n');
}

export const compareTable = ({ instant, realistic, ...ratios }: Comparison): string =>
  [
    ...instant.map((round, index) => `With the instant model, round ${index + 1}\n${costTable(round)}\n`),
    `With the realistic model\n${costTable(realistic)}\n`,
    ...Object.entries(ratios).map(([name, ratio]) =>
      columns(name, number(ratio, 2), `2: ${ratio >= 2 ? 'met' : 'MISSED'}`),
    ),
  ].join('\n');

export function crowdTable(figures: CrowdFigures): string {
  const rows: Row[] = [
    ['Missions completed, with none failed', number(figures.completed, 0)],
    ['Most at once', number(figures.most_at_once, 0)],
    ...percentiles('Wall ms', figures.wall_ms),
    ...percentiles('Commit to client ms', figures.commit_to_client_ms),
    ...percentiles('Decision to the next event ms', figures.decision_to_event_ms),
    ...breakdown('Resident MB', figures.resident_mb, 0),
    ['MB a session', number(figures.megabytes_a_session, 2)],
    ...breakdown('CPU ms a mission', figures.cpu_ms, 1),
  ];
  return rows.map((row) => columns(...row)).join('\n');
}

export const wideTable = (timings: Timing[]): string =>
  [
    columns('Feature, at its usual size', 'First ms', 'Again ms', 'Ten times, ms', 'Slowest other ms'),
    ...timings.map(({ feature, first_ms, usual_ms, tenfold_ms, slowest_other_ms }) =>
      columns(
        feature,
        ...[first_ms, usual_ms, tenfold_ms, slowest_other_ms].map((ms) => number(ms ?? NaN, 0)),
      ),
    ),
  ].join('\n');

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

import type { Figures } from './measure.js';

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

export function table(figures: Figures): string {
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

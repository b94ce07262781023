import { inert } from '../run/terminal.js';

type Value = string | number | null | undefined;

/** By heading. Free text goes last, where a terminal may cut it short and its width moves nothing else. */
export type Columns<Item> = Record<string, (item: Item) => Value>;

/** A value keeps to its line, so that it cannot pass for another row. */
const cell = (value: Value) => inert(String(value ?? '').replace(/\s+/g, ' ')).trim();

/** To the minute, in UTC. */
export const minute = (time: string | null | undefined): string | undefined =>
  time?.replace(/:\d\d(\.\d+)?Z$/, 'Z');

/** Aligned under headings for a terminal. For a pipe it is tab-separated, with no headings and nothing cut. */
export function table<Item>(items: Item[], columns: Columns<Item>): string {
  const rows = items.map((item) => Object.values(columns).map((read) => cell(read(item))));
  if (!process.stdout.isTTY) return rows.map((row) => row.join('\t')).join('\n');

  const headings = Object.keys(columns).map((heading) => heading.toUpperCase());
  const widths = headings.map((heading, column) =>
    rows.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), heading.length),
  );
  const used = widths.slice(0, -1).reduce((sum, width) => sum + width + 2, 0);
  const room = Math.max(20, (process.stdout.columns || Infinity) - used);
  const lineOf = (row: string[]) =>
    row.map((text, column) => (column < row.length - 1 ? text.padEnd(widths[column] ?? 0) : cut(text, room)));
  return [headings, ...rows].map((row) => lineOf(row).join('  ').trimEnd()).join('\n');
}

const cut = (text: string, room: number) => (text.length > room ? `${text.slice(0, room - 1)}…` : text);

/** One line for each fact that has a value. */
export function facts(values: Record<string, Value>): string {
  const known = Object.entries(values).filter(([, value]) => cell(value));
  const width = Math.max(...known.map(([label]) => label.length));
  return known.map(([label, value]) => `${label.padEnd(width)}  ${cell(value)}`).join('\n');
}

/** An indented list under a heading, or nothing if it is empty. */
export const listed = (heading: string, lines: string[]): string =>
  lines.length > 0 ? `\n\n${heading}:${lines.map((line) => `\n  ${cell(line)}`).join('')}` : '';

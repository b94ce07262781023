import type { SnapshotBlock, SourceSnapshot } from '@warrant/contracts';
import { drugNames } from '@warrant/evidence';
import { Severity, statedAs, type Alert } from './alert.js';

export const UNGROUPED = 'Other';

/** In order of preference. */
const GROUP_COLUMNS = [
  /\b(?:product|drug|medicine|substance|device|compound|brand)\b/i,
  /\b(?:category|type|topic|area)\b/i,
];
const SEVERITY_COLUMN =
  /\b(?:severity|priority|serious(?:ness)?|class(?:ification)?|level|grade|urgency|risk)\b/i;
/** Two rows that differ only here are one alert, raised twice. */
const BOOKKEEPING_COLUMN = /^(?:#|no\.?|(?:\w+ )?(?:id|ref|reference|date|time|timestamp)|received)$/i;

type Draft = Pick<Alert, 'text' | 'stated'> & {
  group?: string;
  identity: string;
  place: SnapshotBlock['place'];
};

/** Every row of a table and item of a list is an alert; in a file that has neither, every paragraph is. */
export function uploadedAlerts(snapshots: SourceSnapshot[]): { alerts: Alert[]; prose: number } {
  const blocks = snapshots.flatMap((snapshot) => snapshot.blocks);
  const isListed = blocks.some(({ role }) => role === 'table_row' || role === 'list_item');
  const merged = new Map<string, Alert>();
  const groups = new Map<string, string>();
  for (const { identity, place, text, stated, group: named } of snapshots.flatMap((snapshot) =>
    draftsIn(snapshot, isListed),
  )) {
    const name = named ?? drugNames(text)[0]?.replace(/^./, (letter) => letter.toUpperCase()) ?? UNGROUPED;
    const group = groups.get(name.toLowerCase()) ?? name;
    groups.set(name.toLowerCase(), group);
    const same = identity.toLowerCase().replace(/\s+/g, ' ');
    if (!merged.get(same)?.places.push(place))
      merged.set(same, { key: `A${merged.size + 1}`, text, group, stated, places: [place] });
  }
  return {
    alerts: [...merged.values()],
    prose: isListed ? blocks.filter(({ role }) => role === 'paragraph').length : 0,
  };
}

function draftsIn({ text: whole, blocks }: SourceSnapshot, isListed: boolean): Draft[] {
  const drafts: Draft[] = [];
  let columns: string[] = [];
  let outermost: number | undefined;
  for (const { role, level = 1, place, sentences } of blocks) {
    const text = whole.slice(sentences[0]?.[0], sentences.at(-1)?.[1]);
    const above = drafts.at(-1);
    if (role === 'list_item' && above && outermost !== undefined && level > outermost) {
      above.identity = above.text += ` ${text}`;
      continue;
    }
    outermost = role === 'list_item' ? level : undefined;
    if (role === 'table_header') columns = cellsOf(text);
    else if (role === 'table_row') drafts.push({ ...fromRow(columns, text), place });
    else if (role === 'list_item' || (role === 'paragraph' && !isListed))
      drafts.push({
        text,
        identity: text,
        place,
        stated: statedAs(/^[[(]?([\w -]{2,20})[\]):]/.exec(text)?.[1] ?? ''),
      });
    else columns = [];
  }
  return drafts;
}

const cellsOf = (row: string) => row.split('|').map((cell) => cell.trim());

function fromRow(columns: string[], row: string): Omit<Draft, 'place'> {
  const cells = cellsOf(row);
  // A bar inside a cell would shift the columns.
  if (cells.length > columns.length) return { text: row, identity: row };
  const fields = cells.flatMap((value, index) => (value ? { name: columns[index] ?? '', value } : []));
  const spaced = (name: string) => name.replaceAll('_', ' ');
  const inColumns = (pattern: RegExp) => fields.filter(({ name }) => pattern.test(spaced(name)));
  const written = (some: typeof fields) =>
    some.map(({ name, value }) => (name ? `${name}: ${value}` : value)).join('; ');
  const stated = inColumns(SEVERITY_COLUMN)
    .flatMap(
      ({ name, value }) =>
        (/^serious/i.test(name) && /^(?:y|yes|true)$/i.test(value) ? statedAs('Serious') : statedAs(value)) ??
        [],
    )
    .sort((one, other) => Severity.options.indexOf(one.severity) - Severity.options.indexOf(other.severity));
  return {
    text: written(fields),
    identity: written(fields.filter(({ name }) => !BOOKKEEPING_COLUMN.test(spaced(name)))) || row,
    group: GROUP_COLUMNS.flatMap(inColumns).find(({ name }) => !SEVERITY_COLUMN.test(spaced(name)))?.value,
    stated: stated[0],
  };
}

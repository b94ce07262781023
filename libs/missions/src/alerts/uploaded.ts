import { capitalise, type Place, type SnapshotBlock, type SourceSnapshot } from '@warrant/contracts';
import { drugNames } from '@warrant/evidence';
import { Severity, statedAs, type Alert } from './alert.js';

/** In order of preference. */
const GROUP_COLUMNS = [
  /\b(?:product|drug|medicine|substance|device|compound|brand)\b/i,
  /\b(?:category|type|topic|area)\b/i,
];
const SEVERITY_COLUMN =
  /\b(?:severity|priority|serious(?:ness)?|class(?:ification)?|grade|urgency|risk)\b|^(?:alert )?level$/i;
/** Two rows that differ only here are one alert, raised twice. */
const BOOKKEEPING_COLUMN =
  /^(?:#|no\.?|received|(?:alert |signal )?(?:id|ref|reference|date|time|timestamp))$/i;
const COLUMN_NAME =
  /^(?:(?:alert|signal|adverse)[ _]?)?(?:id|date|name|product|drug|medicine|category|type|event|reaction|description|details?|severity|priority|serious(?:ness)?|class|grade|level|outcome|status|alert|signal)\??$/i;
const ENUMERATOR = /^\d{1,4}[.)] /;
const LEADING_LEVEL = /^[[(]?([\w -]{2,20})[\]):]/;

interface Line extends Pick<SnapshotBlock, 'role' | 'level' | 'place'> {
  text: string;
}

interface Draft extends Pick<Alert, 'text' | 'stated'> {
  group?: string;
  /** The same for two entries that repeat one another. */
  identity: string;
  place?: Place;
}

export interface Upload {
  alerts: Alert[];
  isListed: boolean;
  /** The prose that stands outside its tables and lists. */
  passedOver: string[];
}

/** Every row of a table and item of a list is an alert; in a file that has neither, every paragraph is. */
export function uploadedAlerts(snapshots: SourceSnapshot[]): Upload {
  const lines = snapshots.flatMap(linesOf);
  const isListed = lines.some(({ role }) => role === 'table_row' || role === 'list_item');
  const merged = new Map<string, Alert>();
  const groups = new Map<string, string>();
  for (const { identity, place, text, stated, group: named } of draftsIn(lines, isListed)) {
    const name = named ?? capitalise(drugNames(text)[0] ?? 'other');
    const spelling = name.normalize('NFKC').toLowerCase().replace(/\.$/, '');
    const group = groups.get(spelling) ?? name;
    groups.set(spelling, group);
    const same = identity.toLowerCase().replace(/\s+/g, ' ');
    if (!merged.get(same)?.places.push(place))
      merged.set(same, { key: `A${merged.size + 1}`, text, group, stated, places: [place] });
  }
  const passedOver = lines.flatMap(({ role, text }) => (isListed && role === 'paragraph' ? text : []));
  return { alerts: [...merged.values()], isListed, passedOver };
}

/** A file's reader has to guess at titles and header rows, and what it takes for one may be the first alert. */
function linesOf({ text: whole, blocks, facts }: SourceSnapshot): Line[] {
  const isPlainText = /\.txt$/i.test(facts.file_name ?? '');
  return blocks.map(({ role, level, place, sentences }) => {
    const line = { role, level, place, text: whole.slice(sentences[0]?.[0], sentences.at(-1)?.[1]) };
    if (role === 'heading' && isPlainText)
      return { ...line, role: ENUMERATOR.test(line.text) ? 'list_item' : 'paragraph' };
    return role === 'table_header' && holdsValues(cellsOf(line.text)) ? { ...line, role: 'table_row' } : line;
  });
}

/** "Fatal" and "Info" can also name a column, so a row with any plain column name is a header. */
const holdsValues = (cells: string[]) =>
  cells.some((cell) => statedAs(cell)) && !cells.some((cell) => COLUMN_NAME.test(cell));

function draftsIn(lines: Line[], isListed: boolean): Draft[] {
  const drafts: Draft[] = [];
  let columns: string[] = [];
  let outermost: number | undefined;
  let headings: Line[] = [];
  for (const { role, level = 1, place, text } of lines) {
    const above = drafts.at(-1);
    if (role === 'heading')
      headings = [...headings.filter((heading) => (heading.level ?? 1) < level), { role, level, text }];
    const headed = headings.map((heading) => statedAs(heading.text)).findLast(Boolean);
    if (role === 'list_item' && above && outermost !== undefined && level > outermost) {
      above.identity = above.text += ` ${text}`;
      continue;
    }
    outermost = role === 'list_item' ? level : undefined;
    if (role === 'table_row') drafts.push({ ...fromRow(columns, text, headed), place });
    else columns = role === 'table_header' ? cellsOf(text) : [];
    if (role === 'list_item' || (role === 'paragraph' && !isListed)) {
      const identity = text.replace(ENUMERATOR, '');
      drafts.push({
        text,
        identity,
        place,
        stated: statedAs(LEADING_LEVEL.exec(identity)?.[1] ?? '') ?? headed,
      });
    }
  }
  return drafts;
}

const cellsOf = (row: string) => row.split('|').map((cell) => cell.trim());

function fromRow(columns: string[], row: string, headed: Alert['stated']): Draft {
  const fields = cellsOf(row).flatMap((value, index) =>
    value ? { name: columns[index]?.replaceAll('_', ' ') ?? '', value } : [],
  );
  const written = (some: typeof fields) =>
    some.map(({ name, value }) => (name ? `${name}: ${value}` : value)).join('; ');
  const [stated = headed] = fields
    .filter(({ name }) => !name || SEVERITY_COLUMN.test(name))
    .flatMap(
      ({ name, value }) =>
        statedAs(/^serious/i.test(name) && /^(?:y|yes|true)$/i.test(value) ? 'Serious' : value) ?? [],
    )
    .sort((one, other) => Severity.options.indexOf(one.severity) - Severity.options.indexOf(other.severity));
  const [group] = GROUP_COLUMNS.flatMap((pattern) =>
    fields.filter(({ name }) => pattern.test(name) && !SEVERITY_COLUMN.test(name)),
  );
  return {
    text: written(fields),
    identity: written(fields.filter(({ name }) => !BOOKKEEPING_COLUMN.test(name))) || row,
    group: group?.value,
    stated,
  };
}

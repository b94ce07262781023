import type { Cell } from '@warrant/contracts';
import { counted, withoutPersonalData } from '@warrant/evidence';
import { cell, excerpt, inWords, label, remark } from '../cells.js';
import type { Compiled, Material } from '../material.js';
import { table } from '../worker.js';
import { PRIORITIES, ranked, uploadOf } from './triage.js';

type Ranked = ReturnType<typeof ranked>[number];

/** In the order of their gravest alerts. */
function grouped(alerts: Ranked[]): [string, Ranked[]][] {
  const groups = new Map<string, Ranked[]>();
  for (const alert of alerts) if (!groups.get(alert.group)?.push(alert)) groups.set(alert.group, [alert]);
  return [...groups];
}

const tally = (alerts: Ranked[]) =>
  inWords(
    PRIORITIES.flatMap((level) => {
      const { length } = alerts.filter(({ priority }) => priority === level);
      return length > 0 ? `${length} ${level}` : [];
    }),
  );

export function overview(material: Material): Compiled {
  const [alerts, upload] = [ranked(material), uploadOf(material)];
  if (alerts.length === 0) {
    const text = `No recall, boxed warning, suspension, stopped trial or retraction was among the ${counted(material.sources.length, 'source')} found. That is not evidence that there is none.`;
    return { blocks: [remark(text)] };
  }
  const entries = alerts.reduce((sum, { places }) => sum + places.length, 0);
  const sentences = [
    `${counted(alerts.length, 'alert')} in ${counted(grouped(alerts).length, 'group')}: ${tally(alerts)}.`,
    entries > alerts.length &&
      `The file has ${entries} entries; those that repeat one another are counted as one alert.`,
    upload?.isListed === false && 'The file has no table or list, so each paragraph is taken for one alert.',
    alerts.some(({ verdict }) => verdict)
      ? "Priority is the graver of an alert's stated level and a model's rating."
      : 'Priority is the level that each alert states. Rating the others calls for judgement, which was not made.',
    'First in line:',
  ];
  const first = alerts
    .slice(0, 3)
    .map((alert) => [label(alert.rank), priorityCell(alert), alertCell(alert, material)]);
  return {
    blocks: [remark(sentences.filter(Boolean).join(' ')), ...table(['Rank', 'Priority', 'Alert'], first)],
  };
}

export const groups = (material: Material): Compiled => ({
  blocks: table(
    ['Group', 'Alerts', 'Priorities', 'Ranks'],
    grouped(ranked(material)).map(([name, alerts]) => [
      label(withoutPersonalData(name)),
      label(alerts.length),
      label(tally(alerts)),
      label(alerts.map(({ rank }) => rank).join(', ')),
    ]),
  ),
});

/** A rating cell falls with a claim, and an alert may not fall. So these are labels, which say whose rating they are. */
const priorityCell = ({ priority, stated }: Ranked): Cell =>
  label(
    priority === 'not rated' || priority === stated?.severity ? priority : `${priority} (model's rating)`,
  );

function alertCell({ text, places: [place], source, quotation }: Ranked, material: Material): Cell {
  return source
    ? cell([quotation], material, { type: 'source', source_id: source.source_id })
    : excerpt(text, place);
}

export function register(material: Material): Compiled {
  const alerts = ranked(material);
  const repeats = ({ places }: Ranked) => {
    const rows = places.flatMap((place) => place?.row ?? []);
    return places.length > 1 && rows.length > 0
      ? `${places.length} (rows ${rows.join(', ')})`
      : places.length;
  };
  const rating = ({ verdict }: Ranked) =>
    verdict ? `${verdict.severity}; ${verdict.urgency.replace('_', ' ')}` : 'none given';
  const columns: [name: string, isShown: boolean, cellOf: (alert: Ranked) => Cell][] = [
    ['Rank', true, ({ rank }) => label(rank)],
    ['Priority', true, priorityCell],
    ['Group', true, ({ group }) => label(withoutPersonalData(group))],
    ['Alert', true, (alert) => alertCell(alert, material)],
    ['Times raised', alerts.some(({ places }) => places.length > 1), (alert) => label(repeats(alert))],
    ['Stated as', alerts.some(({ stated }) => stated), ({ stated }) => label(stated?.word ?? '–')],
    ["Model's rating", alerts.some(({ verdict }) => verdict), (alert) => label(rating(alert))],
    [
      'What the sources add',
      alerts.some(({ verdict }) => verdict?.context),
      ({ verdict }) => cell([verdict?.context], material, label('–')),
    ],
  ];
  const shown = columns.filter(([, isShown]) => isShown);
  return {
    blocks: table(
      shown.map(([name]) => name),
      alerts.map((alert) => shown.map(([, , cellOf]) => cellOf(alert))),
    ),
    note: 'Ranked by priority, then by urgency where it was rated, then by a mention of death, hospital care or overdose, then by how often it was raised. An unrated alert with such a mention ranks with the high ones.',
  };
}

const MOST_PASSED_OVER = 20;

export function passedOver(material: Material): Compiled {
  const texts = uploadOf(material)?.passedOver ?? [];
  return {
    blocks: table(
      ['Paragraph'],
      texts.slice(0, MOST_PASSED_OVER).map((text) => [excerpt(text)]),
    ),
    note: `The file has ${counted(texts.length, 'paragraph')} outside its tables and lists.`,
  };
}

import { invalid } from '../../local-tool.js';
import { listed, quoted } from '../../wording.js';
import { readFigure, type DecimalMark, type Figure } from './cells.js';
import { labelKey, readSummaryLabel, type SummaryLabel } from './summary-labels.js';
import { Tally } from './tally.js';

/** How many columns at the left may name a row's group. */
const GROUP_COLUMNS = 3;

/** A row whose label could be a summary's. */
interface Suspect extends SummaryLabel {
  /** From 1. */
  row: number;
  /** The same for rows with the same label in the same column. */
  key: string;
  opensRow: boolean;
  /** It is named for rows above it, as "A Total" is. */
  namesGroup: boolean;
  /** Its figures are that statistic of the rows above. */
  addsUp: boolean;
}

type Suspects = Map<number, Suspect>;
type Verdict = 'summary' | 'data' | 'doubt';

/** The numbers of the rows that sum up others. Refuses where labels and figures leave it in doubt. */
export function findSummaryRows(rows: string[][], decimal?: DecimalMark): number[] {
  const suspects = findSuspects(rows, decimal);
  const categories = findCategories(suspects);
  let lastOfBody = rows.length;
  while (suspects.has(lastOfBody)) lastOfBody--;

  const judged = [...suspects.values()].map((suspect) => ({
    ...suspect,
    verdict: judge(suspect, suspects, categories.has(suspect.key), suspect.row > lastOfBody),
  }));
  const notData = judged.filter(({ verdict }) => verdict !== 'data').map(({ row }) => row);
  const doubtful = judged.filter(({ verdict }) => verdict === 'doubt');
  if (doubtful.length === 0) return notData;
  const named = listed(doubtful.map(({ row, text }) => `${row} (${quoted(text)})`));
  throw invalid(
    `Data ${doubtful.length > 1 ? 'rows' : 'row'} ${named} could be data or a summary of other rows. Set summary_rows to all the rows to leave out, such as [${listed(notData)}], or to [] to keep every row.`,
  );
}

function judge(suspect: Suspect, suspects: Suspects, isCategory: boolean, isAtFoot: boolean): Verdict {
  const { row, statistic, isPlain, addsUp, namesGroup, opensRow, subject } = suspect;
  const [above, below] = [suspects.get(row - 1), suspects.get(row + 1)];
  if (isPlain) return addsUp || (isAtFoot && opensRow) ? 'summary' : 'doubt';
  if (!addsUp) {
    const isAmongSummaries = isSummaryLike(above) || (below?.isPlain === true && !below.addsUp);
    return (namesGroup && statistic !== 'count') || (isAmongSummaries && !isCategory) ? 'doubt' : 'data';
  }
  // One figure can agree by chance. The row after a subtotal opens a new group, so that is no support.
  const support = [above, below].filter(
    (other) =>
      other &&
      isSummaryLike(other) &&
      other.statistic !== statistic &&
      (isAtFoot || other.statistic !== 'sum'),
  );
  if (isCategory) {
    if (!support.some((other) => other?.isPlain)) return 'data';
    return isAtFoot ? 'summary' : 'doubt';
  }
  return namesGroup || support.length > 0 || (statistic === 'mean' && !subject) ? 'summary' : 'doubt';
}

function isSummaryLike(suspect?: Suspect): boolean {
  return suspect !== undefined && (suspect.addsUp || suspect.isPlain);
}

/** The labels that stand on ordinary rows at least as often as on rows that add up, such as "SD" for stable disease. */
function findCategories(suspects: Suspects): Set<string> {
  const votes = new Map<string, number>();
  const ordinary = new Set<string>();
  for (const { key, row, addsUp } of suspects.values()) {
    const above = suspects.get(row - 1);
    if (!addsUp && isSummaryLike(above) && above?.key !== key) continue;
    votes.set(key, (votes.get(key) ?? 0) + (addsUp ? -1 : 1));
    if (!addsUp && !suspects.get(row + 1)?.isPlain) ordinary.add(key);
    if (above?.key === key) ordinary.add(key);
  }
  return new Set([...ordinary].filter((key) => (votes.get(key) ?? 0) >= 0));
}

function findSuspects(rows: string[][], decimal?: DecimalMark): Suspects {
  const suspects: Suspects = new Map();
  const labels = rows.map(labelOf);
  const whole: Tally[] = [];
  let section: Tally[] = [];
  const groups = new Set<string>();

  rows.slice(0, labels.findLastIndex(Boolean) + 1).forEach((cells, index) => {
    const figures = cells.map((cell) => readFigure(cell, decimal));
    const label = labels[index];
    if (label) {
      const { column, ...rest } = label;
      // Figures to the left of a label, such as a year, usually say what is summed up.
      const right = figures.map((figure, at) => (at > column ? figure : undefined));
      const shown = right.some(Boolean) ? right : figures;
      const namesGroup = label.subject !== '' && groups.has(label.subject);
      // Any middling figure passes for a median, which says nothing of a "median lobe".
      const isCheckable = label.statistic !== 'median' || label.isPlain || namesGroup;
      const suspect = {
        ...rest,
        row: index + 1,
        key: `${column} ${labelKey(label.text)}`,
        opensRow: cells.slice(0, column).every((cell) => !cell.trim()),
        namesGroup,
        addsUp: isCheckable && [section, whole].some((tallies) => agrees(label, shown, tallies)),
      };
      suspects.set(suspect.row, suspect);
      if (isSummaryLike(suspect)) return;
    }
    if (isSummaryLike(suspects.get(index))) section = [];
    cells.slice(0, GROUP_COLUMNS).forEach((cell) => groups.add(labelKey(cell)));
    figures.forEach((figure, column) => {
      if (!figure) return;
      for (const tallies of [section, whole]) (tallies[column] ??= new Tally()).add(figure.value);
    });
  });
  return suspects;
}

/** Half the figures are enough, since a row of totals may also hold rates. */
function agrees({ statistic }: SummaryLabel, figures: (Figure | undefined)[], tallies: Tally[]): boolean {
  const checks = figures.flatMap((figure, column) =>
    figure ? [tallies[column]?.gives(statistic, figure) ?? false] : [],
  );
  return checks.length > 0 && 2 * checks.filter(Boolean).length >= checks.length;
}

function labelOf(cells: string[]): (SummaryLabel & { column: number }) | undefined {
  const firstFilled = cells.findIndex((cell) => cell.trim());
  const labels = cells.flatMap((cell, column) => {
    const label = readSummaryLabel(cell);
    const isRowLabel = column < GROUP_COLUMNS || column === firstFilled;
    return label && (label.isPlain || isRowLabel) ? [{ ...label, column }] : [];
  });
  return labels.find(({ isPlain }) => isPlain) ?? labels[0];
}

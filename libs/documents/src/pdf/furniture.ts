import { countLeading, groupBy } from '../lists.js';
import { type Fragment, type Line, linesOf, type Page, prevailing } from './geometry.js';

/** As shares of the page's height. */
const EDGE = 0.045;
const MARGIN = 0.13;
const PAGE_NUMBER_MARGIN = 0.22;
const BARE_NUMBER = /^[-–— ]*(\d{1,5}|[ivx]{1,6})[-–— ]*$/;
const NAMED_NUMBER = /^(?:.*[|·•–-] )?page (\d{1,5})(?: ?(?:of|\/) ?\d+)?$|^(\d{1,5}) (?:of|\/) \d+$/i;

interface MarginLine {
  page: Page;
  line: Line;
}

/** Removes running headers, footers, page numbers and line numbers, and notes each page's printed number. */
export function withoutFurniture(whole: Page[], bodySize: number): Page[] {
  const pages = whole.map(withoutLineNumbers);
  const candidates = pages.flatMap((page) => marginLines(page, bodySize).map((line) => ({ page, line })));
  const signed = candidates.flatMap((candidate) =>
    signsOf(candidate).map((sign) => ({ ...candidate, ...sign })),
  );
  const enough = pages.length <= 5 ? 2 : 3;
  const repeated = [...groupBy(signed, ({ key }) => key).values()]
    .filter((alike) => new Set(alike.map(({ page }) => page)).size >= enough)
    .flat();
  const numbered = candidates
    .map((candidate) => ({ ...candidate, printed: statedNumber(candidate.line) }))
    .filter(({ printed }) => printed);
  // Where every page holds only a line or two, those are its text, unless they are stamped on its very edge.
  const isAllMargin =
    candidates.flatMap(({ line }) => line.cells).length >= pages.flatMap(({ fragments }) => fragments).length;
  const isStamp = ({ page, line }: MarginLine) =>
    Math.min(line.baseline, page.height - line.baseline) < page.height * EDGE;
  const found = [...(isAllMargin ? repeated.filter(isStamp) : repeated), ...numbered];
  const furniture = new Set(found.flatMap(({ line }) => line.cells));
  const printed = new Map(found.flatMap((sign) => (sign.printed ? [[sign.page, sign.printed]] : [])));
  const cleared = pages.map((page) => ({
    ...page,
    printed: printed.get(page) ?? page.printed,
    fragments: page.fragments.filter((fragment) => !furniture.has(fragment)),
  }));
  for (const [index, page] of cleared.entries()) dropCutLine(cleared[index - 1], page);
  return cleared;
}

/** The few lines at the top and bottom of a page that stand clear of its body. */
function marginLines({ fragments, height }: Page, bodySize: number): Line[] {
  const lines = linesOf(fragments);
  const fromEdge = (inwards: Line[], depthOf: (line: Line) => number) => {
    const inMargin = countLeading(
      inwards.slice(0, 4),
      (line, index) =>
        depthOf(line) < height * (index === 0 && BARE_NUMBER.test(line.text) ? PAGE_NUMBER_MARGIN : MARGIN),
    );
    const lastClear = inwards.slice(0, inMargin).findLastIndex((line, index) => {
      const next = inwards[index + 1];
      return !next || depthOf(next) - depthOf(line) > 1.7 * Math.min(line.size, next.size);
    });
    return inwards.slice(0, lastClear + 1);
  };
  const couldBeBody = ({ size, text }: Line) =>
    size > bodySize * 1.15 ? !BARE_NUMBER.test(text) : size >= bodySize && /^.{40,}\p{L}\.$/u.test(text);
  return [
    ...fromEdge(lines, ({ baseline }) => baseline),
    ...fromEdge(lines.toReversed(), ({ baseline }) => height - baseline),
  ].filter((line) => !couldBeBody(line));
}

/** What would repeat from page to page if this line were furniture: its words, or a number that keeps step. */
function signsOf({ page, line }: MarginLine): { key: string; printed?: string }[] {
  const height = Math.round(line.baseline / 4);
  const counters = [...line.text.slice(0, 300).matchAll(/\b\d{1,5}\b/g)].map(({ 0: printed, index }) => {
    const rest = line.text.slice(0, index) + line.text.slice(index + printed.length);
    const standsAlone = [line.cells[0], line.cells.at(-1)].some((cell) => cell?.text === printed);
    return { key: `${height}|${Number(printed) - page.number}|${standsAlone ? '' : rest}`, printed };
  });
  const words = line.cells.filter((cell) => !NAMED_NUMBER.test(cell.text) && !BARE_NUMBER.test(cell.text));
  return [{ key: `${height}|${words.map(({ text }) => text).join(' ')}` }, ...counters];
}

function statedNumber({ text, cells }: Line): string | undefined {
  const named = cells.map((cell) => NAMED_NUMBER.exec(cell.text)).find((match) => match !== null);
  const bare = BARE_NUMBER.exec(text)?.[1];
  const isYear = /^(?:19|20)\d\d$/.test(text);
  return named?.[1] ?? named?.[2] ?? (isYear ? undefined : bare);
}

/** A manuscript counts its lines down the margin, beside running text. */
function withoutLineNumbers(page: Page): Page {
  const isNumber = ({ text }: Fragment) => /^\d{1,5}$/.test(text);
  const text = page.fragments.filter((fragment) => !isNumber(fragment));
  const margin = prevailing(text, ({ left }) => Math.floor(left)) ?? 0;
  const numbers = page.fragments
    .filter((fragment) => isNumber(fragment) && fragment.right < margin)
    .sort((a, b) => a.baseline - b.baseline);
  const inStep = numbers.filter((number, index) =>
    [1, 5].includes(Number(number.text) - Number(numbers[index - 1]?.text)),
  );
  const besideText = numbers.filter(({ baseline }) => {
    const beside = text.filter((fragment) => Math.abs(fragment.baseline - baseline) < 3);
    return beside.length === 1 && (beside[0]?.text.length ?? 0) > 45;
  });
  if (inStep.length < Math.max(4, numbers.length * 0.7) || besideText.length < numbers.length * 0.3)
    return page;
  return { ...page, fragments: page.fragments.filter((fragment) => !numbers.includes(fragment)) };
}

/** Some browsers draw a line that the page's edge cuts on both pages. The fuller copy is kept. */
function dropCutLine(before: Page | undefined, after: Page): void {
  const last = linesOf(before?.fragments ?? []).findLast(({ text }) => text.length > 3);
  const [first] = linesOf(after.fragments);
  if (!before || !last || !first || Math.abs(last.left - first.left) > 0.5) return;
  const isAtEdges = last.baseline > before.height * 0.93 && first.baseline < after.height * 0.07;
  const letters = ({ text }: Line) => text.replace(/\P{L}/gu, '');
  if (!isAtEdges || Math.abs(last.right - first.right) > 0.5 || letters(last) !== letters(first)) return;
  const [page, line] = first.text.length > last.text.length ? [before, last] : [after, first];
  page.fragments = page.fragments.filter((fragment) => !line.cells.includes(fragment));
}

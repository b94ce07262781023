import { groupBy } from '../lists.js';
import { type Box, isScript, middleOf, type Run, widthOf } from './geometry.js';

const BAND = 20;

/**
 * Undoes two joins that pdf.js makes: across the rule between two tight cells, and across the
 * hole left for a superscript that is drawn after its line.
 */
export function cutApart(runs: Run[], down: Box[]): Run[] {
  const byHeight = groupBy(runs, ({ baseline }) => Math.round(baseline / BAND));
  return runs.flatMap((run) => {
    const band = Math.round(run.baseline / BAND);
    const scripts = [band - 1, band, band + 1]
      .flatMap((near) => byHeight.get(near) ?? [])
      .filter((other) => other.left > run.left && other.right < run.right && isScript(other, run));
    const walls = down.filter(({ top, bottom }) => top < middleOf(run) && bottom > middleOf(run));
    const parts = [run];
    for (const hole of [...scripts, ...walls].sort((a, b) => a.left - b.left)) {
      parts.push(...parts.splice(-1).flatMap((rest) => cutAt(rest, hole)));
    }
    return parts;
  });
}

function cutAt(run: Run, hole: Box | Run): Run[] {
  if (hole.left < run.left + 2 || hole.right > run.right - 2) return [run];
  const letters = Array.from(run.text);
  let advance = 0;
  const starts = letters.map((letter) => {
    const start = advance;
    advance += run.font.widths.get(letter) ?? 300;
    return start;
  });
  const distance = (index: number) =>
    Math.abs(run.left + ((starts[index] ?? 0) / advance) * widthOf(run) - hole.left);
  const nearest = (indexes: number[], within: number) =>
    indexes.filter((index) => distance(index) < within).sort((a, b) => distance(a) - distance(b))[0];
  const all = [...letters.keys()].slice(1);
  // A rule that runs through a word or a number is no wall between cells.
  const seams = all.filter((index) =>
    /^(?:\p{L}[^\p{L}]|\)\S)$/u.test(letters.slice(index - 1, index + 1).join('')),
  );
  const cut =
    nearest(
      all.filter((index) => letters[index] === ' '),
      run.size * 0.7,
    ) ?? nearest(seams, 1.5);
  if (cut === undefined) return [run];
  const rest = letters
    .slice(cut)
    .join('')
    .replace(/^ (?=[.,;:)\]/]|-\p{L})/u, '');
  return [
    { ...run, text: letters.slice(0, cut).join(''), right: hole.left },
    { ...run, text: rest, left: hole.right },
  ];
}

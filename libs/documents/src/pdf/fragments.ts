import { lastOf, runsOf, type Some } from '../lists.js';
import { isListMarker } from '../markers.js';
import { superscript } from '../superscript.js';
import { tidy } from '../tidy.js';
import { cutApart } from './cuts.js';
import {
  type Box,
  type Fragment,
  isScript,
  isWalledOff,
  type Rules,
  type Run,
  spanning,
} from './geometry.js';
import { withJustifiedLines } from './justified.js';

/** In ems. Wider than a space, and narrower than the gap between two columns. */
const WIDEST_SPACE = 0.85;
const WIDEST_SPACE_AFTER_MARKER = 3.5;
const NARROWEST_SPACE = 0.12;

interface Chain {
  runs: Some<Run>;
  /** The last run that is neither raised nor lowered. */
  base: Run;
}

/** Joins a page's runs by where they stand, since a file may draw them, superscripts above all, in any order. */
export function fragmentsOf(runs: Run[], rules: Rules, dots: Box[]): Fragment[] {
  const chains: Chain[] = [];
  const openAt = new Map<number, Chain>();
  for (const run of cutApart(runs, rules.down).sort((a, b) => a.left - b.left)) {
    let chain = chainsNear(run, openAt).find((candidate) => continues(candidate, run, rules));
    if (!chain) chains.push((chain = { runs: [run], base: run }));
    else if (!isOverprint(lastOf(chain.runs), run)) chain.runs.push(run);
    if (!isScript(run, chain.base)) chain.base = run;
    openAt.set(Math.round(chain.base.baseline), chain);
  }
  const fragments = chains.map((chain) => fragmentOf(chain.runs)).filter(({ text }) => text !== '');
  return withJustifiedLines(fragments, rules).map((fragment) => withBullet(fragment, dots));
}

function chainsNear({ baseline, size }: Run, openAt: Map<number, Chain>): Chain[] {
  const found: (Chain | undefined)[] = [];
  const y = Math.round(baseline);
  for (let step = 0; step <= Math.min(size, 30); step++)
    found.push(openAt.get(y + step), openAt.get(y - step));
  return found.filter((chain) => chain !== undefined);
}

/** Some writers make text bold by printing it twice. */
const isOverprint = (last: Run, run: Run): boolean =>
  last.text === run.text && run.left - last.left < (last.right - last.left) * 0.3;

function continues({ runs, base }: Chain, run: Run, rules: Rules): boolean {
  const size = Math.min(base.size, run.size);
  const isLevel = Math.abs(base.baseline - run.baseline) < 0.25 * size;
  const followsMark = runs.length === 1 && base.text.length <= 6 && isScript(base, run);
  if (!isLevel && !followsMark && !isScript(run, base)) return false;
  const last = lastOf(runs);
  const followsMarker = runs.length === 1 && (followsMark || isListMarker(base.text));
  const widest = size * (followsMarker ? WIDEST_SPACE_AFTER_MARKER : WIDEST_SPACE);
  return run.left - last.right <= widest && !isWalledOff(last, run, rules);
}

function fragmentOf(runs: Some<Run>): Fragment {
  const whole = spanning(runs, '');
  const base = runs.reduce((largest, run) => (run.size > largest.size ? run : largest));
  const isRaised = (run: Run) => isScript(run, base) && run.baseline < base.baseline;
  const pieces = runsOf(runs, (run, [first]) => isRaised(run) && isRaised(first));
  const parts: string[] = [];
  let marked = false;
  let right = whole.left;
  for (const [index, piece] of pieces.entries()) {
    const text = piece.map((run) => run.text).join('');
    const isSpaced = piece[0].left - right > NARROWEST_SPACE * base.size;
    const next = pieces[index + 1]?.[0];
    right = lastOf(piece).right;
    const isIsotope =
      next && next.left - right < 1 && /^\d+m?$/.test(text) && /^(?:[B-Z]|Tc|Ga|Lu|Ra)\b/.test(next.text);
    if (!isRaised(piece[0]) || (isIsotope && (isSpaced || index === 0)))
      parts.push(isSpaced ? ` ${text}` : text);
    else if (index === 0) {
      marked = true;
      parts.push(`${text} `);
    } else parts.push((isSpaced ? ' ' : '') + superscript(parts.slice(-4).join(''), text.trim()));
  }
  return { ...whole, text: tidy(parts.join('').replace(/\u00ad\s?$/, '-')), marked };
}

function withBullet(fragment: Fragment, dots: Box[]): Fragment {
  const { left, baseline, size, text } = fragment;
  const dot = dots.find(
    ({ right, top, bottom }) =>
      right < left && right > left - 2 * size && top > baseline - size * 0.7 && bottom < baseline + 1,
  );
  return dot ? { ...fragment, text: `• ${text}`, left: dot.left } : fragment;
}

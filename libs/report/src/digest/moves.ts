import type { Sentence } from '@warrant/evidence';
import { anyWord, ESTIMATE } from './signals.js';

/** What a sentence does in its paper. A `statement` is one of which nothing more is known. */
export type Move = 'background' | 'methods' | 'results' | 'conclusion' | 'statement' | 'paperwork';

/** The first that fits a heading wins, so "Methods and results" holds results. */
const HEADINGS: [Move, string][] = [
  [
    'paperwork',
    `funding acknowledge?ments? competing_interests conflicts?_of_interests? disclosures? contents
    registration authors?'?’?_(?:details|contributions|information) availability abbreviations key_?words references bibliography`,
  ],
  ['conclusion', 'conclusions? interpretation implications significance'],
  ['results', 'results findings data_synthesis'],
  ['statement', 'discussion limitations'],
  ['background', 'background introduction context importance rationale motivation objectives? aims? purpose'],
  [
    'methods',
    `methods? methodology design settings? participants patients subjects interventions? exposures?
    measures? measurements? data_(?:sources|extraction|collection) selection search_strategy statistical_analysis
    planned eligibility`,
  ],
];

const JOINERS = `and of main study trial clinical research materials? experimental principal recent review
  analysis authors?'?’? general key outcomes? relevance criteria summary statement table concluding remarks data
  sources extraction collection synthesis search strategy competing interests? conflicts? details contributions information words`;

const MOVES_BY_HEADING = HEADINGS.map(([move, words]) => ({ move, heading: anyWord(words) }));
const HEADING_WORDS = new RegExp(anyWord(`${HEADINGS.map(([, words]) => words).join(' ')} ${JOINERS}`), 'gi');

/** In words. */
const LONGEST_HEADING = 5;

const OWN_WORK = anyWord(`
  here(?:in)? we our (?:this|the_present|the_current)_(?:[a-z-]+_){0,2}(?:study|trial|review|paper|work|report|analysis|article)
  the_authors (?:was|were)_(?:randomi[sz]ed|randomly|enrolled|recruited|performed|conducted|completed)`);

const AIM =
  /^To [a-z]+ [^,]*$|\b(?:aim|aims|objective|purpose|goal) (?:of .{0,40})?(?:was|is|were) to\b|\b(?:we|study) (?:therefore |also )?(?:aimed|sought|hypothesi[sz]ed|asked|set out)\b/i;

const PROCEDURE = anyWord(`
  (?:we|authors|study|review|article|paper)_(?:[a-z]+ly_|also_|will_|here_|therefore_)?(?:investigat|examin|evaluat|assess|stud[iy]|analy[sz]|compar|measur|test|use|conduct|perform|enrol|recruit|follow|search|assign|review|discuss|summari[sz]|focus|explor|highlight|describ|outlin|consider)…
  (?:was|were)_(?:randomi[sz]ed|randomly|enrolled|recruited|performed|conducted|completed|measured|assessed|evaluated|used|followed|analy[sz]ed|studied|examined|investigated|determined|collected|obtained|calculated)
  (?:is|are|be)_(?:discussed|reviewed) (?:outcomes?|end_?points?)_(?:was|were)_(?:the|a|time|death)`);

const REVIEWS = anyWord(
  'this_(?:[a-z]+_)?(?:review|overview|perspective) we_(?:[a-z]+_)?(?:review|discuss|summari[sz]e)',
);

const FINDING = anyWord(`
  show(?:s|ed)? found find demonstrate[sd]? reveal(?:s|ed)? observed? identif(?:y|ied) discover(?:ed)? we_report
  significantly`);

/** What was seen is told in the past tense; what is generally known, in the present. */
const OBSERVED = anyWord(
  '(?<!(?:an|with|of|been|is|are|be)_)(?:reduced|lowered|improved|increased|prevented|caused) did_not occurred',
);

const INFERENCE = new RegExp(
  String.raw`^(?:In (?:conclusion|summary)|Taken together|Together|Collectively|Overall|Altogether|Thus|Therefore|Hence|We (?:conclude|propose|suggest))\b|` +
    String.raw`^(?:These|Our|The|This)(?: [\w-]+){0,2} (?:results|findings|data|observations|study|studies|work)(?: [\w-]+){0,2} ` +
    '(?:suggest|indicat|show|demonstrat|support|provid|reveal|identif|establish|highlight|impl|confirm|point)',
);

/** Tells each sentence's move from its headings or, in a study's text that has none, from its wording. */
export function movesOf(sentences: Sentence[], { isStudy }: { isStudy: boolean }): Move[] {
  const bySection = new Map<string[], Move | undefined>();
  let runIn: Move | undefined;
  const headed = sentences.map(({ section, text }) => {
    if (!bySection.has(section)) bySection.set(section, moveUnder(section));
    if (isStudy) runIn = runInMove(text) ?? runIn;
    return bySection.get(section) ?? runIn;
  });
  if (!isStudy)
    return headed.map((move) =>
      move === 'results' || move === 'conclusion' ? 'statement' : (move ?? 'statement'),
    );

  const firstHeaded = headed.findIndex((move) => move !== undefined && move !== 'paperwork');
  const opening = sentences.slice(0, firstHeaded < 0 ? undefined : firstHeaded);
  const abstract = abstractMoves(opening, { isWhole: firstHeaded < 0 });
  return sentences.map(({ text }, index) => {
    const move = headed[index] ?? abstract[index] ?? 'statement';
    const isProcedure = move === 'results' && describesProcedure(text);
    return isProcedure ? 'methods' : move;
  });
}

export const isStructuredAsStudy = (sentences: Sentence[]): boolean =>
  sentences.some(
    ({ role, text }) => role === 'heading' && ['results', 'conclusion'].includes(moveUnder([text]) ?? ''),
  );

function moveUnder(section: string[]): Move | undefined {
  for (const heading of section.toReversed()) {
    const namesOnlyAPart = !/[a-z]{2}/i.test(heading.replace(HEADING_WORDS, ''));
    const found = namesOnlyAPart && MOVES_BY_HEADING.find((entry) => entry.heading.test(heading));
    if (found) return found.move;
  }
  return undefined;
}

/** Some abstracts lose the break after a heading: "Conclusions and Relevance Among adults with…". */
function runInMove(text: string): Move | undefined {
  const words = text.replace('(S)', '').split(' ', LONGEST_HEADING + 1);
  const headings = words.flatMap((word, index) =>
    index > 0 && /^(?:[A-Z][a-z]|A$|\d)/.test(word) ? words.slice(0, index).join(' ') : [],
  );
  return moveUnder(
    headings.filter(
      (heading) => /^[A-Z]/.test(heading) && !/^(?:patients|participants|subjects)$/i.test(heading),
    ),
  );
}

const describesProcedure = (text: string): boolean =>
  PROCEDURE.test(text) && !FINDING.test(text) && !ESTIMATE.test(text);

/** An abstract runs from what was known, through what its authors did and found, to what they make of it. */
function abstractMoves(sentences: Sentence[], { isWhole }: { isWhole: boolean }): Move[] {
  // What comes before "Here we review…" is a narrative review's content, not its background.
  const isReview =
    sentences.some(({ text }) => REVIEWS.test(text)) &&
    !sentences.some(({ text }) => OWN_WORK.test(text) && FINDING.test(text));
  const ownWork =
    isReview && isWhole
      ? -1
      : sentences.findIndex(({ text }) => OWN_WORK.test(text) || AIM.test(text) || describesProcedure(text));
  const last = sentences.length - 1;
  return sentences.map(({ text }, index) => {
    if (AIM.test(text) && !FINDING.test(text)) return 'background';
    if (describesProcedure(text)) return 'methods';
    if (ESTIMATE.test(text)) return 'results';
    const setsTheScene = ownWork < 0 && index === 0 && last > 1 && !OBSERVED.test(text);
    if (index < ownWork || setsTheScene) return 'background';
    if (INFERENCE.test(text) || (isWhole && index === last)) return 'conclusion';
    return ownWork < 0 || !isWhole ? 'statement' : 'results';
  });
}

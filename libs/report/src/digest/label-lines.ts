import { partsAsked } from './aspects.js';
import { isProse } from './findings.js';
import type { LabelPart } from './label-parts.js';
import type { Line, Reading } from './reading.js';
import { anyWord, bestFirst, FIGURE, HARM, weigh } from './signals.js';
import type { Topic } from './topic.js';
import { ideasIn } from './vocabulary.js';

const MOST_HIGHLIGHTS = 20;
const MOST_KEY_LINES = 5;
const MOST_ROWS = 12;

const KEY_STATEMENT = anyWord(`
  most_(?:common|frequent)… (?:is|are)_(?:an?_[a-z]+_|not_)?indicated recommended_(?:[a-z]+_)?dos… contraindicated
  not_recommended`);

const COMPARES = anyWord('compared than versus vs superior significant(?:ly)?');

const STATES_RISK = anyWord('(?:may|can)_(?:cause|increase|lower|potentiate|impair|occur) causes? risk');

/** Sentences that every label has, or that only point elsewhere. */
const FORMULA = anyWord(`
  widely_varying_conditions reported_voluntarily see_boxed_warning background_risk are_provided the_following_adverse
  (?:discussed|described|provided|listed|shown|presented|summari[sz]ed)_(?:below|elsewhere|in_table)`);

const POINTER = /\bare provided (?:in |\[see)/i;

/** The whole of a part. Of its two tellings, the longer is the full one. */
export function essentialLines(reading: Reading, part: LabelPart): Line[] {
  const [fullest = []] = bestFirst(tellingsOf(reading, part), (lines) =>
    lines.reduce((sum, { text }) => sum + text.length, 0),
  );
  return fullest.filter(({ text }) => !POINTER.test(text));
}

/** A part in brief: the label's own highlights if it has them, or else the key sentence of each subsection. */
export function summaryLines(reading: Reading, part: LabelPart): Line[] {
  const lines = reading.lines.filter((line) => line.part === part);
  const highlights = lines.filter((line) => isHighlight(line) && !FORMULA.test(line.text));
  const full = lines.filter((line) => !isHighlight(line));
  if (part === 'Clinical studies') return full.filter(isComparison).slice(0, MOST_KEY_LINES);
  const rates = part === 'Adverse reactions' ? firstTable(full) : [];
  if (highlights.length === 0) return [...keyLines(full).slice(0, MOST_KEY_LINES), ...rates];
  const figures = keyLines(full).filter(({ text }) => FIGURE.test(text));
  return [...highlights.slice(0, MOST_HIGHLIGHTS), ...figures.slice(0, 2), ...rates];
}

/** The label's own answers: on the subject if the question has one, or else on the aspect asked about. */
export function answersInLabel(topic: Topic, reading: Reading): Line[] {
  if (topic.subjects.length > topic.implied.length) return linesOnSubject(topic, reading);
  // The commonest reactions say more of a drug's safety than whichever warning comes first.
  const parts = bestFirst(partsAsked(topic.aspects), (part) => -Number(part === 'Warnings and precautions'));
  const answers = parts.map((part) => keyLines(reading.lines.filter((line) => line.part === part)));
  return answers.find((lines) => lines.length > 0) ?? [];
}

/** What the label says of a subject other than the drug's own use, such as pregnancy, best first. */
export function linesOnSubject(topic: Topic, { lines }: Reading): Line[] {
  const subjects = topic.subjects.filter((idea) => !topic.implied.includes(idea));
  const asked = topic.aspects.size > 0 ? partsAsked(topic.aspects) : [];
  const scored = lines
    .filter((line) => line.part !== undefined && isStatement(line))
    .flatMap((line) => {
      const heading = ideasIn(line.sentence.section.at(-1) ?? '');
      const inText = subjects.filter((idea) => line.ideas.has(idea));
      const inHeading = subjects.filter((idea) => heading.includes(idea));
      const held = new Set([...inText, ...inHeading]).size;
      if (held === 0 || held < Math.min(2, subjects.length)) return [];
      const bonuses = [
        topic.drugs.some((drug) => line.ideas.has(drug)),
        asked.some((part) => part === line.part),
      ];
      const score = 3 * held + inText.length + 2 * inHeading.length + 2 * bonuses.filter(Boolean).length;
      return { line, score: score + importance(line) };
    });
  return bestFirst(scored, ({ score }) => score).map(({ line }) => line);
}

/** A US label tells most parts twice: in its highlights, and in full. */
function tellingsOf({ lines }: Reading, part: LabelPart): Line[][] {
  const tellings: Line[][] = [];
  lines.forEach((line, index) => {
    if (line.part !== part) return;
    if (lines[index - 1]?.part !== part) tellings.push([]);
    tellings.at(-1)?.push(line);
  });
  return tellings;
}

/** A highlight is short, and ends by pointing to the section that it sums up: "… (5.2)". */
function isHighlight({ source: { snapshot }, sentence }: Line): boolean {
  const spans = snapshot.blocks[sentence.block]?.sentences ?? [];
  const [, end = 0] = spans.at(-1) ?? [];
  return (
    sentence.role !== 'table_row' &&
    spans.length <= 4 &&
    /\( ?\d[\d., ]*\)$/.test(snapshot.text.slice(Math.max(0, end - 30), end))
  );
}

const isStatement = (line: Line): boolean => isProse(line) && !FORMULA.test(line.text);

const isComparison = (line: Line): boolean =>
  isStatement(line) && /\d/.test(line.text) && COMPARES.test(line.text);

const importance = ({ text }: Line): number =>
  weigh(text, [
    [KEY_STATEMENT, 3],
    [STATES_RISK, 1],
    [HARM, 0.5],
    [FIGURE, 1],
  ]);

/** The opening of each subsection counts for much, so that one long warning hides no other. */
function keyLines(lines: Line[]): Line[] {
  const statements = lines.filter(isStatement);
  const scored = statements.map((line, index) => {
    const opens = statements[index - 1]?.sentence.section !== line.sentence.section;
    return { line, score: importance(line) + (opens ? 2 : 0) };
  });
  return bestFirst(scored, ({ score }) => score).flatMap(({ line, score }) => (score >= 1 ? line : []));
}

function firstTable(lines: Line[]): Line[] {
  const rows = lines.filter(({ sentence }) => sentence.role === 'table_row' && sentence.context.length > 0);
  const header = rows[0]?.sentence.context[0];
  return rows.filter(({ sentence }) => sentence.context[0] === header).slice(0, MOST_ROWS);
}

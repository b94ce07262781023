import type { Block } from '@warrant/contracts';
import { isProse } from '../findings.js';
import { withoutNumber, type LabelPart } from '../label-parts.js';
import type { Quotations } from '../quotations.js';
import type { Line, Reading } from '../reading.js';
import { anyWord, bestFirst, FIGURE, HARM, weigh } from '../signals.js';
import type { Aspect, Topic } from '../topic.js';
import { ideasIn } from '../vocabulary.js';
import type { Extracted, Material } from './material.js';

const ESSENTIALS: LabelPart[] = ['Boxed warning', 'Contraindications'];

const PARTS_ASKED: Record<Aspect, LabelPart[]> = {
  dosage: ['Dosage'],
  interactions: ['Drug interactions'],
  indications: ['Indications'],
  mechanism: ['Pharmacology'],
  safety: ['Warnings and precautions', 'Adverse reactions', 'Drug interactions'],
  benefit: ['Indications', 'Clinical studies'],
};

const OVERVIEW: LabelPart[] = ['Indications', 'Warnings and precautions', 'Adverse reactions'];

const MOST_IN_PART = 4;

const KEY_STATEMENT = anyWord(`
  most_(?:common|frequent)… (?:is|are)_(?:an?_[a-z]+_)?indicated recommended_(?:[a-z]+_)?dos… contraindicated not_recommended`);

const STATES_RISK = anyWord('(?:may|can)_(?:cause|increase|lower|potentiate|impair|occur) causes? risk');

/** Sentences that every label has, or that only point elsewhere. */
const FORMULA = anyWord(`
  widely_varying_conditions reported_voluntarily (?:been_)?(?:discussed|described|provided|listed|shown|presented|summari[sz]ed)_(?:below|elsewhere|in_table|\\[see)
  see_boxed_warning are_provided background_risk`);

export function label({ topic, labels, quotations }: Material, essentialsOnly: boolean): Extracted {
  const notes: string[] = [];
  const blocks = labels.flatMap((reading) => {
    const list = (name: string, claim_ids: string[]): Block[] =>
      claim_ids.length > 0
        ? [{ type: 'list', source_id: reading.source.source_id, label: name, claim_ids }]
        : [];
    const essentials = ESSENTIALS.flatMap((part) => {
      const lines = essentialLines(reading, part);
      if (lines.length === 0)
        notes.push(`No section “${part}” was found in ${reading.source.snapshot.title}.`);
      const continued = lines.some((line) => quotations.has(line)) ? ' (continued from above)' : '';
      return list(nameOf(part, lines) + continued, quoteInFull(lines, quotations));
    });
    if (essentialsOnly) return essentials;

    const onSubject = list(
      'On the subject of the question',
      quotations.take(linesOnSubject(topic, reading), MOST_IN_PART),
    );
    const asked = partsAsked(topic).flatMap((part) =>
      list(part, quotations.take(keyLines(reading, part), MOST_IN_PART)),
    );
    const best =
      essentials.length + onSubject.length + asked.length === 0
        ? reading.lines.filter((line) => isProse(line) && HARM.test(line.text))
        : [];
    return [
      ...essentials,
      ...onSubject,
      ...asked,
      ...list('Statements on harm', quotations.take(best, MOST_IN_PART)),
    ];
  });
  if (labels.length === 0) notes.push('No label for a drug in the question was among the sources found.');
  else if (blocks.length === 0) notes.push('The label has nothing further on the question.');
  return { blocks, ...(notes.length > 0 && { note: notes.join(' ') }) };
}

/** A US label states these twice, in its highlights and in full. The longer statement is the whole one. */
export function essentialLines({ lines }: Reading, part: LabelPart): Line[] {
  const runs: Line[][] = [];
  lines.forEach((line, index) => {
    if (line.part !== part) return;
    if (lines[index - 1]?.part !== part) runs.push([]);
    runs.at(-1)?.push(line);
  });
  const [fullest = []] = bestFirst(runs, (run) => run.reduce((sum, { text }) => sum + text.length, 0));
  return fullest.filter(({ text }) => !FORMULA.test(text));
}

/** The label's own answers: on the subject if the question has one, or else on the aspect asked about. */
export function answersInLabel(topic: Topic, reading: Reading): Line[] {
  if (topic.subjects.length > 0) return linesOnSubject(topic, reading);
  const [part = 'Indications'] = partsAsked(topic);
  return keyLines(reading, part === 'Warnings and precautions' ? 'Adverse reactions' : part);
}

function nameOf(part: LabelPart, [first]: Line[]): string {
  const heading = first?.sentence.section.findLast((text) => /^(?:boxed )?warnings?: ./i.test(text));
  return heading ? `${part}${heading.slice(heading.indexOf(':'))}` : part;
}

/** Sentence by sentence, except that a list stays with its stem, and a sentence with the one it refers to. */
function quoteInFull(lines: Line[], quotations: Quotations): string[] {
  const groups: Line[][] = [];
  for (const line of lines) {
    const group = groups.at(-1);
    if (group?.some(({ sentence }) => line.sentence.context.includes(sentence.number))) group.push(line);
    else groups.push([line]);
  }
  return groups.flatMap((group) => quotations.quote(group, { contextIsAbove: true }) ?? []);
}

function partsAsked({ aspects }: Topic): LabelPart[] {
  const asked = (Object.keys(PARTS_ASKED) as Aspect[]).filter((aspect) => aspects.has(aspect));
  return asked.length > 0 ? [...new Set(asked.flatMap((aspect) => PARTS_ASKED[aspect]))] : OVERVIEW;
}

const isStatement = (line: Line): boolean => isProse(line) && !FORMULA.test(line.text);

const importance = ({ text }: Line): number =>
  weigh(text, [
    [KEY_STATEMENT, 3],
    [STATES_RISK, 1],
    [HARM, 0.5],
    [FIGURE, 1],
  ]);

/** The key sentence of each subsection before the second of any, so that a long warning hides no other. */
function keyLines({ lines }: Reading, part: LabelPart): Line[] {
  const seen = new Map<string[], number>();
  const scored = lines
    .filter((line) => line.part === part && isStatement(line))
    .map((line) => {
      const before = seen.get(line.sentence.section) ?? 0;
      seen.set(line.sentence.section, before + 1);
      return { line, score: importance(line) + (before === 0 ? 3 : 0) };
    });
  return bestFirst(scored, ({ score }) => score).flatMap(({ line, score }) => (score >= 1 ? line : []));
}

function linesOnSubject(topic: Topic, { lines }: Reading): Line[] {
  const { subjects } = topic;
  const asked = partsAsked(topic);
  const scored = lines
    .filter((line) => line.part !== undefined && isStatement(line))
    .map((line) => {
      const heading = ideasIn(withoutNumber(line.sentence.section.at(-1) ?? ''));
      const inText = subjects.filter((idea) => line.ideas.has(idea));
      const inHeading = subjects.filter((idea) => heading.includes(idea));
      const held = new Set([...inText, ...inHeading]).size;
      const isAsked = topic.aspects.size > 0 && asked.some((part) => part === line.part);
      return {
        line,
        held,
        score: 3 * held + inText.length + 2 * inHeading.length + importance(line) + Number(isAsked),
      };
    })
    .filter(({ held }) => held > 0 && held >= Math.min(2, Math.ceil(subjects.length / 2)));
  return bestFirst(scored, ({ score }) => score).map(({ line }) => line);
}

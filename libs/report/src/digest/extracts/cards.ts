import type { Block } from '@warrant/contracts';
import { conclusionsOf, designOf, isFullText, isRegisterEntry, matchesOf, resultsOf } from '../findings.js';
import type { Line, Reading } from '../reading.js';
import { CALL_FOR_RESEARCH } from '../signals.js';
import type { Extracted, Material } from './material.js';

const MOST_CARDS = 8;
const MOST_MATCHES = 3;

export function cards(material: Material): Extracted {
  const { readings, quotations } = material;
  const blocks: Block[] = [];
  const notes: string[] = [];
  const sharesWithLead = readings.some(({ lines }) => lines.some((line) => quotations.has(line)));
  for (const reading of readings) {
    if (blocks.length === MOST_CARDS) {
      notes.push(`Shown here: the ${MOST_CARDS} closest of ${readings.length} sources on the topic.`);
      break;
    }
    const claim_ids =
      reading.genre === 'study' ? studyCard(material, reading) : recordCard(material, reading);
    if (claim_ids.length > 0) blocks.push({ type: 'list', source_id: reading.source.source_id, claim_ids });
  }
  if (sharesWithLead) notes.push('A conclusion or result that is quoted above is not repeated here.');
  else if (blocks.length === 0) notes.push('No study or record on the question was among the sources found.');
  return { blocks, ...(notes.length > 0 && { note: notes.join(' ') }) };
}

function studyCard({ topic, quotations }: Material, reading: Reading): string[] {
  const results = resultsOf(topic, reading);
  const conclusions = conclusionsOf(topic, reading).filter(({ text }) => !CALL_FOR_RESEARCH.test(text));
  if (results.length + conclusions.length === 0) return [];
  const hasConcluded = conclusions.some((line) => quotations.has(line));
  const [verdict] = hasConcluded ? [] : conclusions;
  const isLong = isFullText(reading);
  return [
    ...quotations.take(designOf(reading)),
    ...quotations.take(
      results.filter((line) => line !== verdict),
      conclusions.length > 0 && !isLong ? 1 : 2,
    ),
    ...quotations.take(conclusions, Number(!hasConcluded) + Number(isLong)),
  ];
}

function recordCard({ topic, quotations, isForTimeline }: Material, reading: Reading): string[] {
  const isFree = (line: Line): boolean => !quotations.has(line) && !isForTimeline(line);
  // An entry opens by saying what it is and how it stands.
  const opening = isRegisterEntry(reading) ? reading.lines.slice(0, 2) : [];
  const matches = matchesOf(topic, reading).filter((line) => isFree(line) && !opening.includes(line));
  return quotations.takeAll([...opening.filter(isFree), ...matches.slice(0, MOST_MATCHES)]);
}

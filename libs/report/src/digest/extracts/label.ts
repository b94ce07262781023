import type { Block } from '@warrant/contracts';
import { regionOf } from '@warrant/evidence';
import { joinPresent } from '../../wording/phrases.js';
import { partsAsked } from '../aspects.js';
import { isProse } from '../findings.js';
import { essentialLines, linesOnSubject, summaryLines } from '../label-lines.js';
import { ESSENTIAL_PARTS, type LabelPart } from '../label-parts.js';
import type { Line, Reading } from '../reading.js';
import { HARM } from '../signals.js';
import { otherSubjects } from '../topic.js';
import type { Extracted, Material } from './material.js';

const MOST_ON_SUBJECT = 4;

export function label(material: Material, essentialsOnly: boolean): Extracted {
  const { labels, quotations } = material;
  if (labels.length === 0) {
    return { blocks: [], note: 'No label for a drug in the question was among the sources found.' };
  }
  const regions = labels.map(({ source }) => regionOf(source.snapshot));
  const blocks = labels.flatMap((reading, index) => {
    // An uploaded label's title does not say whose it is.
    const region = regions[index];
    const where = region && regions.some((other) => other && other !== region) ? ` (${region})` : '';
    const parts = ESSENTIAL_PARTS.map((part): [string, Line[]] => {
      const lines = essentialLines(reading, part);
      const continued = lines.some((line) => quotations.has(line)) ? ' (continued from above)' : '';
      return [nameOf(part, lines) + continued, lines];
    });
    return [...parts, ...(essentialsOnly ? [] : askedParts(material, reading))].flatMap(
      ([name, lines]): Block[] => {
        const claim_ids = quotations.takeAll(lines);
        return claim_ids.length > 0
          ? [{ type: 'list', source_id: reading.source.source_id, label: name + where, claim_ids }]
          : [];
      },
    );
  });
  const missing = labels.map((reading) => {
    // A European label has no boxed warning to miss.
    const isEuropean = regionOf(reading.source.snapshot) === 'EU';
    const parts = ESSENTIAL_PARTS.filter(
      (part) => essentialLines(reading, part).length === 0 && !(isEuropean && part === 'Boxed warning'),
    );
    return (
      parts.length > 0 &&
      `Not found in “${reading.source.snapshot.title}”: ${parts.join(', ').toLowerCase()}.`
    );
  });
  return {
    blocks,
    note: joinPresent(' ', [...missing, blocks.length === 0 && 'Nothing more was found in the label.']),
  };
}

/** The parts that speak of the question's subject, then those that its aspects call for. */
function askedParts({ topic, quotations }: Material, reading: Reading): [string, Line[]][] {
  if (reading.lines.every(({ part }) => part === undefined)) {
    const harms = reading.lines.filter((line) => isProse(line) && HARM.test(line.text));
    return [['Statements on harm', harms.slice(0, MOST_ON_SUBJECT)]];
  }
  const onSubject = linesOnSubject(topic, reading)
    .filter((line) => !quotations.has(line) && !ESSENTIAL_PARTS.some((part) => part === line.part))
    .slice(0, MOST_ON_SUBJECT);
  // A label's trials are of the use that it is approved for.
  const asked = partsAsked(topic.aspects).filter(
    (part) => part !== 'Clinical studies' || otherSubjects(topic).length === 0,
  );
  return [...new Set([...onSubject.flatMap(({ part }) => part ?? []), ...asked])].map((part) => [
    part,
    [
      ...onSubject.filter((line) => line.part === part),
      ...(asked.includes(part) ? summaryLines(reading, part) : []),
    ],
  ]);
}

/** "Boxed warning: liver injury", where the heading says what the warning is of. */
function nameOf(part: LabelPart, [first]: Line[]): string {
  const heading = first?.sentence.section.findLast((text) => /^(?:boxed )?warnings?: ./i.test(text));
  return heading ? `${part}${heading.slice(heading.indexOf(':'))}` : part;
}

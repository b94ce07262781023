import { eventDate } from '../dated-events.js';
import { linesOnTopic } from '../findings.js';
import type { Extracted, Material } from './material.js';

const MOST_EVENTS = 12;

export function timeline({ topic, labels, readings, quotations }: Material): Extracted {
  const entries: { date: string; claim_id: string }[] = [];
  for (const line of [...labels, ...readings].flatMap((reading) => linesOnTopic(topic, reading))) {
    if (entries.length === MOST_EVENTS) break;
    const date = eventDate(line.text);
    if (date === undefined) continue;
    entries.push(...quotations.take([line]).map((claim_id) => ({ date, claim_id })));
  }
  if (entries.length === 0)
    return { blocks: [], note: 'No further sentence in the sources states a dated event.' };
  return {
    blocks: [
      { type: 'timeline', entries: entries.sort((first, second) => first.date.localeCompare(second.date)) },
    ],
  };
}

import type { Draft, Section, SessionSource } from '@warrant/contracts';
import { joinPresent } from '../wording/phrases.js';
import { abbreviationNote } from './abbreviation-note.js';
import { speaksTo } from './aspects.js';
import { eventDate } from './dated-events.js';
import { cards } from './extracts/cards.js';
import { cues } from './extracts/cues.js';
import { label } from './extracts/label.js';
import { lead } from './extracts/lead.js';
import type { Extracted, Material } from './extracts/material.js';
import { timeline } from './extracts/timeline.js';
import { linesOnTopic } from './findings.js';
import { isSameLabel, labelsFor } from './label-choice.js';
import { isLabel } from './label-parts.js';
import type { DigestSection, Extract } from './outline.js';
import { Quotations } from './quotations.js';
import { rank } from './ranking.js';
import { isAsserted, readAll, type Reading } from './reading.js';
import { otherSubjects, unmentioned, type Topic } from './topic.js';

/**
 * Fills an outline with sentences quoted from the sources that are on the question's topic. Infers nothing.
 * A label that the rest of the report has `used` is quoted too, whatever the question.
 */
export function digest(
  question: string,
  sources: SessionSource[],
  outline: DigestSection[],
  used: SessionSource[] = [],
): Draft {
  // A model-written report quotes only labels, so the other sources need not be read for it.
  const labelsOnly = outline.every(({ extract }) => extract.kind === 'label');
  const { topic, readings } = rank(
    question,
    labelsOnly ? sources.filter(({ snapshot }) => isLabel(snapshot)) : sources,
  );
  const asked = labelsFor(topic, readings);
  const cited = readAll(
    question,
    used.filter(({ snapshot }) => isLabel(snapshot) && !snapshot.retracted),
  );
  const labels = cited.reduce(
    (all, label) => (all.some((known) => isSameLabel(known, label)) ? all : [...all, label]),
    asked,
  );
  const others = readings.filter(({ genre }) => genre !== 'label');
  const hasTimeline = outline.some(({ extract }) => extract.kind === 'timeline');
  const quotations = new Quotations();
  const material: Material = {
    topic,
    labels,
    readings: narrowToAspects(topic, others, labels),
    unmentioned: unmentioned(question, topic, readings),
    quotations,
    isForTimeline: ({ move, text }) => hasTimeline && move === 'statement' && eventDate(text) !== undefined,
  };

  const explained = new Set<string>();
  const sections = outline.map(({ heading, extract }): Section => {
    const before = quotations.claims.length;
    const { blocks, note } = fill(extract, material);
    const abbreviations = abbreviationNote(quotations.claims.slice(before), readings, explained);
    const notes = joinPresent(' ', [note, abbreviations]);
    return { heading, blocks, ...(notes && { note: notes }) };
  });
  return { sections, claims: quotations.claims };
}

/** Asked only whether a drug is safe, or only for its dose, a study of its other effects is padding. */
function narrowToAspects(topic: Topic, readings: Reading[], labels: Reading[]): Reading[] {
  if (otherSubjects(topic).length > 0) return readings;
  const speaking = readings.filter(
    (reading) =>
      speaksTo(topic.aspects, reading.source.snapshot.title) ||
      linesOnTopic(topic, reading).some((line) => isAsserted(line) && speaksTo(topic.aspects, line.text)),
  );
  return speaking.length + labels.length > 0 ? speaking : readings;
}

function fill(extract: Extract, material: Material): Extracted {
  if (extract.kind === 'needs_judgement') {
    return { blocks: [], note: 'This calls for judgement, which a digest of quotations does not make.' };
  }
  if (extract.kind === 'label') return label(material, extract.essentials_only ?? false);
  if (material.labels.length + material.readings.length === 0) {
    return { blocks: [], note: 'No source that was found is about this question.' };
  }
  switch (extract.kind) {
    case 'lead':
      return lead(material);
    case 'cards':
      return cards(material);
    case 'cues':
      return cues(material, extract.cues);
    case 'timeline':
      return timeline(material);
  }
}

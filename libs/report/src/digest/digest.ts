import type { Draft, SessionSource } from '@warrant/contracts';
import { cards } from './extracts/cards.js';
import { cues } from './extracts/cues.js';
import { label } from './extracts/label.js';
import { lead } from './extracts/lead.js';
import type { Extracted, Material } from './extracts/material.js';
import { timeline } from './extracts/timeline.js';
import { labelledNames } from './label-parts.js';
import type { DigestSection, Extract } from './outline.js';
import { Quotations } from './quotations.js';
import { rank, type RankedReading } from './ranking.js';
import type { Topic } from './topic.js';

const MOST_UNNAMED_LABELS = 3;

/** Fills an outline with sentences quoted from the sources that are on the question's topic. Infers nothing. */
export function digest(question: string, sources: SessionSource[], outline: DigestSection[]): Draft {
  const { topic, readings } = rank(question, sources);
  const material: Material = {
    topic,
    labels: oneLabelEach(
      topic,
      readings.filter(({ genre }) => genre === 'label'),
    ),
    readings: readings.filter(({ genre }) => genre !== 'label'),
    quotations: new Quotations(),
    hasTimeline: outline.some(({ extract }) => extract.kind === 'timeline'),
  };
  const sections = outline.map(({ heading, extract }) => ({ heading, ...fill(extract, material) }));
  return { sections, claims: material.quotations.claims };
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

/** Every maker of a drug files a label of its own, and they say much the same. */
function oneLabelEach({ drugs }: Topic, labels: RankedReading[]): RankedReading[] {
  const covered = new Set<string>();
  const distinct = labels.filter(({ source, titleIdeas }) => {
    const names =
      drugs.length > 0 ? drugs.filter((drug) => titleIdeas.has(drug)) : labelledNames(source.snapshot.title);
    const isNew = names.length === 0 || names.some((name) => !covered.has(name));
    for (const name of names) covered.add(name);
    return isNew;
  });
  return distinct.slice(0, drugs.length || MOST_UNNAMED_LABELS);
}

import { oneLine, type SessionSource } from '@warrant/contracts';
import { evidenceId, type Evidence } from '../reading/citations.js';
import { regionOf } from '../reading/label-region.js';
import { maskContacts } from '../rules/email-addresses.js';
import { visible } from '../words/plain-text.js';

const LONGEST_LABEL = 300;
const ID_IN_BRACKETS = /\[( ?(?:S\d+\.\d|C\d|[A-Z]{3,6}-\d{3})[^[\]]{0,40})\]/g;

/** Text from a source or a model, on one line and with nothing that reads as an id of ours. */
export function inert(text: string): string {
  return oneLine(maskContacts(visible(text))).replace(ID_IN_BRACKETS, '($1)');
}

export function sentenceLine(evidence: Evidence): string {
  return `[${evidenceId(evidence)}] ${inert(evidence.sentence.text)}`;
}

export function sectionLine(section: string[]): string {
  return `Section: ${section.map(label).join(' > ') || 'none'}`;
}

export function sourceLine({ source_id, snapshot }: SessionSource): string {
  const { kind, title, facts, retracted } = snapshot;
  const region = kind === 'label' && regionOf(snapshot);
  const notes = [
    region ? `${region} label` : kind,
    facts.authors?.[0] && `first author ${facts.authors[0]}`,
    facts.published?.slice(0, 4),
    facts.design,
    facts.species,
    facts.maker,
    facts.abstract_only && 'abstract only',
    facts.peer_reviewed === false && 'not peer-reviewed',
    ...(facts.caveats ?? []),
  ].flatMap((note) => (note ? label(note) : []));
  return `Source ${source_id}${retracted ? ' (RETRACTED)' : ''}: ${label(title)} (${notes.join('; ')})`;
}

function label(text: string): string {
  const line = inert(text);
  return line.length > LONGEST_LABEL ? `${line.slice(0, LONGEST_LABEL).toWellFormed()}…` : line;
}

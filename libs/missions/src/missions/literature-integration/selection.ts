import type { SessionSource } from '@warrant/contracts';
import { isOfAnimals, onTopic } from '@warrant/report';
import { quotesOn } from '../../cells.js';
import { verdictsOf } from '../../lanes.js';
import type { Findings } from '../../material.js';
import { inOrderOf, type Entry } from '../../worker.js';
import { candidatesIn, type LeftOut } from './candidates.js';
import { Certainty, mostPapers, threshold } from './inputs.js';
import { MOST_READ, noteTaker, Relevance } from './note-taker.js';

/** A paper's notes as they were offered, before any claim in them is ruled on. */
export interface Noted {
  source: SessionSource;
  study?: Entry | null;
  findings: Entry[];
  limitations: Entry[];
  certainty: Certainty;
}

export interface Selection {
  chosen: Noted[];
  leftOut: LeftOut[];
  offTopic: number;
  /** Past the number that is read. */
  unread: number;
  /** Given to a lane that failed. */
  lost: number;
}

/** Which of the papers found are worked in. Every phase after the notes asks this, and gets the same answer. */
export function select(findings: Findings, hasRoomFor: (paper: Noted) => boolean = () => true): Selection {
  const { candidates, leftOut } = candidatesIn(findings);
  const isModel = findings.mode === 'model';
  const { noted, ...counts } = isModel ? byModel(findings, candidates) : byQuoting(findings, candidates);
  const [lowest, most] = [threshold(findings), mostPapers(findings)];
  const chosen: Noted[] = [];
  for (const paper of noted) {
    const { source, certainty } = paper;
    const isWeak = Certainty.options.indexOf(certainty) > Certainty.options.indexOf(lowest);
    const weakness = isModel ? `Its certainty was rated ${certainty}` : 'It states no design strong enough';
    if (isWeak) leftOut.push({ source, why: `${weakness}, and you asked for ${lowest} certainty` });
    else if (chosen.length === most || !hasRoomFor(paper))
      leftOut.push({ source, why: `Beyond the limit of ${most}` });
    else chosen.push(paper);
  }
  return { chosen, leftOut, ...counts };
}

function byModel(findings: Findings, candidates: SessionSource[]) {
  const verdicts = verdictsOf(findings, noteTaker);
  const read = candidates.flatMap((source) => {
    const verdict = verdicts.get(source.source_id);
    return verdict ? { ...verdict, source } : [];
  });
  const noted = read
    .filter(({ relevance }) => relevance !== 'off_topic')
    .sort(inOrderOf(Certainty.options, ({ certainty }) => certainty))
    .sort(inOrderOf(Relevance.options, ({ relevance }) => relevance));

  const lost = Math.max(Math.min(candidates.length, MOST_READ) - verdicts.size, 0);
  return {
    noted,
    offTopic: read.length - noted.length,
    unread: candidates.length - read.length - lost,
    lost,
  };
}

function byQuoting({ goal }: Findings, candidates: SessionSource[]) {
  const noted = onTopic(goal, candidates).flatMap((source): Noted | [] => {
    const findings = quotesOn(goal, [source], { kind: 'cards' });
    return findings.length > 0
      ? { source, findings, limitations: [], certainty: certaintyOfDesign(source) }
      : [];
  });
  return { noted, offTopic: candidates.length - noted.length, unread: 0, lost: 0 };
}

/** With no model, the threshold is applied to the design that a paper states. It is never shown as a rating. */
function certaintyOfDesign({ snapshot: { facts } }: SessionSource): Certainty {
  const { design = '' } = facts;
  if (isOfAnimals(facts) || /protocol/i.test(design)) return 'low';
  if (/meta-analysis|systematic|(?<!non-)randomi[sz]ed/i.test(design)) return 'high';
  return /cohort|trial/i.test(design) ? 'moderate' : 'low';
}

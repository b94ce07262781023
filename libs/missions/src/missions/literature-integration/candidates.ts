import type { SessionSource } from '@warrant/contracts';
import { looksLikeInjection } from '@warrant/evidence';
import { citedAs, isSameWork, type Work } from '@warrant/manuscript';
import { onTopic } from '@warrant/report';
import type { Findings } from '../../material.js';
import { manuscriptOf } from './inputs.js';

export interface LeftOut {
  source: SessionSource;
  why: string;
}

export const workOf = ({ snapshot: { title, identifiers, facts } }: SessionSource): Work => ({
  title,
  year: facts.published?.slice(0, 4),
  doi: identifiers.doi,
  pmid: identifiers.pmid,
});

/** How much of a reference it has. */
const detailOf = ({ snapshot: { identifiers, facts } }: SessionSource): number =>
  [identifiers.doi, identifiers.pmid, facts.authors, facts.published, facts.venue].filter(Boolean).length;

/** What research found that is new to the manuscript: each paper once, with those on the goal's topic first. */
export function candidatesIn(findings: Findings): { candidates: SessionSource[]; leftOut: LeftOut[] } {
  const papers = findings.sources.filter(
    ({ snapshot }) => snapshot.kind === 'article' && !looksLikeInjection(snapshot.title),
  );
  const copies: [SessionSource, ...SessionSource[]][] = [];
  for (const paper of papers.toSorted((one, other) => detailOf(other) - detailOf(one))) {
    const known = copies.find((group) => group.some((copy) => isSameWork(workOf(copy), workOf(paper))));
    if (known) known.push(paper);
    else copies.push([paper]);
  }

  const fresh: SessionSource[] = [];
  const leftOut: LeftOut[] = [];
  for (const group of copies) {
    // A library's copy does not know that PubMed's has been retracted.
    const retracted = group.find(({ snapshot }) => snapshot.retracted);
    const key = group.map((copy) => citedAs(manuscriptOf(findings), workOf(copy))).find(Boolean);
    const withText = group.find(({ snapshot }) => snapshot.blocks.some(({ role }) => role !== 'heading'));
    if (retracted)
      leftOut.push({
        source: retracted,
        why: key ? `Retracted, and your chapters cite it as ${key}` : 'Retracted',
      });
    else if (key) leftOut.push({ source: group[0], why: `Your chapters already cite it as ${key}` });
    else if (withText) fresh.push(withText);
    else leftOut.push({ source: group[0], why: 'Only its title could be read' });
  }
  return { candidates: [...new Set([...onTopic(findings.goal, fresh), ...fresh])], leftOut };
}

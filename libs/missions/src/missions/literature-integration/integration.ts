import type { DraftClaim, ReportSource, SessionSource } from '@warrant/contracts';
import { revise, type Paper, type Revision, type Standing } from '@warrant/manuscript';
import { bibtexEntry, citationKeyOf } from '@warrant/report';
import type { Material } from '../../material.js';
import { workOf, type LeftOut } from './candidates.js';
import { dossiersOf, type Dossier } from './dossiers.js';
import { manuscriptOf, skips, threshold } from './inputs.js';
import { select, type Noted, type Selection } from './selection.js';

export type Integrated = Dossier & Standing;

/** The manuscript as the claims that now stand would leave it. */
export interface Integration extends Revision<Dossier & Paper>, Omit<Selection, 'chosen'> {
  /** Chosen, and then left out because what was written of them did not stand. */
  fallen: LeftOut[];
}

export const referenceOf = ({ source_id, tool, snapshot }: SessionSource): ReportSource => ({
  ...snapshot,
  source_id,
  tool,
});

/** Another's words go into an author's text only between quotation marks. */
export const attributed = ({ text, quoted }: DraftClaim, lead = ''): string =>
  quoted ? `${lead}“${text.replace(/\.$/, '')}”.` : text;

/** Keyed by the ledger's own function, since each compiling of the report has a ledger of its own. */
const made = new WeakMap<Material['standing'], Integration>();

export function integrationOf(material: Material): Integration {
  // eslint-disable-next-line @typescript-eslint/unbound-method -- It is a key, and is never called.
  const { standing } = material;
  const integration = made.get(standing) ?? integrate(material);
  made.set(standing, integration);
  return integration;
}

function integrate(material: Material): Integration {
  // When a reviewer excludes a paper, the next does not move up: nothing of it was checked, and its claims have no ids.
  const wasEntered = ({ study, findings }: Noted) =>
    [...findings, ...(study ? [study] : [])].some((claim) => material.enter(claim));
  const { chosen, ...selection } = select(
    material,
    (paper) => paper.findings.length === 0 || wasEntered(paper),
  );
  const needsRating = material.mode === 'model' && threshold(material) !== 'low';
  const rated = chosen.filter(({ study }) => !needsRating || (study && material.standing(study)));
  const dossiers = dossiersOf(rated, material);
  const fallen = chosen
    .filter(({ source }) => dossiers.every((dossier) => dossier.source !== source))
    .map((paper) => ({
      source: paper.source,
      why: rated.includes(paper)
        ? 'No finding that was noted from it stands'
        : 'The statement that its certainty rests on does not stand',
    }));
  const papers = dossiers.map((dossier): Dossier & Paper => {
    const { source, study, findings, placed } = dossier;
    return {
      ...dossier,
      ...workOf(source),
      suggestedKey: citationKeyOf(referenceOf(source)),
      entry: (key) => bibtexEntry(referenceOf(source), key),
      summary: skips(material, 'appendix') ? [] : [...study, ...findings].map((claim) => attributed(claim)),
      sentences: placed.map(({ claim, place }) => ({
        text: attributed(claim, 'One paper reports: '),
        place,
      })),
    };
  });
  return { ...selection, fallen, ...revise(manuscriptOf(material), papers) };
}

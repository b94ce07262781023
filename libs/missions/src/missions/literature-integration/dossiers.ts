import type { DraftClaim, SessionSource } from '@warrant/contracts';
import { sourceIdsOf } from '@warrant/evidence';
import type { Place } from '@warrant/manuscript';
import { asInference, quotesOn } from '../../cells.js';
import { verdictsOf } from '../../lanes.js';
import type { Material } from '../../material.js';
import type { Entry } from '../../worker.js';
import { chapterIntegrator, MOST_SENTENCES } from './chapter-integrator.js';
import { manuscriptOf, skips, type Certainty } from './inputs.js';
import { INSIGHT_HEADINGS, insightGenerator } from './insight-generator.js';
import { placeByWords } from './places.js';
import type { Noted } from './selection.js';

/** All that may be said of a paper. Each claim stands, and reads as the reviewer left it. */
export interface Dossier {
  source: SessionSource;
  study: DraftClaim[];
  findings: DraftClaim[];
  limitations: DraftClaim[];
  /** A model's rating, which falls with the `study` claim. */
  certainty?: Certainty;
  placed: { claim: DraftClaim; place: Place }[];
  /** Whether a sentence for a chapter was written, whatever became of it. */
  wasOffered: boolean;
  insights: { heading: string; claims: DraftClaim[] }[];
}

/** Those that stand and cite this paper and no other, since its key is the only citation that they will carry. */
function of(
  { source_id }: SessionSource,
  offered: (Entry | null | undefined)[],
  material: Material,
): DraftClaim[] {
  const claims = offered.flatMap((claim) => (claim && material.standing(claim)) ?? []);
  return [...new Set(claims)].filter((claim) => sourceIdsOf(claim).join() === source_id);
}

/** A paper of which no finding stands has none. */
export function dossiersOf(chosen: Noted[], material: Material): Dossier[] {
  const dossiers = chosen.flatMap((noted) => {
    const { source } = noted;
    const findings = of(source, noted.findings, material);
    if (findings.length === 0) return [];
    const study = of(source, [noted.study], material);
    const limitations = of(source, noted.limitations, material);
    const certainty = study.length > 0 ? noted.certainty : undefined;
    return { source, study, findings, limitations, certainty, ...placing(source, material) };
  });
  const ids = dossiers.map(({ source }) => source.source_id);
  return dossiers.map((dossier) => ({ ...dossier, insights: insightsOn(dossier.source, ids, material) }));
}

function offeredFor(source: SessionSource, material: Material): { sentence: Entry; place?: Place }[] {
  const { places } = manuscriptOf(material);
  const { goal, mode } = material;
  if (skips(material, 'chapters')) return [];
  if (mode === 'extractive')
    return quotesOn(goal, [source], { kind: 'lead' })
      .slice(0, 1)
      .map((sentence) => ({ sentence, place: placeByWords(source, goal, places) }));
  const { sentences = [] } = verdictsOf(material, chapterIntegrator).get(source.source_id) ?? {};
  return sentences
    .slice(0, MOST_SENTENCES)
    .map(({ sentence, paragraph }) => ({ sentence, place: places[paragraph - 1] }));
}

function placing(source: SessionSource, material: Material): Pick<Dossier, 'placed' | 'wasOffered'> {
  const offered = offeredFor(source, material).flatMap(({ sentence, place }) =>
    place ? { sentence, place } : [],
  );
  const placed = offered.flatMap(({ sentence, place }) =>
    of(source, [sentence], material).flatMap((claim) => (claim.kind === 'finding' ? { claim, place } : [])),
  );
  return {
    placed: placed.filter(({ claim }, index) => placed.findIndex((one) => one.claim === claim) === index),
    wasOffered: offered.length > 0,
  };
}

/** An insight may also cite the other papers that are worked in, which have keys too. */
function insightsOn(
  { source_id }: SessionSource,
  integrated: string[],
  material: Material,
): Dossier['insights'] {
  const verdict = verdictsOf(material, insightGenerator).get(source_id);
  return INSIGHT_HEADINGS.flatMap(([field, heading]) => {
    const claims = (verdict?.[field] ?? [])
      .flatMap((claim) => material.standing(asInference(claim)) ?? [])
      .filter(
        (claim) =>
          sourceIdsOf(claim).includes(source_id) && sourceIdsOf(claim).every((id) => integrated.includes(id)),
      );
    return claims.length > 0 ? { heading, claims } : [];
  });
}

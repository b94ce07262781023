import { StatedClaim, type Branch, type Readiness } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { asInference, cell, label, list, remark } from '../../cells.js';
import { OPEN_QUESTION_CUES } from '../../cues.js';
import { definePart, type Compiled, type Material } from '../../material.js';
import { defineMission, sideBySide } from '../../mission.js';
import { compiled, harms, JUDGED, unless, WHAT_WAS_FOUND } from '../../sections.js';
import { table } from '../../worker.js';
import { causalAnalyzer } from '../../workers/causal-analyzer.js';
import { dataExtractor } from '../../workers/data-extractor.js';
import { gapDetector } from '../../workers/gap-detector.js';

const issues = definePart({
  id: 'issues',
  instructions: `an issue tree: three to five issues that do not overlap and that together settle the problem. Every "issue" and "need" is an inference, worded as what must be settled or known ("Whether…", "How often…"), and cites the sentences that raise it.
  - needs: two to four for each issue, each small enough for one fact or one piece of work to meet.
  - met_by: the one claim that best meets the need; null if the evidence has nothing. It is a "finding" only if it answers the need directly, and an "inference" if it is from another population, setting or outcome. Code audits each need by this.`,
  reply: z.array(
    z.object({
      issue: StatedClaim,
      needs: z.array(z.object({ need: StatedClaim, met_by: StatedClaim.nullable() })),
    }),
  ),
});

const AUDIT: Record<Readiness, string> = {
  VERIFIED_HAVE: 'In hand',
  NEED_Verification: 'To verify',
  MISSING: 'Missing',
};

function audit(met_by: StatedClaim | null, material: Material): Readiness {
  const claim = met_by && material.standing(met_by);
  if (!met_by || !claim) return 'MISSING';
  const isFirm = material
    .sourcesOf(met_by)
    .some(
      ({ snapshot: { kind, facts } }) =>
        kind !== 'web' && !(kind === 'article' && facts.peer_reviewed === false),
    );
  return claim.kind !== 'inference' && isFirm ? 'VERIFIED_HAVE' : 'NEED_Verification';
}

function treeOf(material: Material) {
  return (material.written(issues) ?? [])
    .map(({ issue, needs }) => ({
      issue: asInference(issue),
      needs: needs
        .map(({ need, met_by }) => ({ need: asInference(need), met_by }))
        .filter(({ need }) => material.standing(need)),
    }))
    .filter(({ issue, needs }) => material.standing(issue) ?? needs.length > 0)
    .map(({ issue, needs }, index) => ({
      ...{ issue, number: String(index + 1) },
      needs: needs.map((one, place) => ({
        ...one,
        number: `${index + 1}.${place + 1}`,
        state: audit(one.met_by, material),
      })),
    }));
}

const needsIn = (material: Material) => treeOf(material).flatMap(({ needs }) => needs);

function summary(material: Material): Compiled {
  const [tree, needs] = [treeOf(material), needsIn(material)];
  if (tree.length === 0) return { blocks: [] };
  const those = (state: Readiness) => needs.filter((one) => one.state === state);
  const text = `The problem breaks into ${counted(tree.length, 'issue')} with ${counted(needs.length, 'need')}: ${those('VERIFIED_HAVE').length} in hand, ${those('NEED_Verification').length} to verify and ${those('MISSING').length} missing.`;
  const next = those('MISSING').length > 0 ? those('MISSING') : those('NEED_Verification');
  return {
    blocks: [
      remark(text),
      ...list(
        next.slice(0, 4).map(({ need }) => need),
        material,
        'Start with these',
      ),
    ],
  };
}

function issueTree(material: Material): Compiled {
  const branches = treeOf(material).map(({ number, issue, needs }): Branch => ({
    cells: [label(number), cell([issue], material, label('(its wording was withheld)'))],
    branches: needs.map((one) => ({
      cells: [label(one.number), cell([one.need], material), label(AUDIT[one.state])],
      branches: [],
    })),
  }));
  return { blocks: branches.length > 0 ? [{ type: 'tree', branches }] : [] };
}

function auditTable(material: Material): Compiled {
  const rows = needsIn(material).map(({ number, state, met_by }) => [
    label(number),
    label(AUDIT[state]),
    cell([met_by], material),
  ]);
  const note =
    'Code audits each need. It is in hand if a checked finding meets it; to verify if only an inference, a web page or a preprint does; and missing if nothing that was found does.';
  return {
    blocks: table(['Need', 'Audit', 'What there is'], rows),
    note: rows.length > 0 ? note : undefined,
  };
}

export const problemDecomposition = defineMission({
  id: 'problem_decomposition',
  family: 'solve',
  name: 'Issue tree',
  purpose:
    'A large problem broken into issues, and those into needs, each audited as in hand, to verify or missing.',
  example: 'What would we need to know to extend metformin to people with moderate kidney disease?',
  specialist: 'clinical_evidence',
  searchStrategy:
    'Go wide rather than deep: one search for each part of the problem, so that what is missing can be told from what was not looked for.',
  angles: ['barriers', 'systematic review'],
  tools: ['rag_search', 'pubmed_search', 'clinical_trial_search', 'fda_database'],
  workers: sideBySide(dataExtractor, gapDetector, causalAnalyzer),
  parts: [issues],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    compiled('tree', 'Issue tree', issueTree, JUDGED),
    compiled('audit', 'Audit of the needs', auditTable),
    {
      id: 'unknown',
      heading: 'What the sources call unknown',
      extract: { kind: 'cues', cues: OPEN_QUESTION_CUES },
    },
    WHAT_WAS_FOUND,
    harms('three'),
  ],
  check: (finished) => [
    ...unless(finished, ['tree'], 'No issue passed its checks.'),
    ...treeOf(finished).flatMap(({ number, needs }) =>
      needs.length === 0 ? `Issue ${number} is not broken down into needs.` : [],
    ),
  ],
});

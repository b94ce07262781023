import { StatedClaim, type Branch, type Cell } from '@warrant/contracts';
import { counted } from '@warrant/evidence';
import { z } from 'zod';
import { cell, label, list, remark, sourcesOf, standing } from '../cells.js';
import { CAUSE_CUES } from '../cues.js';
import { definePart, type Compiled, type Material } from '../material.js';
import { defineMission, sideBySide } from '../mission.js';
import { byWorker, compiled, harms, JUDGED, unless, written } from '../sections.js';
import { Claims, inOrderOf, ratingCell, table, type Entry } from '../worker.js';
import { causalAnalyzer } from '../workers/causal-analyzer.js';
import { hypothesisGenerator } from '../workers/hypothesis-generator.js';
import { objectionExplorer } from '../workers/objection-explorer.js';
import { timelineBuilder } from '../workers/timeline-builder.js';

const Role = z.enum(['main', 'contributing', 'minor']);

const Cause = z.object({
  cause: StatedClaim,
  support: Claims,
  against: Claims,
  role: Role,
  test: StatedClaim.nullable(),
});

const causes = definePart({
  id: 'causes',
  instructions: `a cause tree: two to five distinct explanations of the problem, whether rivals or acting together, those that the evidence rules out among them. Code judges each branch by its evidence.
  - cause: one short claim, worded as a possibility ("…may…") unless a source establishes it.
  - support: up to two findings that speak for it. against: up to two that speak against it. Look as hard for the one as for the other, and leave either empty rather than stretch.
  - role: how much of the problem it would account for, on this evidence.
  - test: an inference naming the check that would confirm or rule it out; null if it is settled.
  - deeper: up to three causes of that cause, where the evidence goes so far.`,
  reply: z.array(z.object({ ...Cause.shape, deeper: z.array(Cause) })),
});

const VERDICTS = ['Supported', 'Contested', 'Untested', 'Evidence against'] as const;

interface Node {
  number: string;
  cause: Entry;
  support: Entry[];
  against: Entry[];
  test: Entry | null;
  verdict: (typeof VERDICTS)[number];
  role: z.infer<typeof Role>;
  /** How many sources speak for it, and how many against. */
  sources: [number, number];
  deeper: Node[];
}

function verdictOn([support, against]: Node['sources']): Node['verdict'] {
  if (support === 0) return against === 0 ? 'Untested' : 'Evidence against';
  return support > against ? 'Supported' : 'Contested';
}

/** Only findings count as evidence. A cause that fell leaves its own causes in its place. */
function treeOf(
  material: Material,
  written: (z.infer<typeof Cause> & { deeper?: z.infer<typeof Cause>[] })[],
  prefix = '',
): Node[] {
  const findings = (claims: StatedClaim[]) =>
    standing(claims, material).filter(({ kind }) => kind !== 'inference');
  return written
    .flatMap((one) =>
      material.standing(one.cause)
        ? [one]
        : (one.deeper ?? []).filter(({ cause }) => material.standing(cause)),
    )
    .map((one) => {
      const [support, against] = [findings(one.support), findings(one.against)];
      const sources: Node['sources'] = [
        sourcesOf(support, material).length,
        sourcesOf(against, material).length,
      ];
      return { deeper: [], ...one, support, against, sources, verdict: verdictOn(sources) };
    })
    .sort((one, other) => other.sources[0] - one.sources[0])
    .sort(inOrderOf(VERDICTS, ({ verdict }) => verdict))
    .sort(inOrderOf(Role.options, ({ role }) => role))
    .sort((one, other) => Math.sign(other.sources[0]) - Math.sign(one.sources[0]))
    .map((one, index) => {
      const number = `${prefix}${index + 1}`;
      return { ...one, number, deeper: treeOf(material, one.deeper, `${number}.`) };
    });
}

const tree = (material: Material) => treeOf(material, material.written(causes) ?? []);
const flat = (nodes: Node[]): Node[] => nodes.flatMap((node) => [node, ...flat(node.deeper)]);
const verdictText = ({ verdict, sources: [support, against] }: Node) =>
  support + against === 0 ? verdict : `${verdict}: ${counted(support, 'source')} for, ${against} against`;

function summary(material: Material): Compiled {
  const top = tree(material);
  if (top.length === 0) return { blocks: [] };
  const counts = VERDICTS.flatMap((verdict) => {
    const count = top.filter((node) => node.verdict === verdict).length;
    return count > 0 ? `${verdict.toLowerCase()}: ${count}` : [];
  });
  const leading = top.filter(({ support }) => support.length > 0).slice(0, 2);
  const deepest = leading.flatMap(({ deeper }) =>
    deeper.filter(({ verdict }) => verdict === 'Supported').slice(0, 1),
  );
  return {
    blocks: [
      remark(
        `${counted(top.length, 'explanation was', 'explanations were')} weighed (${counts.join('; ')}).${leading.length === 0 ? ' None has evidence for it.' : ''}`,
      ),
      ...list(
        leading.map(({ cause }) => cause),
        material,
        'The leading explanations',
      ),
      ...list(
        deepest.map(({ cause }) => cause),
        material,
        'Beneath that',
      ),
    ],
  };
}

function causeTree(material: Material): Compiled {
  const branchOf = (node: Node): Branch => ({
    cells: [
      label(node.number),
      cell([node.cause], material),
      label(verdictText(node)),
      ratingCell(node.role, node.cause, material),
    ],
    branches: node.deeper.map(branchOf),
  });
  const branches = tree(material).map(branchOf);
  const note =
    'Code marks a branch as supported if more sources were cited for it than against, which does not prove a cause. Those with evidence come first, in the order of the part that a model rates them as playing.';
  return branches.length > 0 ? { blocks: [{ type: 'tree', branches }], note } : { blocks: [] };
}

function evidence(material: Material): Compiled {
  const rows = flat(tree(material)).map(({ number, support, against, test }): Cell[] => [
    label(number),
    ...[support, against].map((claims) => cell(claims, material)),
    cell([test], material, label('')),
  ]);
  return { blocks: table(['Branch', 'For', 'Against', 'What would settle it'], rows) };
}

export const rootCauseAnalysis = defineMission({
  id: 'root_cause_analysis',
  family: 'investigate',
  name: 'Root cause analysis',
  purpose: 'A cause tree for a problem, with the evidence for and against each branch.',
  example: 'Why do trials of compression stockings disagree about preventing thrombosis?',
  specialist: 'drug_safety',
  searchStrategy:
    'Search for the problem itself, then for each rival explanation, and for studies that would rule one out.',
  angles: ['mechanism', 'risk factors'],
  tools: ['rag_search', 'pubmed_search', 'fda_database'],
  workers: sideBySide(causalAnalyzer, hypothesisGenerator, objectionExplorer, timelineBuilder),
  parts: [causes],
  outline: [
    compiled('bottom_line', 'Bottom line', summary, { ...JUDGED, extract: { kind: 'lead' } }),
    written(
      'problem',
      'What happened',
      'One to three findings that state the problem itself, with its size. No causes.',
    ),
    compiled('tree', 'Cause tree', causeTree, JUDGED),
    compiled('evidence', 'For and against each branch', evidence),
    {
      id: 'stated_causes',
      heading: 'Causes that the sources name',
      extract: { kind: 'cues', cues: CAUSE_CUES },
      whenEmpty: 'No cause was drawn from the sources that were read.',
    },
    byWorker(timelineBuilder, { extract: { kind: 'timeline' } }),
    { ...harms('three'), whenEmpty: undefined },
  ],
  check: (finished) => [
    ...unless(finished, ['tree'], 'No cause passed its checks.'),
    ...(flat(tree(finished)).length === 1
      ? ['Only one explanation passed its checks, so it has been weighed against no rival.']
      : []),
  ],
});

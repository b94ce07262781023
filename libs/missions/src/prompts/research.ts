import type { Note, Recollection, Specialist } from '@warrant/contracts';
import { z } from 'zod';
import type { Findings } from '../material.js';
import type { Mission } from '../mission.js';
import { Claims, type Assignment, type Worker } from '../worker.js';
import { CLAIM_RULES } from './claim-rules.js';
import { inline, listed, oncePerMission, question, type Asked, type Prompt } from './prompt.js';

const SYSTEM = `You work on a research report for medical and regulatory analysts, who will check each statement against its source. You are given a question, then evidence, then your own task.

${CLAIM_RULES}

Leave a list empty rather than pad it. A source's header says when it is shown in part. If you are offered tools, call one only for something that your task needs and the evidence lacks; rag_search can fetch more of a document from the library. Where a reply has "confidence", rate how well the evidence let you do your task; it is "low" when the evidence gave you nothing to work on.`;

export interface Reading extends Asked {
  /** What the mission adds to the question. */
  context: string[];
  /** As packed for the model. */
  evidence: string;
  notes: (Note & { from: string })[];
  /** The sentences that notes cite and the evidence lacks. They come after it, which leaves it the same for everyone. */
  noted: string;
}

/** Workers and the writer open with the same two messages, so that a provider's prompt cache serves them all. */
const messages = (reading: Reading, task: string[]): Prompt<unknown>['messages'] => [
  { role: 'system', content: SYSTEM },
  {
    role: 'user',
    content: [...question(reading), ...reading.context, 'Evidence:', reading.evidence].join('\n\n'),
  },
  {
    role: 'user',
    content: [...(reading.noted ? ['More evidence:', reading.noted] : []), ...task].join('\n\n'),
  },
];

const noteLine = ({ claim }: Note) => `${claim.text} (${claim.kind}; ${claim.evidence.join(', ')})`;

const numbered = (items: string[]) =>
  items.map((text, index) => `[C${index + 1}] ${inline(text)}`).join('\n');

function notesOf({ notes }: Reading): string[] {
  const topics = new Map<string, string[]>();
  for (const note of notes) {
    const title = `Notes from the ${note.from.toLowerCase()}, on ${note.topic}`;
    topics.set(title, [...(topics.get(title) ?? []), noteLine(note)]);
  }
  return [...topics].flatMap(([title, lines]) => listed(title, lines));
}

export function workerPrompt(
  worker: Worker,
  reading: Reading,
  assignment?: Assignment,
): Prompt<z.infer<Worker['reply']>> {
  const { id, task = id, tier, reply, instructions } = worker;
  const material = assignment
    ? [...(assignment.context ?? []), numbered(assignment.items.map(({ text }) => text))]
    : worker.rulesOnNotes
      ? [numbered(reading.notes.map(noteLine))]
      : notesOf(reading);
  return {
    name: task,
    tier,
    schema: reply,
    instructions,
    messages: messages(reading, [...material.filter(Boolean), instructions]),
  };
}

/** The claims of each section that the writer fills. The mission's parts stand beside them, under their own ids. */
export type WriterReply = Record<string, z.infer<typeof Claims>>;

const writerSections = ({ outline }: Mission) =>
  outline.flatMap(({ id, heading, author }) => (author?.by === 'writer' ? { id, heading, ...author } : []));

export const hasWriter = (mission: Mission): boolean =>
  writerSections(mission).length + (mission.parts ?? []).length > 0;

/** The parts come first, so that the bottom line is written with them in view. */
const schemaFor = oncePerMission(
  (mission: Mission) =>
    z.object({
      ...Object.fromEntries((mission.parts ?? []).map(({ id, reply }) => [id, reply])),
      ...Object.fromEntries(writerSections(mission).map(({ id }) => [id, Claims])),
    }) as z.ZodType<WriterReply>,
);

interface Writing extends Reading {
  mission: Mission;
  specialist: Specialist;
  memory: Recollection;
  findings: Findings;
  revision?: { claims: string[]; feedback: string };
}

export function writerPrompt(writing: Writing): Prompt<WriterReply> {
  const { mission, specialist, memory, findings, revision } = writing;
  const { parts = [] } = mission;
  const own = writerSections(mission);
  const others = mission.outline
    .filter(({ author }) => author?.by === 'worker' || author?.by === 'quoting')
    .map(({ heading }) => `"${heading}"`);

  const instructions = [
    `${specialist.instructions}

Write the report. Mission: ${mission.name}. ${mission.purpose} Any notes above are your colleagues' reading of the same evidence: use what is sound, check it against the sentences, and cite those. Claims may be removed one by one, so none may lean on the one before ("This…", "However…"). Describe a study in full once; after that a short name for it will do, such as "the 2012 meta-analysis". Say each thing once; only the bottom line may restate another part. If nothing in the evidence is about the question, leave every section empty.`,
    [
      ...parts.map(({ id, instructions }) => `- ${id}: ${instructions}`),
      ...own.map(({ id, heading, instructions }) => `- ${id} ("${heading}"): ${instructions}`),
    ].join('\n'),
    ...(others.length > 0
      ? [`Others fill these sections, so leave their matter to them: ${others.join(', ')}.`]
      : []),
  ].join('\n\n');
  const task = [
    ...notesOf(writing),
    ...remembered(memory),
    ...parts.flatMap((part) => part.context?.(findings) ?? []),
    instructions,
    ...(revision
      ? [
          ...listed('The last draft was sent back, which said', revision.claims),
          `Write it again, within the rules for claims, and mend this: ${inline(revision.feedback)}`,
        ]
      : []),
  ];
  return {
    name: `${mission.id}_report`,
    tier: 'deep',
    schema: schemaFor(mission),
    instructions,
    messages: messages(writing, task),
  };
}

function remembered({ working, semantic, episodic }: Recollection): string[] {
  return [
    ...listed('How the research went (for your judgement, not for the report)', [
      // An idle lane says nothing of the evidence.
      ...working.observations.filter((line) => !line.endsWith('skipped (no_evidence)')).toSorted(),
      ...episodic.map(
        ({ confidence }, index) => `process confidence at checkpoint ${index + 1}: ${confidence}`,
      ),
      ...semantic.constraints,
    ]),
    ...listed(
      'Sources whose titles hold several words of the question, not all of which may be shown',
      wordsByTitle(semantic.relations),
    ),
    ...listed(
      'Leads from earlier reports. They are not evidence: use one only if the evidence above states it',
      semantic.earlier_findings.map(({ text }) => text),
    ),
  ];
}

/** One line a source. Pair by pair, a title with six of the words would take fifteen. */
function wordsByTitle(relations: Recollection['semantic']['relations']): string[] {
  const words = new Map<string, Set<string>>();
  for (const { concepts, source_ids } of relations)
    for (const id of source_ids) words.set(id, new Set([...(words.get(id) ?? []), ...concepts]));
  return [...words]
    .sort(([, one], [, other]) => other.size - one.size)
    .map(([id, held]) => `${id}: ${[...held].join(', ')}`);
}

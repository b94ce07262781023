import type { Note, Recollection, Specialist } from '@warrant/contracts';
import { z } from 'zod';
import type { Mission } from '../mission.js';
import { Claims, type Worker } from '../worker.js';
import { CLAIM_RULES } from './claim-rules.js';
import { inline, listed, oncePerMission, question, type Asked, type Prompt } from './prompt.js';

const SYSTEM = `You work on a research report for medical and regulatory analysts, who will check each statement against its source. You are given a question, then evidence, then your own task.

${CLAIM_RULES}

Leave a list empty rather than pad it. Long sources are shown in part. If you are offered tools, call one only for something that your task needs and the evidence lacks; rag_search can fetch more of a document from the library. Where a reply has "confidence", rate how well the evidence let you do your task; it is "low" when you found nothing.`;

export interface Reading extends Asked {
  /** As packed for the model. */
  evidence: string;
  notes: (Note & { from: string })[];
}

/** Workers and the writer open with the same two messages, so that a provider's prompt cache serves them all. */
const messages = (reading: Reading, task: string[]): Prompt<unknown>['messages'] => [
  { role: 'system', content: SYSTEM },
  { role: 'user', content: [...question(reading), 'Evidence:', reading.evidence].join('\n\n') },
  { role: 'user', content: task.join('\n\n') },
];

const noteLine = ({ claim }: Note) => `${claim.text} (${claim.kind}; ${claim.evidence.join(', ')})`;

const numberedNotes = ({ notes }: Reading) => [
  notes.map((note, index) => `[C${index + 1}] ${inline(noteLine(note))}`).join('\n'),
];

function notesOf({ notes }: Reading): string[] {
  const topics = new Map<string, string[]>();
  for (const note of notes) {
    const title = `Notes from the ${note.from.toLowerCase()}, on ${note.topic}`;
    topics.set(title, [...(topics.get(title) ?? []), noteLine(note)]);
  }
  return [...topics].flatMap(([title, lines]) => listed(title, lines));
}

export function workerPrompt(worker: Worker, reading: Reading): Prompt<z.infer<Worker['reply']>> {
  const { id, tier, reply, instructions } = worker;
  const notes = worker.rulesOnNotes ? numberedNotes(reading) : notesOf(reading);
  return {
    name: id,
    tier,
    schema: reply,
    instructions,
    messages: messages(reading, [...notes, instructions]),
  };
}

export type WriterReply = Record<string, z.infer<typeof Claims>>;

const writerSections = ({ outline }: Mission) =>
  outline.flatMap(({ id, heading, author }) => (author.by === 'writer' ? { id, heading, ...author } : []));

const schemaFor = oncePerMission((mission: Mission): z.ZodType<WriterReply> =>
  z.object(Object.fromEntries(writerSections(mission).map(({ id }) => [id, Claims]))),
);

interface Writing extends Reading {
  mission: Mission;
  specialist: Specialist;
  memory: Recollection;
  revision?: { claims: string[]; feedback: string };
}

export function writerPrompt(writing: Writing): Prompt<WriterReply> {
  const { mission, specialist, memory, revision } = writing;
  const own = writerSections(mission);
  const others = mission.outline
    .filter(({ author }) => author.by !== 'writer')
    .map(({ heading }) => `"${heading}"`);

  const instructions = [
    `${specialist.instructions}

Write the report. The notes above are your colleagues' reading of the same evidence: use what is sound, check it against the sentences, and cite those. Claims may be removed one by one, so none may lean on the one before ("This…", "However…"). Say each thing once; only the first section may restate another. If nothing in the evidence is about the question, leave every section empty.`,
    own.map(({ id, heading, instructions }) => `- ${id} ("${heading}"): ${instructions}`).join('\n'),
    ...(others.length > 0
      ? [`Others fill these sections, so leave their matter to them: ${others.join(', ')}.`]
      : []),
  ].join('\n\n');
  const task = [
    ...notesOf(writing),
    ...remembered(memory),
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
      ...working.observations.toSorted(),
      ...episodic.map(
        ({ confidence }, index) => `process confidence at checkpoint ${index + 1}: ${confidence}`,
      ),
      ...semantic.constraints,
    ]),
    ...listed(
      'Sources whose titles join two concepts of the question',
      semantic.relations.map(
        ({ concepts, source_ids }) => `${concepts.join(' and ')}: ${source_ids.join(', ')}`,
      ),
    ),
    ...listed(
      'Leads from earlier reports. They are not evidence: use one only if the evidence above states it',
      semantic.earlier_findings.map(({ text }) => text),
    ),
  ];
}

import { Injectable } from '@nestjs/common';
import {
  Problem,
  type Brief,
  type Recollection,
  type SemanticContext,
  type SessionAddress,
  type SourceSnapshot,
  type WorkerRecord,
} from '@warrant/contracts';
import { subjectWords, terms } from '@warrant/evidence';
import { Blobs, Database, readEvents, Volatile } from '@warrant/store';
import { EarlierFindings } from './earlier-findings.js';
import { constraintsOf, emptyNotebook, note, type Notebook } from './notebook.js';

/** As in "type 2 diabetes": no concept by itself. */
const QUALIFIER = /^(?:[\d.]+|\p{L}|type|stage|grade|class|raises?|lowers?)$/iu;
const MOST_CONCEPTS = 12;
const MOST_HYPOTHESES = 20;

/** A session's three memories. The log is the truth, and Redis only saves reading it again. */
@Injectable()
export class Recall {
  constructor(
    private readonly database: Database,
    private readonly blobs: Blobs,
    private readonly volatile: Volatile,
    private readonly earlier: EarlierFindings,
  ) {}

  async recall({ tenant_id, session_id }: SessionAddress): Promise<Recollection> {
    const notebook = await this.notebook(tenant_id, session_id);
    if (!notebook.brief) throw new Problem('not_found', 'There is no such session.');
    const brief = await this.blobs.get<Brief>(tenant_id, notebook.brief);
    const [outputs, snapshots, earlier_findings] = await Promise.all([
      this.blobs.find<WorkerRecord>(tenant_id, notebook.workerOutputs),
      this.blobs.find<SourceSnapshot>(tenant_id, Object.values(notebook.sources)),
      this.earlier.find(tenant_id, session_id, brief),
    ]);

    const inferences = [...outputs.values()].flatMap(({ notes }) =>
      notes.filter(({ claim }) => claim.kind === 'inference'),
    );
    const sources = Object.entries(notebook.sources).flatMap(([source_id, hash]) => {
      const title = snapshots.get(hash)?.title;
      return title === undefined ? [] : { source_id, title: title.slice(0, 300) };
    });
    const concepts = subjectWords(brief.goal)
      .filter((word) => !QUALIFIER.test(word))
      .slice(0, MOST_CONCEPTS);
    return {
      working: {
        goal: brief.goal,
        hypotheses: inferences.slice(-MOST_HYPOTHESES).map(({ claim }) => claim.text),
        pending_actions: Object.values(notebook.pending),
        observations: notebook.observations,
      },
      semantic: {
        concepts,
        relations: relate(concepts, sources),
        constraints: constraintsOf(brief),
        sources,
        earlier_findings,
      },
      episodic: notebook.checkpoints,
    };
  }

  private async notebook(tenant_id: string, session_id: string): Promise<Notebook> {
    const key = `working:${tenant_id}:${session_id}`;
    const kept = await this.volatile.get(key);
    const notebook = kept ? (JSON.parse(kept) as Notebook) : emptyNotebook();
    const events = await readEvents(this.database.reader(tenant_id), session_id, { after: notebook.seq });
    for (const event of events) note(notebook, event);
    if (events.length > 0) await this.volatile.set(key, JSON.stringify(notebook));
    return notebook;
  }
}

function relate(concepts: string[], sources: SemanticContext['sources']): SemanticContext['relations'] {
  const titles = sources.map(({ source_id, title }) => ({ source_id, words: new Set(terms(title)) }));
  const namedBy = concepts.map((concept) => {
    const stems = terms(concept);
    return titles.filter(({ words }) => stems.length > 0 && stems.every((stem) => words.has(stem)));
  });
  return concepts.flatMap((one, first) =>
    concepts.slice(first + 1).flatMap((other, offset) => {
      const both = namedBy[first]?.filter((title) => namedBy[first + 1 + offset]?.includes(title)) ?? [];
      return both.length > 0
        ? { concepts: [one, other], source_ids: both.map(({ source_id }) => source_id) }
        : [];
    }),
  );
}

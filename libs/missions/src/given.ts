import type {
  AttachedDocument,
  Baseline,
  Brief,
  DataTable,
  KnownWork,
  LibraryScope,
  SourceSnapshot,
} from '@warrant/contracts';
import { documentsOf, valueOf, type Input } from './inputs.js';

/** A document that an input names. Only what the input `reads` is filled in. */
export interface Attachment extends AttachedDocument {
  /** One for each record. */
  snapshots: SourceSnapshot[];
  tables: DataTable[];
  file: Uint8Array;
}

/** What a released report knew, and the reports before it. */
export interface Earlier extends Pick<Baseline, 'session_id' | 'as_of'> {
  works: KnownWork[];
}

/** What the person gave a mission to work on. */
export interface Given {
  goal: string;
  input<Value>(input: Input<Value>): Value | undefined;
  /** The documents that an input names, in its order. */
  documents(input: Input): Attachment[];
  /** The session that the mission's `session` input names. */
  earlier?: Earlier;
}

/** One tenant's stored content. */
export interface Shelf {
  text(document_id: string): Promise<SourceSnapshot[]>;
  tables(document_id: string): Promise<DataTable[]>;
  file(document_id: string): Promise<Uint8Array>;
  known(baseline: Baseline): Promise<KnownWork[]>;
}

export async function readGiven(inputs: Input[], brief: Brief, shelf: Shelf): Promise<Given> {
  const documents = new Map<Input, Attachment[]>();
  for (const input of inputs) {
    const named = documentsOf(input, brief).flatMap(
      (id) => brief.attached?.find(({ document_id }) => document_id === id) ?? [],
    );
    const { reads } = input;
    const read = named.map(async (document) => ({
      ...document,
      snapshots: reads === 'text' ? await shelf.text(document.document_id) : [],
      tables: reads === 'tables' ? await shelf.tables(document.document_id) : [],
      file: reads === 'file' ? await shelf.file(document.document_id) : new Uint8Array(),
    }));
    documents.set(input, await Promise.all(read));
  }
  const { baseline } = brief;
  return {
    goal: brief.goal,
    input: (input) => valueOf(input, brief),
    documents: (input) => documents.get(input) ?? [],
    earlier: baseline && { ...baseline, works: await shelf.known(baseline) },
  };
}

/** Where a session's library searches look. With only documents under review attached, that is all the others. */
export function scopeOf(inputs: Input[], brief: Brief): LibraryScope {
  const ids = inputs.flatMap((input) => (input.underReview ? documentsOf(input, brief) : []));
  const others = brief.document_ids?.filter((id) => !ids.includes(id.toLowerCase()));
  return {
    document_ids: others?.length ? others : undefined,
    example_library: brief.example_library,
    set_aside: brief.attached?.filter(({ document_id }) => ids.includes(document_id)),
  };
}

/** Where a piece of text stands in its file. Everything counts from 1. */
export interface Place {
  page?: number;
  /** The number printed on that page, where the file states one that differs. */
  printed_page?: string;
  slide?: number;
  sheet?: string;
  table?: number;
  row?: number;
}

/** Footnotes and references stay in a source's text, but are never searched, shown to a model or cited. */
export type TextRole =
  'heading' | 'paragraph' | 'list_item' | 'table_header' | 'table_row' | 'footnote' | 'reference';

/** The unit that a reader finds before any sentence is split. A table's cells are joined by " | ". */
export interface TextBlock {
  role: TextRole;
  text: string;
  /** The depth of a heading or list item, from 1. */
  level?: number;
  place?: Place;
  /** Where in `text` the block runs on to another page. */
  page_breaks?: { offset: number; place: Place }[];
}

export type SourceKind =
  'article' | 'label' | 'trial' | 'regulatory' | 'patent' | 'web' | 'table' | 'computation' | 'document';

/** What a reader needs in order to weigh a source. An absent field is unknown. */
export interface SourceFacts {
  /** Each as "Family Initials", or a group's name. */
  authors?: string[];
  /** YYYY, YYYY-MM or YYYY-MM-DD. */
  published?: string;
  venue?: string;
  volume?: string;
  issue?: string;
  pages?: string;
  design?: string;
  species?: string;
  sample_size?: number;
  abstract_only?: boolean;
  peer_reviewed?: boolean;
  maker?: string;
  version?: string;
  file_name?: string;
  /** What must be said wherever the source is: a correction, "counts are not rates", "fictional". */
  caveats?: string[];
}

export interface SourceIdentity {
  kind: SourceKind;
  title: string;
  url: string | null;
  /** By scheme: `pmid`, `doi`, `pmcid`, `nct`, `external_id`, … */
  identifiers: Record<string, string>;
  /** `null` when nobody has checked: unknown is not "not retracted". */
  retracted: boolean | null;
  facts: SourceFacts;
}

/** A source as a file reader or a tool hands it over. */
export interface SourceDraft extends SourceIdentity {
  blocks: TextBlock[];
}

export type Span = [start: number, end: number];

export interface SnapshotBlock {
  role: TextRole;
  level?: number;
  place?: Place;
  /** As in TextBlock, with offsets into the snapshot's text. */
  page_breaks?: { offset: number; place: Place }[];
  sentences: Span[];
}

/** A source as it was when retrieved. Sentences are numbered from 1, straight through its blocks. */
export interface SourceSnapshot extends SourceIdentity {
  text: string;
  blocks: SnapshotBlock[];
}

/** A snapshot under the id that a session gave it. `S3.2` is the second sentence of `S3`. */
export interface SessionSource {
  source_id: string;
  tool: string;
  snapshot: SourceSnapshot;
  /** The stretches of a long text that searches matched, best first. Empty when the whole was the match. */
  matches: Span[];
}

/** A table from a file, kept cell by cell so that it can be computed on. */
export interface DataTable {
  name: string;
  columns: string[];
  rows: string[][];
}

import { freshKey, readBibliography, type Work } from './bibliography.js';
import { checked, type Keys, type Outcome } from './build-check.js';
import { keysIn, type Chapter, type Place } from './chapter.js';
import { citedSentence, styleOf } from './citing.js';
import { diffOf } from './diff.js';
import { spelledFor, unspelledIn } from './latex/escape.js';
import { keysFor, type Manuscript } from './manuscript.js';
import { lineEnding, withLines, type TextFile } from './text-file.js';

/** A paper to be worked in. All its text is plain, but for its entry. */
export interface Paper extends Work {
  /** Used if the bibliography lacks the paper, and made unique. */
  suggestedKey: string;
  entry(key: string): string;
  /** What the appendix says of it. With nothing to say, it is left out of the appendix. */
  summary: string[];
  sentences: { text: string; place: Place }[];
}

/** Where a paper is found in the files as they are handed back. */
export interface Standing {
  key: string;
  /** The author's bibliography had it already. */
  wasListed: boolean;
  inBibliography: boolean;
  inAppendix: boolean;
  /** Paths. */
  citedIn: string[];
}

export interface Revision<Given extends Paper> {
  papers: (Given & Standing)[];
  chapters: Outcome[];
  bibliography: Outcome;
  appendix: Outcome;
  /** Absent when nothing changed. */
  diff?: TextFile;
}

type Keyed = Paper & Pick<Standing, 'key' | 'wasListed'>;

/** Edits copies, checks each, and rolls back any that fails. The papers are distinct works. */
export function revise<Given extends Paper>(manuscript: Manuscript, given: Given[]): Revision<Given> {
  const papers = withKeys(manuscript, given);
  const bibliography = extendBibliography(manuscript, papers);
  const known: Keys = {
    before: new Set(manuscript.bibliography.entries.map(({ key }) => key)),
    after: new Set(bibliography.keys),
  };
  const chapters = manuscript.chapters.map((chapter) => editChapter(chapter, manuscript, papers, known));
  const appendix = extendAppendix(manuscript, papers, known);

  const originals = [...manuscript.chapters, manuscript.bibliography, manuscript.appendix].map(
    ({ file }) => file,
  );
  const changes = [...chapters, bibliography, appendix].flatMap(({ status, file }, index) =>
    status === 'edited'
      ? { before: manuscript.given.includes(file.path) ? originals[index] : undefined, after: file }
      : [],
  );
  return {
    papers: papers.map((paper) => ({
      ...paper,
      inBibliography: known.after.has(paper.key),
      inAppendix: appendix.keys.includes(paper.key),
      citedIn: chapters.filter(({ keys }) => keys.includes(paper.key)).map(({ file }) => file.path),
    })),
    chapters,
    bibliography,
    appendix,
    diff: changes.length > 0 ? diffOf(changes) : undefined,
  };
}

/** A new key is none that the manuscript cites: a citation that is unresolved must not come to mean another paper. */
function withKeys<Given extends Paper>(manuscript: Manuscript, papers: Given[]): (Given & Keyed)[] {
  const { bibliography, chapters, appendix } = manuscript;
  // BibTeX has no comments, so it reads an entry that a % seems to hide.
  const listed = Array.from(
    bibliography.file.text.matchAll(/[{(]\s{0,9}([\w-]{1,100})\s{0,9},/g),
    ([, key = '']) => key,
  );
  const taken = new Set(
    [...listed, ...[...chapters, appendix].flatMap(keysIn)].map((key) => key.toLowerCase()),
  );
  return papers.map((paper) => {
    const [key] = keysFor(manuscript, paper);
    return { ...paper, key: key ?? freshKey(paper.suggestedKey, taken), wasListed: key !== undefined };
  });
}

function extendBibliography(
  { bibliography: { file, entries, fault } }: Manuscript,
  papers: Keyed[],
): Outcome {
  const fresh = papers.filter(({ wasListed }) => !wasListed);
  const before = { faults: fault ? [fault] : [], unresolved: [] };
  const untouched = { file, before, keys: entries.map(({ key }) => key) };
  if (fresh.length === 0) return { ...untouched, status: 'unchanged', faults: [] };
  const edited = withLines(file, spelledFor(fresh.map((paper) => paper.entry(paper.key)).join('\n'), file));
  const reread = readBibliography(edited);
  const found = fault ?? reread.fault;
  if (found) return { ...untouched, status: 'rolled_back', faults: [found] };
  const keys = reread.entries.map(({ key }) => key);
  return { file: edited, status: 'edited', faults: [], unspelled: unspelledIn(edited, file), before, keys };
}

function editChapter(chapter: Chapter, { chapters }: Manuscript, papers: Keyed[], known: Keys): Outcome {
  const { file } = chapter;
  const style = styleOf(chapter, chapters);
  const additions = papers
    .flatMap(({ key, sentences }) => sentences.map((sentence) => ({ key, ...sentence })))
    .filter(({ place }) => place.path === file.path)
    .sort((one, other) => one.place.offset - other.place.offset);
  const pieces = additions.map(({ key, text, place: { offset, wrapped } }, index) => {
    // On a line of its own, a sentence leaves the author's lines out of the diff.
    const gap = wrapped && /^[\r\n]?$/.test(file.text.charAt(offset)) ? lineEnding(file) : ' ';
    return (
      file.text.slice(additions[index - 1]?.place.offset ?? 0, offset) +
      gap +
      citedSentence(text, key, chapter, style)
    );
  });
  const text = pieces.join('') + file.text.slice(additions.at(-1)?.place.offset ?? 0);
  return checked(
    chapter,
    { ...file, text },
    additions.map(({ key }) => key),
    known,
  );
}

function extendAppendix({ appendix, chapters }: Manuscript, papers: Keyed[], known: Keys): Outcome {
  const { file, syntax, end, passages } = appendix;
  const style = styleOf(appendix, chapters);
  const cited = new Set(keysIn(appendix));
  const fresh = papers.filter(({ key, summary }) => summary.length > 0 && !cited.has(key));
  const heading = (text: string, top: boolean) => syntax.heading(syntax.escape(text, file), top);
  const parts = fresh.flatMap(({ title, summary, key }) => [
    heading(title.replace(/\.$/, ''), false),
    summary.map((text) => citedSentence(text, key, appendix, style)).join('\n'),
  ]);
  const opening = passages.length === 0 ? [heading('New literature', true)] : [];
  const edited = withLines(file, `${[...opening, ...parts].join('\n\n')}\n`, end);
  return checked(
    appendix,
    edited,
    fresh.flatMap(({ key, summary }) => summary.map(() => key)),
    known,
  );
}

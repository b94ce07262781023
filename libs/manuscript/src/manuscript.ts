import { Problem } from '@warrant/contracts';
import { isSameWork, readBibliography, type Bibliography, type Work } from './bibliography.js';
import { keysIn, placesIn, readChapter, type Chapter, type Place } from './chapter.js';
import { openFile, type Upload } from './text-file.js';

export interface Manuscript {
  chapters: [Chapter, ...Chapter[]];
  bibliography: Bibliography;
  appendix: Chapter;
  /** In reading order, through all the chapters. */
  places: Place[];
  /** The paths of the files that the author gave. The others are made here, and start empty. */
  given: string[];
}

/** Throws a Problem for a file that cannot be edited. One that only fails to parse is opened, with its faults. */
export function openManuscript(uploads: {
  chapters: Upload[];
  bibliography?: Upload;
  appendix?: Upload;
}): Manuscript {
  const [first, ...others] = uploads.chapters.map(openFile).map(readChapter);
  if (!first) throw new Problem('invalid_input', 'A manuscript needs a chapter.');
  const chapters: Manuscript['chapters'] = [first, ...others];
  const [bibliography, appendix] = [uploads.bibliography, uploads.appendix].map(
    (upload) => upload && openFile(upload),
  );
  const given = [...chapters.map(({ file }) => file), bibliography, appendix].flatMap(
    (file) => file?.path ?? [],
  );
  const twice = given.find((path, index) => given.indexOf(path) < index);
  if (twice) throw new Problem('invalid_input', `Two of the manuscript's files are named ${twice}.`);

  let appendixPath = `appendix-new-literature${first.syntax.extension}`;
  while (given.includes(appendixPath)) appendixPath = `more-${appendixPath}`;
  return {
    chapters,
    // Not "references.bib", which the author may have and not have sent.
    bibliography: readBibliography(bibliography ?? { path: 'new-literature.bib', text: '' }),
    appendix: readChapter(appendix ?? { path: appendixPath, text: '' }),
    places: chapters.flatMap(placesIn),
    given,
  };
}

/** The keys under which the author's bibliography has this work. */
export const keysFor = ({ bibliography }: Manuscript, work: Work): string[] =>
  bibliography.entries.filter((entry) => isSameWork(entry, work)).map(({ key }) => key);

/** The key by which a chapter cites this work already, if one does. */
export const citedAs = (manuscript: Manuscript, work: Work): string | undefined =>
  keysFor(manuscript, work).find((key) =>
    manuscript.chapters.some((chapter) => keysIn(chapter).includes(key)),
  );

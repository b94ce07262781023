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
  /** The paths of the files that the author gave. An appendix that is not among them starts empty. */
  given: string[];
}

function checkSize(what: string, megabytes: number, uploads: (Upload | undefined)[]): void {
  if (uploads.reduce((sum, upload) => sum + (upload?.bytes.length ?? 0), 0) > megabytes * 2 ** 20)
    throw new Problem('too_large', `The limit for ${what} is ${megabytes} MB.`);
}

/** Throws a Problem for a file that cannot be edited. One that only fails to parse is opened, with its faults. */
export function openManuscript(uploads: {
  chapters: Upload[];
  bibliography: Upload;
  appendix?: Upload;
}): Manuscript {
  checkSize('the chapters and the appendix together', 2, [...uploads.chapters, uploads.appendix]);
  checkSize('the bibliography', 5, [uploads.bibliography]);
  const [first, ...others] = uploads.chapters.map(openFile).map(readChapter);
  if (!first) throw new Problem('invalid_input', 'A manuscript needs a chapter.');
  const chapters: Manuscript['chapters'] = [first, ...others];
  const bibliography = openFile(uploads.bibliography);
  const appendix = uploads.appendix && openFile(uploads.appendix);
  const given = [...chapters.map(({ file }) => file), bibliography, appendix].flatMap(
    (file) => file?.path ?? [],
  );
  const twice = given.find((path, index) => given.indexOf(path) < index);
  if (twice) throw new Problem('invalid_input', `Two of the manuscript's files are named ${twice}.`);

  let appendixPath = `appendix-new-literature${first.syntax.extension}`;
  while (given.includes(appendixPath)) appendixPath = `more-${appendixPath}`;
  return {
    chapters,
    bibliography: readBibliography(bibliography),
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

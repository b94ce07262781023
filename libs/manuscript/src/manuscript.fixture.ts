import { openManuscript, revise } from './index.js';

export const upload = (name, content) => ({ name, bytes: Buffer.from(content) });

export const BIB =
  '@article{old,\n  title = {Gout in the {E}lderly: an old cohort},\n  year = 2001,\n  doi = {10.1000/OLD\\_1},\n}\n';

export const open = (chapters, bib = BIB, appendix = undefined) =>
  openManuscript({
    chapters: Object.entries(chapters).map(([name, content]) => upload(name, content)),
    bibliography: upload('refs.bib', bib),
    appendix,
  });

/** A paper with one sentence at each of the places. */
export const paper = (places, text = 'Flares fell.', rest = {}) => ({
  title: 'Zorvatide for gout: a randomised trial',
  suggestedKey: 'new',
  entry: (key) => `@article{${key},\n  title = {Zorvatide for gout: a randomised trial},\n}\n`,
  summary: [text],
  sentences: places.map((place) => ({ text, place })),
  ...rest,
});

/** One chapter, with a sentence added at every place that it has. */
export function filled(name, content, text = undefined) {
  const manuscript = open({ [name]: content });
  return revise(manuscript, [paper(manuscript.places, text)]).chapters[0];
}

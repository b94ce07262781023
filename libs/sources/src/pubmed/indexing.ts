/** What NLM's publication types and MeSH headings say of a paper's weight as evidence. */

/** The first that applies is shown. A protocol is also typed as the trial it plans, so it comes first. */
const DESIGNS: [type: string, design: string][] = [
  ['Clinical Trial Protocol', 'trial protocol'],
  ['Network Meta-Analysis', 'network meta-analysis'],
  ['Meta-Analysis', 'meta-analysis'],
  ['Systematic Review', 'systematic review'],
  ['Practice Guideline', 'guideline'],
  ['Guideline', 'guideline'],
  ['Randomized Controlled Trial', 'randomised controlled trial'],
  ['Controlled Clinical Trial', 'controlled clinical trial'],
  ['Clinical Trial, Phase IV', 'phase 4 clinical trial'],
  ['Clinical Trial, Phase III', 'phase 3 clinical trial'],
  ['Clinical Trial, Phase II', 'phase 2 clinical trial'],
  ['Clinical Trial, Phase I', 'phase 1 clinical trial'],
  ['Clinical Trial', 'clinical trial'],
  ['Observational Study', 'observational study'],
  ['Case Reports', 'case report'],
  ['Scoping Review', 'scoping review'],
  ['Review', 'review'],
  ['Editorial', 'editorial'],
  ['Letter', 'letter'],
  ['Comment', 'comment'],
  ['News', 'news item'],
];

export const designOf = (types: string[]) => DESIGNS.find(([type]) => types.includes(type))?.[1];

/** PubMed does not record peer review. A journal article is taken to have had it, and a preprint not. */
export function isPeerReviewed(types: string[]): boolean | undefined {
  if (types.includes('Preprint')) return false;
  const isOpinion = ['Editorial', 'Letter', 'Comment', 'News'].some((type) => types.includes(type));
  return types.includes('Journal Article') && !isOpinion ? true : undefined;
}

const ANIMALS = [
  'Mice',
  'Rats',
  'Rabbits',
  'Dogs',
  'Cats',
  'Swine',
  'Cattle',
  'Sheep',
  'Guinea Pigs',
  'Zebrafish',
];

export function speciesOf(subjects: string[]): string | undefined {
  const named = ANIMALS.filter((animal) => subjects.includes(animal));
  const animals = named.length === 0 && subjects.includes('Animals') ? ['Animals'] : named;
  return (
    [...(subjects.includes('Humans') ? ['Humans'] : []), ...animals].join(', ').toLowerCase() || undefined
  );
}

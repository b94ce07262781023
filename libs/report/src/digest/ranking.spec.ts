import { onTopic } from '../index.js';
import { sessionSources } from '../sources.fixture.js';
import { article, label, memo, trial } from './library.fixture.js';

const titlesFor = (question, ...drafts) =>
  onTopic(question, sessionSources(...drafts)).map(({ snapshot }) => snapshot.title);

const finding = (title, result) =>
  article(title, `Little is known. We studied 80 adults. We found that ${result}.`);

describe('onTopic', () => {
  it.each([
    'Is zeltanib safe in shingles?',
    'Is Quorvex effective for pain after shingles?',
    'What are the effects of Quorvex in shingles?',
    'purple shingles dishwasher',
    'warfarin and diabetes',
    '???',
  ])('finds nothing about "%s"', (question) => {
    expect(titlesFor(question, label(), trial())).toEqual([]);
  });

  it('leaves out a source that gives the drug only as background or as a co-treatment', () => {
    const other = article(
      'Zeltanib for shingles',
      'Norlavir is the usual treatment. We studied 80 adults with shingles. We found that zeltanib eased pain.',
    );
    expect(titlesFor('norlavir for shingles', other, trial())).toEqual([trial().title]);
  });

  it('leaves out a retracted source', () => {
    expect(titlesFor('norlavir for shingles', trial({ retracted: true }))).toEqual([]);
  });

  it('tells vitamin D from vitamin E', () => {
    const [d, e] = ['D', 'E'].map((letter) =>
      finding(`Vitamin ${letter} and fractures`, `vitamin ${letter} cut type D fractures`),
    );
    expect(titlesFor('Does vitamin D prevent fractures?', e, d)).toEqual([d.title]);
  });

  it.each([
    ['Do statins harm the kidney?', 'Atorvastatin and renal function'],
    ['stockings for DVT', 'Stockings and deep vein thrombosis'],
    [
      'Hello! My director wants a slide by Friday. Could you tell me whether stockings really lower the chance of clots?',
      'Stockings and deep vein thrombosis',
    ],
  ])('matches "%s" to other wording', (question, title) => {
    const glossary = memo('Deep vein thrombosis (DVT) is a term.');
    expect(titlesFor(question, glossary, finding(title, 'the rate was unchanged'))).toEqual([title]);
  });

  it('puts the label first, and a trial before a study in animals', () => {
    const rats = finding('Norlavir for shingles in rats', 'norlavir eased shingles in rats');
    expect(titlesFor('norlavir for shingles', rats, trial(), label())).toEqual([
      label().title,
      trial().title,
      rats.title,
    ]);
  });

  it("keeps a study of the drug's harms that does not name its use", () => {
    const harms = finding('Liver toxicity of norlavir', 'enzymes rose');
    expect(titlesFor('Is norlavir safe for shingles?', label(), harms)).toContain(harms.title);
    expect(titlesFor('Is norlavir safe in pregnancy?', label(), harms)).not.toContain(harms.title);
  });

  it('keeps a narrative review, and a memo with one sentence on the topic', () => {
    const review = article(
      'Old remedies',
      'Remedies abound. Honey soothes cough. Honey shortens cough at night. Here we review the field.',
    );
    const notes = memo(
      'The office moves in May. Honey sold well for cough. Parking is closed. Lunch is at noon. Bring a pen.',
    );
    expect(titlesFor('honey for cough', review, notes).toSorted()).toEqual([review.title, notes.title]);
  });
});

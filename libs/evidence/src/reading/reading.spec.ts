import fc from 'fast-check';
import { cite, maskContacts, passagesOf, resolveEvidence, sentencesOf } from '../index.js';
import { bullet, header, heading, idOf, row, sentenceWith, source } from '../sources.fixture.js';

const split = (...blocks) => sentencesOf(source(blocks).snapshot).map(({ text }) => text);
const quotes = (from, words) => cite([idOf(from, words)], [from]).map(({ quote }) => quote);

describe('splitting', () => {
  it.each([
    [['Pain eased in 12% vs. 30% of adults.', 'Nobody left.']],
    [['Okoro et al. (2004) used salts, e.g. Epsom (Fig. 2).', 'It failed.']],
    [['This was shown by Okoro et al.', 'The rest is new.']],
    [['The gene was lost.', 'p53 rose.', 'eGFR fell.', 'β-catenin did not.']],
    [['They lacked vitamin D.', 'Bones of S. Typhi carriers broke in the U.S. Army.']],
    [['Weight changed by -1.4 kg\nover the year.', '40 adults left.']],
    [['Only 10. 4% agreed.']],
    [['Clots formed.[3]', 'Legs swelled.12', 'Dialysis helps. (5.1)', 'Avoid alcohol. (4)']],
    [['1. Rats ran.', '2. Mice hid (see Chap. Two).']],
  ])('finds %j', (sentences) => {
    expect(split(sentences.join(' '))).toEqual(sentences);
  });

  it('parts glued sentences, and those of scripts without spaces', () => {
    expect(split('Odds fell (P = .2).In men they rose.')).toEqual([
      'Odds fell (P = .2).',
      'In men they rose.',
    ]);
    expect(split('药物有效。没有副作用。')).toHaveLength(2);
  });

  it('keeps a heading or a row whole', () => {
    expect(split(heading('Part one. Harms'), row('Rash. Mild | 4%'))).toHaveLength(2);
  });

  it('turns the labels of a run-on abstract into headings, and leaves its text as it was', () => {
    const text = 'BACKGROUND AND AIMS Gout hurts. RESULTS A total of 9 improved.Conclusions:It works.';
    const { snapshot } = source([text]);
    const body = sentencesOf(snapshot).filter(({ role }) => role === 'paragraph');
    expect(snapshot.text).toBe(text);
    expect(body.map((sentence) => [...sentence.section, sentence.text])).toEqual([
      ['BACKGROUND AND AIMS', 'Gout hurts.'],
      ['RESULTS', 'A total of 9 improved.'],
      ['Conclusions', 'It works.'],
    ]);
  });

  it.each([
    [
      'Importance Gout hurts. Design, Setting, and Participants A trial. Results 9 improved. Conclusions and Relevance Among adults it works.',
      ['Importance', 'Design, Setting, and Participants', 'Results', 'Conclusions and Relevance'],
    ],
    ['PATIENT(S) Nine women. RESULT(S) All improved.', ['PATIENT(S)', 'RESULT(S)']],
    ['AIMS - To test it. RESULTS - It works.', ['AIMS -', 'RESULTS -']],
    ['Methods A trial. Patients 65 or older took part. Results All improved.', ['Methods', 'Results']],
    ['Background EEG was normal. Results were mixed. Methods of care differed.', []],
  ])('finds the labels in "%s"', (text, labels) => {
    const headings = sentencesOf(source([text]).snapshot).filter(({ role }) => role === 'heading');
    expect(headings.map((heading) => heading.text)).toEqual(labels);
  });

  it('cuts an endless sentence, but never inside a character', () => {
    const pieces = split(`a${'😀'.repeat(2_000)}`);
    expect(pieces.every((piece) => piece.length <= 1_200 && piece.isWellFormed())).toBe(true);
  });

  it('mends every string, and keeps page breaks in step', () => {
    const page_breaks = [{ offset: 7, place: { page: 2 } }];
    const broken = source(
      [{ role: 'paragraph', text: 'On\0\0ce more\ud800', place: { page: 1 }, page_breaks }],
      {
        title: 'A\0B',
        facts: { authors: ['C\udc00'] },
      },
    );
    expect(broken.snapshot).toMatchObject({ title: 'AB', facts: { authors: ['C\ufffd'] } });
    expect(quotes(broken, 'Once')).toEqual(['Once', 'more\ufffd']);
  });

  it('loses no text and quotes exactly, whatever it is given', () => {
    const piece = fc.oneof(
      fc.constantFrom('. ', 'RESULTS ', 'Foo', ' vs. ', '(', ')', '\n', '\0', '\ud800', 'a@b.org', '1', ':'),
      fc.string({ unit: 'binary', maxLength: 3 }),
    );
    const block = fc.record({
      role: fc.constantFrom('paragraph', 'heading', 'list_item', 'table_header', 'table_row', 'footnote'),
      text: fc.array(piece, { maxLength: 30, size: 'max' }).map((pieces) => pieces.join('')),
      page_breaks: fc.array(fc.record({ offset: fc.nat(40), place: fc.record({ page: fc.nat() }) }), {
        maxLength: 2,
      }),
    });
    const property = fc.property(fc.array(block), (blocks) => {
      const made = source(blocks);
      const shown = maskContacts(made.snapshot.text);
      const sentences = sentencesOf(made.snapshot);
      expect(
        sentences
          .map(({ text }) => text)
          .join('')
          .replace(/\s/g, ''),
      ).toBe(shown.replace(/\s/g, ''));
      const citations = cite(
        sentences.map(({ number }) => `S1.${number}`),
        [made],
      );
      expect(citations.map(({ start, end }) => shown.slice(start, end))).toEqual(
        citations.map(({ quote }) => quote),
      );
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('facts', () => {
  it.each([
    [
      'Zorvex for gout: a randomised, double-blind trial',
      'We enrolled 1,204 adults.',
      { design: 'randomised trial', species: 'humans', sample_size: 1204 },
    ],
    [
      'Zorvex: a meta-analysis of randomised trials',
      'We included 900 patients.',
      { design: 'meta-analysis' },
    ],
    [
      'Zorvex today',
      'This review covers a randomised trial in which patients were randomised.',
      { design: 'review' },
    ],
    ['Zorvex today', 'A randomised trial is needed.', {}],
    [
      'Zorvex and falls',
      'DESIGN Prospective cohort study. Of these, 40 men were included.',
      { design: 'cohort study', species: 'humans' },
    ],
    ['Zorvex slows gout in rats', 'Paws shrank.', { species: 'rats' }],
  ])('reads "%s: %s"', (title, text, facts) => {
    expect(source([text], { title }).snapshot.facts).toEqual(facts);
  });

  it('keeps what it was told', () => {
    const facts = { design: 'editorial' };
    expect(source(['This review is short.'], { facts }).snapshot.facts).toEqual(facts);
  });
});

describe('citing', () => {
  const label = source([
    heading('Limits'),
    heading('Kidneys', 2),
    'Zorvex is barred in:',
    bullet('Renal failure'),
    bullet('on dialysis', 2),
    bullet('Gout'),
    heading('Harms'),
    'Table 1: Events by week 12',
    header('Event | Zorvex'),
    row('Rash | 4%', { table: 1 }),
    row('Cost | 9', { table: 2 }),
    'Bleeding was 3%. These values are high. This study was small. Write to ann@example.org today.',
    { role: 'reference', text: 'Okoro A. Gout. 2004.' },
  ]);

  it.each([
    ['dialysis', ['Zorvex is barred in:', 'Renal failure', 'on dialysis']],
    ['Gout', ['Zorvex is barred in:', 'Gout']],
    ['Rash', ['Table 1: Events by week 12', 'Event | Zorvex', 'Rash | 4%']],
    ['Cost', ['Cost | 9']],
    ['These values', ['Bleeding was 3%.', 'These values are high.']],
    ['This study', ['This study was small.']],
    ['Write to', [`Write to ${'•'.repeat(15)} today.`]],
  ])('quotes "%s" with what it needs', (words, expected) => {
    expect(quotes(label, words)).toEqual(expected);
  });

  it('knows the enclosing headings', () => {
    expect(sentenceWith(label, 'Gout').section).toEqual(['Limits', 'Kidneys']);
    expect(sentenceWith(label, 'Rash').section).toEqual(['Harms']);
  });

  it('gives a shared stem once', () => {
    expect(cite([idOf(label, 'Renal'), idOf(label, 'Gout')], [label])).toHaveLength(3);
  });

  it('resolves no reference, and no id that is not there', () => {
    const ids = [idOf(label, 'Okoro'), 'S1.0', 'S1.99', 'S2.1', 'S1', 'S1.01'];
    expect(ids.filter((id) => resolveEvidence(id, [label]))).toEqual([]);
  });

  it('gives each page its own quote', () => {
    const page_breaks = [{ offset: 10, place: { page: 2, printed_page: '9' } }];
    const paper = source([
      'Intro.',
      { role: 'paragraph', text: 'Clots were rare. Few bled.', place: { page: 1 }, page_breaks },
    ]);
    expect(cite(['S1.2', 'S1.3'], [paper])).toMatchObject([
      { quote: 'Clots were', page: 1 },
      { quote: 'rare.', page: 2, printed_page: '9' },
      { quote: 'Few bled.', page: 2 },
    ]);
  });
});

describe('passages', () => {
  const prose = 'Gout flares at night in the great toe. '.repeat(50);

  it('keeps an abstract whole', () => {
    expect(passagesOf(source([`METHODS ${prose}RESULTS ${prose}`]).snapshot)).toHaveLength(1);
  });

  it('cuts a document by length, section and page, and leaves references out', () => {
    const { snapshot } = source([
      { ...heading('Course'), place: { page: 1 } },
      { role: 'paragraph', text: prose, place: { page: 1 } },
      { role: 'paragraph', text: 'It passes.', place: { page: 2 } },
      { ...heading('Care'), place: { page: 2 } },
      { role: 'paragraph', text: 'Rest helps.', place: { page: 2 } },
      { role: 'reference', text: 'Okoro 2004.', place: { page: 2 } },
    ]);
    const passages = passagesOf(snapshot);
    expect(passages.map(({ place }) => place.page)).toEqual([1, 1, 2, 2]);
    expect(passages[2].text).toBe('A made-up paper\nCourse\nIt passes.');
    expect(snapshot.text.slice(...passages[3].span)).toBe('Care\n\nRest helps.');
  });
});

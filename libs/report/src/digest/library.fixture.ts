import { digest } from '../index.js';
import { draftOf, sessionSources } from '../sources.fixture.js';

export const label = (name = 'Norlavir', more = {}) =>
  draftOf(
    'label',
    `${name} tablets`,
    [
      '# WARNING: PANCREATITIS',
      'See full prescribing information for complete boxed warning.',
      '- Fatal pancreatitis has occurred. (5.1)',
      '# WARNINGS AND PRECAUTIONS',
      '- Gout: Uric acid may rise. Measure it yearly (5.2)',
      '@ 5.1 Pancreatitis',
      '# WARNING: PANCREATITIS',
      `Fatal pancreatitis has occurred in patients taking ${name}. Stop treatment if it is suspected.`,
      '# 1 INDICATIONS AND USAGE',
      `${name} is indicated for the treatment of shingles in adults.`,
      '# 2 DOSAGE AND ADMINISTRATION',
      'The recommended dose is 200 mg twice daily.',
      '# 4 CONTRAINDICATIONS',
      `${name} is contraindicated in patients with:`,
      '- Severe chronic renal impairment at any age.',
      '- Severe chronic hepatic impairment at any age.',
      '# 6 ADVERSE REACTIONS',
      'The most common adverse reactions are headache and nausea.',
      '= Reaction | Drug | Placebo',
      '| Headache | 12% | 4%',
      '# 8 USE IN SPECIFIC POPULATIONS',
      '## 8.1 Pregnancy',
      `There are no data on ${name} in pregnant women.`,
      '## 8.2 Other drugs',
      'Warfarin was not studied in people with diabetes.',
    ],
    more,
  );

export const TRIAL = {
  background: 'Small studies found that norlavir prevents pain after shingles, with few adverse events.',
  design: 'In this trial, 900 adults with shingles were randomly assigned to norlavir or placebo.',
  result:
    'The primary outcome occurred in 20% with norlavir and 21% with placebo (risk ratio 0.95, 95% CI 0.7 to 1.2).',
  harm: 'Adverse events occurred in 31% with norlavir and 12% with placebo.',
  conclusion: 'Norlavir did not prevent pain after shingles.',
  next: 'Further trials are needed in older people.',
};

export const trial = (more = {}) =>
  draftOf(
    'article',
    'Norlavir to prevent pain after shingles: a randomised trial',
    [
      '# Background',
      TRIAL.background,
      '# Methods',
      TRIAL.design,
      '# Results',
      `The mean age was 61 years. ${TRIAL.result} ${TRIAL.harm}`,
      '# Conclusions',
      `${TRIAL.conclusion} ${TRIAL.next}`,
    ],
    more,
  );

export const article = (title, text, more = {}) => draftOf('article', title, [text], more);

export const memo = (...lines) => draftOf('document', 'notes.txt', lines);

/** Each section of a digest, with its quotations in place of their ids. */
export function digestOf(question, drafts, ...extracts) {
  const outline = extracts.map((extract) => ({
    heading: 'Heading',
    extract: typeof extract === 'string' ? { kind: extract } : extract,
  }));
  const { sections, claims } = digest(question, sessionSources(...drafts), outline);
  const textsOf = (block) =>
    (block.claim_ids ?? block.entries.map(({ claim_id }) => claim_id)).map(
      (id) => claims.find(({ claim_id }) => claim_id === id).text,
    );
  return sections.map((section) => ({
    ...section,
    texts: section.blocks.flatMap(textsOf),
    parts: Object.fromEntries(section.blocks.map((block) => [block.label, textsOf(block)])),
  }));
}

import { drugNames, snapshot } from '@warrant/evidence';
import { z } from 'zod';
import { LOCAL, toFinding, type LocalTool } from '../local-tool.js';
import { listed } from '../wording.js';
import { keyTerms } from './key-terms.js';
import { date, dose, findDates, findDoses, findIdentifiers, identifier } from './mentions.js';

const MOST_LISTED = 50;

const input = z.strictObject({
  text: z.string().max(100_000).regex(/\S/, 'expected some text'),
});

const output = z.object({
  drugs: z.array(z.string()),
  doses: z.array(dose),
  ids: z.array(identifier),
  dates: z.array(date),
  study_design: z.string().nullable(),
  sample_size: z.number().nullable(),
  key_terms: z.array(z.object({ term: z.string(), count: z.int() })),
});

export const nlpProcessor: LocalTool<z.infer<typeof input>> = {
  ...LOCAL,
  id: 'nlp_processor',
  name: 'NLP processor',
  description:
    'Finds the drugs, doses, identifiers, dates, study design and key terms in English text, by rule.',
  input,
  output,

  run({ text }) {
    const { design, sample_size } = studyFacts(text);
    const fields: z.infer<typeof output> = {
      drugs: drugNames(text),
      doses: findDoses(text),
      ids: findIdentifiers(text),
      dates: findDates(text),
      study_design: design ?? null,
      sample_size: sample_size ?? null,
      key_terms: keyTerms(text),
    };
    const sentences = [
      `The text given (${text.length} characters) was searched by rule, which can miss a mention.`,
      found('drug names', fields.drugs),
      found(
        'doses',
        fields.doses.map(({ written }) => written),
      ),
      found(
        'identifiers',
        fields.ids.map(({ written }) => written),
      ),
      found(
        'dates',
        fields.dates.map(({ written }) => written),
      ),
      design ? `The text describes its design as: ${design}.` : 'No study design was found in the text.',
      ...(sample_size ? [`The text states a sample size of ${sample_size}.`] : []),
      found(
        'key terms',
        fields.key_terms.map(({ term }) => term),
      ),
    ];
    return Promise.resolve({ findings: [toFinding({ title: 'What a text mentions', sentences, fields })] });
  },
};

/** Reads the text as an article whose first line is its title. */
function studyFacts(text: string) {
  const [title = ''] = text.trimStart().split(/\n|\. /, 1);
  const unknown = { url: null, identifiers: {}, retracted: null, facts: {} };
  return snapshot({ ...unknown, kind: 'article', title, blocks: [{ role: 'paragraph', text }] }).facts;
}

function found(kind: string, items: string[]): string {
  if (items.length === 0) return `No ${kind} were found in the text.`;
  return `The ${kind} found in the text are ${listed([...new Set(items)], MOST_LISTED)}.`;
}

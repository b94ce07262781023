import { analyseCounts, analysisInput, seriesOutput } from '@warrant/analysis';
import { Problem, type Tool, type ToolOutput } from '@warrant/contracts';
import { countAdverseEventReports, countPapers, type Counts, type SourceContext } from '@warrant/sources';
import { z } from 'zod';

// A planned call cannot take another's output, so each of these both counts and analyses.

const words = z.string().trim().min(1).max(200);
const shared = { ...analysisInput, from_year: z.int().min(1900).max(2200).optional() };

async function analysed(
  counted: Counts,
  asked: z.infer<z.ZodObject<typeof shared>>,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const { counts, detail } = counted;
  if (counts.length === 0) return { findings: [], detail: 'No finished period has a record.' };
  try {
    return { findings: [await analyseCounts(counted, asked, signal)], detail };
  } catch (error) {
    // The request was sound: it is the source that has too little.
    if (error instanceof Problem) return { findings: [], detail: error.message };
    throw error;
  }
}

const paperInput = z.strictObject({
  query: words.describe('Key words, or a query in PubMed syntax'),
  ...shared,
});

const pubmedCounts: Tool<z.infer<typeof paperInput>, SourceContext> = {
  id: 'pubmed_counts',
  name: 'PubMed counts',
  description: "Counts PubMed's papers on a subject for each finished year, and analyses the series.",
  input: paperInput,
  output: seriesOutput,
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 10 },
  provider: 'pubmed',
  describe: ({ query }) => `${query} (papers a year)`,
  run: async (input, context) => analysed(await countPapers(input, context), input, context.signal),
};

const reportInput = z.strictObject({
  drug: words,
  reaction: words.optional().describe('A MedDRA preferred term'),
  ...shared,
});

const faersCounts: Tool<z.infer<typeof reportInput>, SourceContext> = {
  id: 'faers_counts',
  name: 'FAERS counts',
  description:
    "Counts the FDA's adverse event reports on a drug for each finished month, and analyses the series.",
  input: reportInput,
  output: seriesOutput,
  risk: 'low',
  estimate: { cost_usd: 0, seconds: 3 },
  provider: 'openfda',
  describe: ({ drug, reaction }) => `${drug}${reaction ? ` and ${reaction}` : ''} (reports a month)`,
  run: async (input, context) =>
    analysed(await countAdverseEventReports(input, context), input, context.signal),
};

export const countTools = [pubmedCounts, faersCounts];

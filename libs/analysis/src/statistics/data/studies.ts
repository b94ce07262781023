import { z } from 'zod';
import { invalid } from '../../local-tool.js';
import { listed, quoted } from '../../wording.js';
import { Z_95 } from '../maths/distributions.js';
import { hasZeroCell, isUninformative, logRatio, type Effect, type Fourfold } from '../maths/fourfold.js';
import { armsInput, MOST_STUDIES, readArms } from './arms.js';
import { numbersOrColumn, requireAtMost, rowLabels, type Dataset } from './dataset.js';

export const measureInput = z.enum(['risk_ratio', 'odds_ratio', 'hazard_ratio', 'difference']);

/** Counts, or published estimates with their 95% limits, or differences with their standard errors. */
export const studiesInput = {
  measure: measureInput.optional().describe('Counts give a risk ratio unless this says otherwise'),
  ...armsInput,
  estimates: numbersOrColumn.optional(),
  lower: numbersOrColumn.optional(),
  upper: numbersOrColumn.optional(),
  standard_errors: numbersOrColumn.optional(),
};

type Input = z.infer<z.ZodObject<typeof studiesInput>>;

export interface Study extends Effect {
  label: string;
  table?: Fourfold;
}

interface Studies {
  measure: z.infer<typeof measureInput>;
  studies: Study[];
  notes: string[];
}

export function readStudies(data: Dataset, input: Input): Studies {
  if (input.estimates === undefined) return fromCounts(data, input);
  if (input.events !== undefined) throw invalid('Give either counts of events or estimates, not both.');
  const { lower, upper, standard_errors, measure } = input;
  const estimates = data.numbers('estimates', input.estimates);
  requireAtMost(MOST_STUDIES, estimates.cells, 'studies');
  const labels = rowLabels(data, input.labels, estimates);

  if (standard_errors !== undefined && (measure ?? 'difference') === 'difference') {
    const rows = data.rows(labels, estimates, data.numbers('standard_errors', standard_errors));
    const studies = rows.map(([label, estimate, se]) => {
      if (se <= 0) throw invalid(`The standard error of ${quoted(label)} must be above 0.`);
      return { label, estimate, variance: se ** 2 };
    });
    return { measure: 'difference', studies, notes: [] };
  }

  if (!measure || lower === undefined || upper === undefined) {
    throw invalid(
      'With estimates, give measure, lower and upper; for a difference, standard_errors will do.',
    );
  }
  const scaled = measure === 'difference' ? (value: number) => value : Math.log;
  const rows = data.rows(labels, estimates, data.numbers('lower', lower), data.numbers('upper', upper));
  const studies = rows.map(([label, estimate, low, high]) => {
    if (measure !== 'difference' && low <= 0)
      throw invalid(`The limits of the ratio ${quoted(label)} must be above 0.`);
    if (estimate < low || estimate > high || low === high) {
      throw invalid(
        `The limits ${low} and ${high} of ${quoted(label)} do not enclose its estimate, ${estimate}.`,
      );
    }
    return { label, estimate: scaled(estimate), variance: ((scaled(high) - scaled(low)) / (2 * Z_95)) ** 2 };
  });
  return {
    measure,
    studies,
    notes: ["Each study's variance was derived from its limits, taken as a 95% interval."],
  };
}

function fromCounts(data: Dataset, input: Input): Studies {
  const { measure = 'risk_ratio' } = input;
  if (measure !== 'risk_ratio' && measure !== 'odds_ratio')
    throw invalid('Counts give a risk_ratio or an odds_ratio.');
  const tables = readArms(data, input);
  const usable = tables.filter((table) => !isUninformative(measure, table));
  const note = (words: string, named: { label: string }[]) =>
    named.length > 0 ? [`${words}: ${listed(named.map(({ label }) => quoted(label)))}.`] : [];
  return {
    measure,
    studies: usable.map((table) => ({ label: table.label, table, ...logRatio(measure, table) })),
    notes: [
      ...note(
        'These studies were left out because everyone in them had the same outcome',
        tables.filter((table) => !usable.includes(table)),
      ),
      ...note(
        'These studies have a zero cell, so 0.5 was added to each cell for their own estimates',
        usable.filter(hasZeroCell),
      ),
    ],
  };
}

import type { AnalysisName } from '@warrant/analysis';
import type { Input } from '../../inputs.js';
import type { Compile, Finished } from '../../material.js';
import { defineMission, type Mission, type OutlineSection } from '../../mission.js';
import { compiled, LABEL } from '../../sections.js';
import { SERIES_TOOLS, seriesCalls } from './calls.js';
import { SERIES_INPUTS } from './inputs.js';
import { relatedReading } from './related-reading.js';
import { cautions, computed, unanalysed } from './results.js';

interface SeriesMission extends Pick<Mission, 'id' | 'family' | 'name' | 'purpose' | 'example' | 'workers'> {
  analysis: AnalysisName;
  inputs?: Input[];
  /** Without one, it is each series' conclusion. */
  bottomLine?: Compile;
  /** What stands between the bottom line and the cautions. */
  outline: OutlineSection[];
  check: (finished: Finished) => string[];
}

const RULES =
  'The figures were computed in code, and the report already states them with their method and cautions. Work out no figure of your own, and do not restate them. Say what they mean. A cause is never shown by a series alone: offer one only as a possibility that another source supports.';

/** A mission whose figures are all a tool's, with or without a model. A model adds only what they mean. */
export function seriesMission({
  analysis,
  inputs = [],
  bottomLine = computed('paragraph', 'Conclusion'),
  outline,
  check,
  ...mission
}: SeriesMission): Mission {
  return defineMission({
    ...mission,
    specialist: 'market_intelligence',
    inputs: [...SERIES_INPUTS, ...inputs],
    vet: (given) => seriesCalls(analysis, given),
    ...{ searchStrategy: '', angles: [], tools: [] },
    instruments: [...SERIES_TOOLS, 'rag_search', 'pubmed_search'],
    calls: (given) => seriesCalls(analysis, given),
    context: () => [RULES],
    outline: [
      compiled('bottom_line', 'Bottom line', bottomLine, {
        whenEmpty: 'No series could be analysed. The gaps say why.',
      }),
      ...outline,
      compiled('reading', 'Related reading', relatedReading),
      LABEL,
      compiled('cautions', 'Cautions', cautions),
      compiled('method', 'Data and method', computed('paragraph', 'Data', 'Method')),
    ],
    check(finished) {
      const planned = seriesCalls(analysis, finished).filter(({ tool }) => SERIES_TOOLS.includes(tool));
      return [...unanalysed(finished, planned.length), ...check(finished)];
    },
  });
}

import type { Gap, Report } from '@warrant/contracts';
import { gapRows, NO_GAPS, referenceText, searchOutcome, searchPlace } from '@warrant/report/wording';
import { when } from '../parts/words.js';
import { SourceLine } from './blocks.js';
import { Grid } from './grid.js';

export const Gaps = ({ gaps }: { gaps: Gap[] }) =>
  gaps.length === 0 ? (
    <p className="aside">{NO_GAPS}</p>
  ) : (
    <ul className="gaps">
      {gapRows({ gaps }).map(([name, detail], index) => (
        <li key={index}>
          <b>{name}.</b> {detail}
        </li>
      ))}
    </ul>
  );

export const SearchLog = ({ search_log }: Pick<Report, 'search_log'>) =>
  search_log.length === 0 ? (
    <p className="aside">No search was run.</p>
  ) : (
    <Grid
      columns={['Where', 'Query', 'When', 'Result']}
      rows={search_log.map((entry) => [
        searchPlace(entry),
        entry.query,
        when(entry.at),
        searchOutcome(entry),
      ])}
    />
  );

export const References = ({ sources }: Pick<Report, 'sources'>) => (
  <ol className="references">
    {sources.map((source) => (
      <li key={source.source_id}>
        <SourceLine id={source.source_id} words={referenceText(source)} />
      </li>
    ))}
  </ol>
);

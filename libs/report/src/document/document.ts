import type { Report } from '@warrant/contracts';
import type { RootContent } from 'mdast';
import { referencedIn } from '../referenced.js';
import { gapRows, headerFields, NO_GAPS, searchOutcome, searchPlace } from '../wording/coverage.js';
import { timeText } from '../wording/phrases.js';
import { referenceText } from '../wording/source.js';
import { sectionNodes, strayNodes } from './body.js';
import { sourceNotes } from './cells.js';
import { address, heading, list, mark, paragraph, quotation, spaced, strong, table } from './nodes.js';
import { referenceAnchor, sentenceAnchor, Statements } from './statements.js';

/** The wording and order of a report, as the one tree that Markdown, HTML and Word are each written from. */
export function documentOf(report: Report): RootContent[] {
  const statements = new Statements(report);
  return [
    heading(1, report.title),
    namedList(headerFields(report)),
    ...report.sections.flatMap((section) => sectionNodes(section, statements)),
    ...titled('Gaps', gaps(report)),
    ...titled('Search log', [searchLog(report)]),
    ...titled('References', references(report)),
    ...titled('Appendix: supporting sentences', supportingSentences(report, statements)),
    ...titled('Appendix: other sources left out', strayNodes(report.sections, statements)),
  ];
}

const titled = (title: string, nodes: RootContent[]): RootContent[] =>
  nodes.length > 0 ? [heading(2, title), ...nodes] : [];

const namedList = (fields: [name: string, value: string][]): RootContent =>
  list(fields.map(([name, value]) => [paragraph([strong(`${name}:`), ' ', value.trim()])]));

function gaps(report: Report): RootContent[] {
  if (report.gaps.length === 0) return [paragraph([NO_GAPS])];
  return [namedList(gapRows(report))];
}

export function searchLog({ search_log }: Report): RootContent {
  if (search_log.length === 0) return paragraph(['No search was run.']);
  return table(
    ['Where', 'Query', 'When', 'Result'],
    search_log.map((entry) => [
      [searchPlace(entry)],
      [entry.query],
      [timeText(entry.at)],
      [searchOutcome(entry)],
    ]),
  );
}

function references(report: Report): RootContent[] {
  return referencedIn(report).map((source, index) =>
    paragraph(
      spaced([
        [mark(String(index + 1))],
        [referenceText(source)],
        source.url ? [address(source.url)] : [],
        sourceNotes(source),
      ]),
      referenceAnchor(index + 1),
    ),
  );
}

function supportingSentences({ claims }: Report, statements: Statements): RootContent[] {
  return claims.flatMap(({ claim_id, citations, quoted }, claimIndex) => {
    if (quoted) return [];
    const sentences = citations.map((citation, index) =>
      quotation(
        [`“${citation.quote}” `, ...statements.marks([citation])],
        sentenceAnchor(claimIndex + 1, index + 1),
      ),
    );
    return [paragraph(statements.write(claim_id)), ...sentences];
  });
}

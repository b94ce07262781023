import type { Report } from '@warrant/contracts';
import type { RootContent } from 'mdast';
import { GAP_NAMES, headerFields, searchOutcome } from '../wording/coverage.js';
import { timeText } from '../wording/phrases.js';
import { referenceText } from '../wording/source.js';
import { sectionNodes, sourceNotes } from './body.js';
import {
  address,
  bracketed,
  heading,
  list,
  paragraph,
  quotation,
  serialise,
  spaced,
  strong,
  table,
} from './nodes.js';
import { Statements } from './statements.js';

/** GitHub-flavoured Markdown, in which no text from a user, source or model can become markup. */
export function renderMarkdown(report: Report): string {
  const statements = new Statements(report);
  return serialise([
    heading(1, report.title),
    namedList(headerFields(report)),
    ...report.sections.flatMap((section) => sectionNodes(section, statements)),
    ...titled('Gaps', gaps(report)),
    ...titled('Search log', [searchLog(report)]),
    ...titled('References', references(report)),
    ...titled('Appendix: supporting sentences', supportingSentences(report, statements)),
  ]);
}

const titled = (title: string, nodes: RootContent[]): RootContent[] =>
  nodes.length > 0 ? [heading(2, title), ...nodes] : [];

const namedList = (fields: [name: string, value: string][]): RootContent =>
  list(fields.map(([name, value]) => [paragraph([strong(`${name}:`), ' ', value.trim()])]));

function gaps(report: Report): RootContent[] {
  if (report.gaps.length === 0) return [paragraph(['None recorded.'])];
  return [namedList(report.gaps.map(({ reason, detail }) => [GAP_NAMES[reason], detail]))];
}

function searchLog({ search_log }: Report): RootContent {
  if (search_log.length === 0) return paragraph(['No search was run.']);
  return table(
    ['Where', 'Query', 'When', 'Result'],
    search_log.map((entry) => [[entry.tool], [entry.query], [timeText(entry.at)], [searchOutcome(entry)]]),
  );
}

function references({ sources }: Report): RootContent[] {
  return sources.map((source, index) =>
    paragraph(
      spaced([
        [bracketed(String(index + 1))],
        [referenceText(source)],
        source.url ? [address(source.url)] : [],
        sourceNotes(source),
      ]),
    ),
  );
}

function supportingSentences({ claims }: Report, statements: Statements): RootContent[] {
  return claims
    .filter(({ quoted }) => !quoted)
    .flatMap(({ claim_id, citations }) => [
      paragraph(statements.write(claim_id)),
      ...citations.map((citation) => quotation([`“${citation.quote}” `, ...statements.marks([citation])])),
    ]);
}

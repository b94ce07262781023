import { Anchor, Paper, Stack, Text } from '@mantine/core';
import type { Claim, Report } from '@warrant/contracts';
import { gapRows, headerFields, referencedIn } from '@warrant/report/wording';
import { memo, useMemo, type ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { Facts } from '../parts/page.js';
import { counted } from '../parts/words.js';
import { SectionBody } from './blocks.js';
import { Gaps, References, SearchLog } from './coverage.js';
import { EvidencePane, type Tools } from './evidence-pane.js';
import { readingOrder } from './reading-order.js';
import { EvidenceContext, evidenceOf, Flags, SelectedClaim, type Flag } from './reading.js';
import { SideBySide } from './side-by-side.js';
import { KINDS } from './statement.js';

interface Props {
  session_id: string;
  report: Report;
  flags?: Map<string, Flag>;
  tools?: Tools;
  /** These stand over and under the report, in its column. */
  notices?: ReactNode;
  children?: ReactNode;
}

export function ReportReader({ session_id, report, flags, tools, notices, children }: Props) {
  const [search] = useSearchParams();
  const evidence = useMemo(
    () => evidenceOf(session_id, report, readingOrder(report.sections), referencedIn(report)),
    [session_id, report],
  );
  const parts = useMemo(() => partsOf(report), [report]);
  return (
    <EvidenceContext value={evidence}>
      <SideBySide
        pane={<EvidencePane tools={tools} />}
        otherwise={<Contents parts={parts} claims={report.claims} />}
      >
        {notices}
        <Flags value={flags}>
          <SelectedClaim value={search.get('claim')}>
            <Body report={report} parts={parts} />
          </SelectedClaim>
        </Flags>
        {children}
      </SideBySide>
    </EvidenceContext>
  );
}

interface Part {
  id: string;
  heading: string;
  content: ReactNode;
}

const partsOf = (report: Report): Part[] => [
  ...report.sections.map((section, index) => ({
    id: `section-${index + 1}`,
    heading: section.heading,
    content: <SectionBody {...section} />,
  })),
  ...(report.files?.length
    ? [{ id: 'files', heading: 'Files', content: <Files files={report.files} /> }]
    : []),
  { id: 'gaps', heading: 'Gaps', content: <Gaps gaps={report.gaps} /> },
  { id: 'search-log', heading: 'Search log', content: <SearchLog search_log={report.search_log} /> },
  ...(referencedIn(report).length > 0
    ? [{ id: 'references', heading: 'References', content: <References sources={referencedIn(report)} /> }]
    : []),
];

const Body = memo(function Body({ report, parts }: { report: Report; parts: Part[] }) {
  // The question is the page's title, and changes since the release stand over the report.
  const fields = headerFields(report)
    .filter(([name]) => !['Question', 'STALE'].includes(name))
    .map(([name, value]): [string, ReactNode] => [
      name,
      <span title={value}>{value.replace(/(SHA-256 \w{12})\w+/, '$1…')}</span>,
    ]);
  const searched = report.search_log.filter(({ status }) => status === 'ok' || status === 'empty');
  const coverage = (
    <>
      <a href="#search-log">{counted(searched.length, 'search', 'searches')} run</a>,{' '}
      {counted(referencedIn(report).length, 'source')} cited,{' '}
      <a href="#gaps">{counted(gapRows(report).length, 'gap')}</a>
    </>
  );
  return (
    <Paper component="article" className="report prose" aria-label="Report">
      <header>
        <Facts facts={[...fields, ['Coverage', coverage]]} />
      </header>
      {parts.map(({ id, heading, content }) => (
        <section key={id} id={id}>
          <h2>{heading}</h2>
          {content}
        </section>
      ))}
    </Paper>
  );
});

const Files = ({ files = [] }: Pick<Report, 'files'>) => (
  <>
    <p className="aside">Once the report is released, Export gives them all as a .zip.</p>
    {files.map(({ path, text }) => (
      <details key={path}>
        <summary>{path}</summary>
        <pre className="raw">{text}</pre>
      </details>
    ))}
  </>
);

const Contents = ({ parts, claims }: { parts: Part[]; claims: Claim[] }) => (
  <Stack gap="xl" p="md" pt="xs">
    <Stack component="nav" aria-label="Contents" gap={8}>
      <Text size="sm" fw={600}>
        Contents
      </Text>
      {parts.map(({ id, heading }) => (
        <Anchor key={id} href={`#${id}`} size="sm">
          {heading}
        </Anchor>
      ))}
    </Stack>
    <Stack gap={8} className="prose">
      <Text size="sm" fw={600}>
        Select any statement to see its source
      </Text>
      {Object.entries(KINDS)
        .filter(([kind]) => claims.some((claim) => claim.kind === kind))
        .map(([kind, { name, meaning }]) => (
          <Text key={kind} size="sm" c="dimmed" data-kind={kind}>
            <span className="tag">{name}</span>
            {meaning} {kind === 'finding' && 'It has no tag.'}
          </Text>
        ))}
    </Stack>
  </Stack>
);

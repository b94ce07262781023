import type { DraftClaim, ReportFile } from '@warrant/contracts';
import { sourceIdsOf } from '@warrant/evidence';
import { markdown } from '@warrant/manuscript';
import { referenceText, sourceRemarks } from '@warrant/report';
import { attributed, referenceOf, type Integrated, type Integration } from './integration.js';

const escaped = (text: string): string => markdown.escape(text, { path: '', text: '' });

/** The manuscript whole, its diff, and a folder for each paper. */
export function filesOf({ chapters, bibliography, appendix, diff, papers }: Integration): ReportFile[] {
  const copies = [...chapters, bibliography, ...(appendix.file.text ? [appendix] : [])];
  return [
    ...copies.map(({ file }) => ({ ...file, path: `manuscript/${file.path}` })),
    ...(diff ? [diff] : []),
    ...papers.flatMap((paper) => [
      notesOn(paper),
      ...(paper.insights.length > 0 ? [insightsOn(paper, papers)] : []),
    ]),
  ];
}

function page(paper: Integrated, name: string, parts: string[]): ReportFile {
  const title = `# ${escaped(paper.source.snapshot.title)}`;
  return {
    path: `literature/${paper.key.replace(/[^\w-]/g, '_')}/${name}.md`,
    text: `${[title, ...parts].filter(Boolean).join('\n\n')}\n`,
  };
}

const part = (heading: string, lines: string[]): string =>
  lines.length > 0 ? `## ${heading}\n\n${lines.map((line) => `- ${escaped(line)}`).join('\n')}` : '';

function notesOn(paper: Integrated): ReportFile {
  const { source, key, study, findings, limitations, certainty, placed, citedIn } = paper;
  const lines = (claims: DraftClaim[]) =>
    claims.map((claim) => attributed(claim) + (claim.kind === 'inference' ? ' (Inference.)' : ''));
  const cited = placed.filter(({ place }) => citedIn.includes(place.path));
  return page(paper, 'notes', [
    escaped(referenceText(referenceOf(source))),
    escaped(`Key: ${key}. ${sourceRemarks(referenceOf(source))}`),
    certainty ? `Certainty, as a model rated it: ${certainty}.` : '',
    source.snapshot.retracted === null ? 'Whether it has been retracted was not checked.' : '',
    part('Study', lines(study)),
    part('Key findings', lines(findings)),
    part('Limitations', lines(limitations)),
    part(
      'Where it is cited',
      cited.map(({ place }) => [place.path, ...place.headings].join(' > ')),
    ),
  ]);
}

function insightsOn(paper: Integrated, all: Integrated[]): ReportFile {
  const keysOf = (claim: DraftClaim) =>
    all.filter(({ source }) => sourceIdsOf(claim).includes(source.source_id)).map(({ key }) => key);
  return page(paper, 'insights', [
    'These are a model’s inferences from the papers named, and not their findings.',
    ...paper.insights.map(({ heading, claims }) =>
      part(
        heading,
        claims.map((claim) => `${claim.text} (${keysOf(claim).join(', ')})`),
      ),
    ),
  ]);
}

import { oneLine } from '@warrant/contracts';
import { renderMarkdown } from '@warrant/report';
import { z } from 'zod';
import { material, Part, sourceHeading } from './material.js';
import { defineTool } from './tool.js';

export const readReport = defineTool({
  name: 'read_report',
  title: 'Read a report',
  description:
    "A mission's released report, as Markdown, with its gaps and references. Pass its gaps on with its findings.",
  input: z.strictObject({ session_id: z.string(), part: Part }),
  async run({ session_id, part }, { api }) {
    const report = await api.report(session_id);
    const ids = report.sources.map(({ source_id }, index) => `[${index + 1}] ${source_id}`).join(', ');
    const head = [
      `Status: ${report.status}. Mode: ${report.mode}. Gaps, listed after the findings: ${report.gaps.length}.`,
      `Each reference's source_id, for read_source: ${ids || 'none'}.`,
    ];
    return [...(part === 1 ? head : []), material(renderMarkdown(report), part)].join('\n');
  },
});

export const readSource = defineTool({
  name: 'read_source',
  title: 'Read a source',
  description: "One of a mission's sources as it was retrieved, a numbered sentence a line.",
  input: z.strictObject({
    session_id: z.string(),
    source_id: z.string().describe('Such as S3, from read_report'),
    part: Part,
  }),
  async run({ session_id, source_id, part }, { api }) {
    const source = await api.source(session_id, source_id);
    const lines = source.sentences.map(
      ({ id, start, end }) => `[${id}] ${oneLine(source.text.slice(start, end))}`,
    );
    const heading = `${sourceHeading(source)}\nRetrieved by ${source.tool} at ${source.retrieved_at}.`;
    return material([heading, ...lines].join('\n'), part);
  },
});

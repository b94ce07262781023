import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { oneLine, type Finding, type TextBlock, type ToolOutput } from '@warrant/contracts';
import { parse } from 'lossless-json';
import { failure } from './failure.js';
import type { ServerSettings } from './settings.js';

const MOST_SOURCES = 50;
const MOST_CHARACTERS = 200_000;
const DEEPEST = 32;
const LONGEST_NAMING = 80;
const MOST_NAMING = 3;
const LONGEST_LABEL = 80;

/** Each text that a tool returns is a source. None gets an identifier, so none can pass for a paper from elsewhere. */
export function findingsOf(server: ServerSettings, tool: string, result: CallToolResult): ToolOutput {
  const { content, structuredContent } = result;
  const written = content.flatMap((item) => textOf(item) ?? []);
  const pieces =
    written.length === 0 && structuredContent
      ? [{ text: JSON.stringify(structuredContent), url: null }]
      : written;
  if (pieces.reduce((sum, { text }) => sum + text.length, 0) > MOST_CHARACTERS)
    throw failure(server, `returned more than ${MOST_CHARACTERS.toLocaleString('en')} characters`);

  const readable = pieces
    .map(({ text, url }) => ({ url, blocks: blocksOf(text, server) }))
    .filter(({ blocks }) => blocks.length > 0);
  const findings = readable.slice(0, MOST_SOURCES).map(({ url, blocks }, index): Finding => ({
    source: {
      kind: 'web',
      title: `Result ${index + 1} of ${tool}, from the MCP server ${server.name}`,
      ...{ url, blocks, identifiers: {}, retracted: null },
      facts: { caveats: ['From an outside tool; its origin has not been checked'] },
    },
  }));
  const unread = content.length - written.length;
  const detail = unread > 0 ? `Parts of the reply that are not text were not read: ${unread}.` : undefined;
  return { findings, total_count: readable.length, detail };
}

function textOf(item: ContentBlock): { text: string; url: string | null } | undefined {
  if (item.type === 'text') return { text: item.text, url: null };
  if (item.type !== 'resource' || !('text' in item.resource)) return undefined;
  const { text, uri } = item.resource;
  return { text, url: /^https?:\/\/\S{1,2000}$/.test(uri) ? uri : null };
}

function blocksOf(text: string, server: ServerSettings): TextBlock[] {
  const data = parseData(text);
  const blocks = data
    ? recordsIn(data, '', 0, server).map((line): TextBlock => ({ role: 'paragraph', text: line }))
    : text.split(/\n\s*?\n|\n(?=#+ )|(?<=^#.{0,300})\n/m).flatMap(proseBlocks);
  return blocks
    .map((block) => ({ ...block, text: oneLine(block.text) }))
    .filter((block) => block.text !== '');
}

/** Servers write a little Markdown. Its headings and tables are kept, as they say what a figure is of. */
function proseBlocks(chunk: string): TextBlock[] {
  const [marks] = /^#{1,6} /.exec(chunk) ?? [];
  if (marks) return [{ role: 'heading', level: marks.length - 1, text: chunk.slice(marks.length) }];
  const lines = chunk.trim().split('\n');
  if (!lines.every((line) => line.startsWith('|')))
    return chunk.split(/\n(?=[-*|] |\d+\. )/).map((text) => ({ role: 'paragraph', text }));
  return lines
    .filter((line) => /[^-:|\s]/.test(line))
    .map((line, row) => ({
      role: row === 0 ? 'table_header' : 'table_row',
      text: line
        .trim()
        .replace(/^\||\|$/g, '')
        .replaceAll('|', ' | '),
    }));
}

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

function parseData(text: string): object | undefined {
  try {
    // Numbers keep their digits: a long id would not survive being a double.
    const value = parse(text, null, (digits) => digits);
    return isNested(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** A line for each record, so that a figure is cited together with the fields that say what it is. */
function recordsIn(data: object, label: string, depth: number, server: ServerSettings): string[] {
  if (depth > DEEPEST) throw failure(server, `returned data more than ${DEEPEST} levels deep`);
  const isList = Array.isArray(data);
  const fields = Object.entries(data as Record<string, unknown>);
  const plain = fields.flatMap(([name, value]) =>
    isNested(value) || value === null
      ? []
      : `${isList ? '' : `${name}: `}${typeof value === 'string' ? value : JSON.stringify(value)}`,
  );
  // What says whose figures they are goes down with them: the path of keys, and the record's own short fields.
  const naming = isList
    ? []
    : plain
        .filter((field) => field.length <= LONGEST_NAMING && /: .*\p{L}/u.test(field))
        .slice(0, MOST_NAMING);
  const nested = fields.flatMap(([name, value]) => {
    const path = [label, ...naming, isList ? '' : name.slice(0, LONGEST_LABEL)].filter(Boolean).join(' > ');
    return isNested(value) ? recordsIn(value, path, depth + 1, server) : [];
  });
  return plain.length > 0 ? [`${label && `${label}: `}${plain.join('; ')}`, ...nested] : nested;
}

import { oneLine, type Report } from '@warrant/contracts';
import {
  Bookmark,
  Document,
  ExternalHyperlink,
  Footer,
  HeadingLevel,
  InternalHyperlink,
  Packer,
  PageNumber,
  Paragraph,
  Tab,
  Table,
  TableCell,
  TableLayoutType,
  TableRow,
  TextRun,
  WidthType,
  type IParagraphOptions,
  type IRunOptions,
  type ParagraphChild,
} from 'docx';
import type * as tree from 'mdast';
import { columnShares } from '../document/columns.js';
import { documentOf } from '../document/document.js';
import { textOf } from '../document/nodes.js';
import { byOrientation } from './pages.js';
import { picture } from './picture.js';
import {
  BULLETS,
  DEEPEST_LEVEL,
  INDENT,
  LINE,
  NUMBERING,
  PAGE,
  SHADING,
  SIDEWAYS_PAGE,
  SIDEWAYS_TEXT_WIDTH,
  STYLES,
  TEXT_WIDTH,
} from './styles.js';

const HEADINGS = [HeadingLevel.TITLE, HeadingLevel.HEADING_1, HeadingLevel.HEADING_2];

/** A paragraph stays on the page of what it introduces. */
const INTRODUCED = new Set(['list', 'table', 'blockquote']);

export function renderDocx(report: Report): Promise<Uint8Array> {
  const footer = () => {
    const pageNumber = new TextRun({ children: [PageNumber.CURRENT, ' / ', PageNumber.TOTAL_PAGES] });
    return new Footer({ children: [new Paragraph({ style: 'Footer', children: [pageNumber] })] });
  };
  return Packer.toBuffer(
    new Document({
      title: oneLine(report.title),
      creator: 'Warrant',
      lastModifiedBy: 'Warrant',
      styles: STYLES,
      numbering: NUMBERING,
      sections: byOrientation(documentOf(report)).map(({ nodes, sideways }) => ({
        properties: { page: sideways ? SIDEWAYS_PAGE : PAGE },
        footers: { default: footer() },
        children: blocks(nodes, sideways ? SIDEWAYS_TEXT_WIDTH : TEXT_WIDTH),
      })),
    }),
  );
}

/** `depth` is how many lists the nodes stand in, and `look` is how their paragraphs are set. */
function blocks(
  nodes: tree.RootContent[],
  width: number,
  depth = 0,
  look: IParagraphOptions = {},
): (Paragraph | Table)[] {
  return nodes.flatMap((node, index) => {
    const [previous, next] = [nodes[index - 1], nodes[index + 1]];
    switch (node.type) {
      case 'heading':
        return new Paragraph({ heading: HEADINGS[node.depth - 1], children: runs(node.children) });
      case 'paragraph':
        return paragraph(node, { ...look, keepNext: INTRODUCED.has(next?.type ?? '') || undefined });
      case 'picture':
        return picture(node);
      case 'blockquote':
        return blocks(node.children, width, depth, { style: 'Quote' });
      case 'list': {
        const isUnderTitle = previous?.type === 'heading' && previous.depth === 1;
        const item = isUnderTitle
          ? { style: 'Particulars' }
          : { numbering: { reference: BULLETS, level: Math.min(depth, DEEPEST_LEVEL) } };
        return node.children.flatMap(({ children }) => blocks(children, width, depth + 1, item));
      }
      case 'table':
        // Word joins two tables that touch, and leaves no room under one.
        return [
          table(node, width, INDENT * depth),
          ...(next?.type === 'heading' || (next?.type === 'paragraph' && next.data?.small)
            ? []
            : [new Paragraph({ style: 'TableText' })]),
        ];
      default:
        return [];
    }
  });
}

function paragraph({ children, data }: tree.Paragraph, look: IParagraphOptions): Paragraph {
  if (data?.small) return new Paragraph({ style: 'Caption', children: runs(children) });
  const id = data?.anchor;
  if (!id) return new Paragraph({ ...look, children: runs(children) });
  const [first, ...rest] = children;
  if (first?.type !== 'mark')
    return new Paragraph({ ...look, children: [new Bookmark({ id, children: runs(children) })] });
  // A reference. Its number is text, as in the marks: numbered by Word, the two would part at the first edit.
  const number = new Bookmark({ id, children: [new TextRun({ children: [textOf(first), new Tab()] })] });
  const details = rest.map((node, index) =>
    index === 0 && node.type === 'text' ? { ...node, value: node.value.trimStart() } : node,
  );
  return new Paragraph({ style: 'Bibliography', children: [number, ...runs(details)] });
}

function runs(nodes: tree.PhrasingContent[]): ParagraphChild[] {
  return nodes.map((node) => {
    const run = (look: IRunOptions = {}) => new TextRun({ ...look, text: textOf(node) });
    if (node.type === 'strong') return run({ bold: true });
    if (node.type === 'emphasis') return run({ italics: true });
    if (node.type === 'link')
      return new ExternalHyperlink({ link: node.url, children: [run({ style: 'Hyperlink' })] });
    if (node.type === 'mark' && node.target)
      return new InternalHyperlink({ anchor: node.target, children: [run({ style: 'ReferenceMark' })] });
    return run();
  });
}

/** A row with more text than this may be taller than a page, where Word would cut it off unless it can split. */
const UNSPLIT_CELL = 700;

function table(node: tree.Table, width: number, indent: number): Table {
  const twips = (size: number) => ({ size, type: WidthType.DXA });
  const widths = columnShares(node, width / TEXT_WIDTH).map((share) => Math.floor(share * (width - indent)));
  const rows = node.children.map(({ children: cells }, index) => {
    const isHeader = index === 0;
    return new TableRow({
      tableHeader: isHeader || undefined,
      cantSplit: cells.every((cell) => textOf(cell).length < UNSPLIT_CELL),
      children: cells.map(
        (cell, column) =>
          new TableCell({
            width: twips(widths[column] ?? 0),
            shading: isHeader ? SHADING : undefined,
            children: [
              new Paragraph({
                style: isHeader ? 'TableHeading' : 'TableText',
                children: runs(cell.children),
              }),
            ],
          }),
      ),
    });
  });
  return new Table({
    rows,
    layout: TableLayoutType.FIXED,
    width: twips(width - indent),
    indent: twips(indent),
    columnWidths: widths,
    margins: { top: 50, bottom: 50, left: 80, right: 80 },
    borders: {
      top: LINE,
      bottom: LINE,
      left: LINE,
      right: LINE,
      insideHorizontal: LINE,
      insideVertical: LINE,
    },
  });
}

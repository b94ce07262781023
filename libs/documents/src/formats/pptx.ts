import type { Place, TextBlock } from '@warrant/contracts';
import type { Content } from '../content.js';
import { gridBuilder } from '../grid-builder.js';
import { Archive } from '../office/archive.js';
import { find, isOn, relationshipId, type XmlElement } from '../office/xml.js';
import { readProse } from '../prose.js';
import { checkPageCount, type Reader, unreadWarnings } from '../reader.js';
import { superscript } from '../superscript.js';
import { tidy } from '../tidy.js';

const TITLES = ['title', 'ctrTitle'];
const FURNITURE = ['sldNum', 'dt', 'hdr', 'ftr'];

export const read: Reader = ({ bytes }, onProgress) =>
  Archive.read(bytes, 'PowerPoint', async (archive) => {
    const main = await archive.mainPart();
    const parts = new Map((await archive.relationships(main)).map(({ id, path }) => [id, path]));
    const [presentation] = await archive.elements(main, 'presentation');
    if (!presentation) throw new Error('No presentation');
    const entries = find(
      presentation.children.find(({ name }) => name === 'sldIdLst'),
      'sldId',
    );
    checkPageCount(entries.length, 'slides');
    const slides: Content[][] = [];
    for (const [index, entry] of entries.entries()) {
      slides.push(
        await slideContent(archive, parts.get(relationshipId(entry) ?? '') ?? '', { slide: index + 1 }),
      );
      onProgress((index + 1) / (entries.length + 1));
    }
    const unread = slides.flatMap((content, index) => (content.length === 0 ? [index + 1] : []));
    return {
      ...readProse(slides.flat()),
      pages: slides.length,
      unread_pages: unread,
      warnings: unreadWarnings(unread, 'Slides'),
    };
  });

async function slideContent(archive: Archive, path: string, place: Place): Promise<Content[]> {
  const [slide] = await archive.elements(path, 'spTree');
  if (!slide) throw new Error('No slide');
  const shapes = shapesOf(slide);
  const titles = shapes.filter((shape) => TITLES.includes(placeholderOf(shape) ?? ''));
  const content: Content[] = [
    ...titles.map((shape): TextBlock => ({ role: 'heading', level: 1, text: textOf(shape), place })),
    ...shapes
      .filter((shape) => !titles.includes(shape))
      .flatMap((shape) => (shape.name === 'tbl' ? tableOf(shape, place) : paragraphsOf(shape, place))),
  ];
  const related = await archive.relationships(path);
  for (const diagram of related.filter(({ type }) => type === 'diagramData')) {
    for (const points of await archive.elements(diagram.path, 'ptLst'))
      content.push(...paragraphsOf(points, place));
  }
  const [notes] = await archive.elements(
    related.find(({ type }) => type === 'notesSlide')?.path ?? '',
    'spTree',
  );
  const spoken = shapesOf(notes)
    .flatMap((shape) => paragraphsOf(shape, place))
    .filter(({ text }) => text);
  if (spoken.length > 0) content.push({ role: 'heading', level: 2, text: 'Speaker notes', place });
  return [...content, ...spoken.map(({ text }): TextBlock => ({ role: 'paragraph', text, place }))].filter(
    (item) => item.role === 'table' || item.text,
  );
}

function placeholderOf(shape: XmlElement): string | undefined {
  const [placeholder] = find(shape, 'ph');
  return placeholder && (placeholder.attributes.type ?? 'body');
}

/** A `Fallback` repeats, for older programs, the shape before it. */
const shapesOf = (tree: XmlElement | undefined): XmlElement[] =>
  find(tree, 'sp', 'tbl', 'Fallback').filter(
    (shape) => shape.name !== 'Fallback' && !FURNITURE.includes(placeholderOf(shape) ?? ''),
  );

function paragraphText(paragraph: XmlElement): string {
  const text = find(paragraph, 'r', 'fld', 'br').reduce((before, run) => {
    const own = run.name === 'br' ? ' ' : (find(run, 't')[0]?.text ?? '');
    return before + (Number(find(run, 'rPr')[0]?.attributes.baseline) > 0 ? superscript(before, own) : own);
  }, '');
  return tidy(text);
}

const textOf = (shape: XmlElement): string => tidy(find(shape, 'p').map(paragraphText).join(' '));

function paragraphsOf(shape: XmlElement, place: Place): TextBlock[] {
  return find(shape, 'p').map((paragraph) => {
    const text = paragraphText(paragraph);
    const bullet = find(paragraph, 'buChar', 'buAutoNum', 'buNone')[0]?.name;
    const isListed = bullet ? bullet !== 'buNone' : placeholderOf(shape) === 'body';
    const level = (Number(find(paragraph, 'pPr')[0]?.attributes.lvl) || 0) + 1;
    return isListed ? { role: 'list_item', level, text, place } : { role: 'paragraph', text, place };
  });
}

function tableOf(table: XmlElement, place: Place): Content[] {
  const builder = gridBuilder();
  for (const row of find(table, 'tr')) {
    const cells = find(row, 'tc').filter(
      ({ attributes }) => !isOn(attributes.hMerge) && !isOn(attributes.vMerge),
    );
    builder.addRow(
      cells.map((cell) => ({
        text: textOf(cell),
        columns: Number(cell.attributes.gridSpan),
        rows: Number(cell.attributes.rowSpan),
      })),
    );
  }
  return [{ role: 'table', rows: builder.rows.map((row) => ({ ...row, place })) }];
}

import {
  AlignmentType,
  BorderStyle,
  LevelFormat,
  LineRuleType,
  PageOrientation,
  type INumberingOptions,
  type IStylesOptions,
} from 'docx';
import { COLOURS } from '../document/colours.js';

// Word measures type in half-points, and everything else in twentieths of a point.
const { accent, link, muted, rule, tint } = COLOURS;

export const PAGE = {
  size: { width: 11_906, height: 16_838 },
  margin: { top: 1134, bottom: 1134, left: 1134, right: 1134 },
};
export const TEXT_WIDTH = PAGE.size.width - PAGE.margin.left - PAGE.margin.right;
export const SIDEWAYS_PAGE = { ...PAGE, size: { ...PAGE.size, orientation: PageOrientation.LANDSCAPE } };
export const SIDEWAYS_TEXT_WIDTH = TEXT_WIDTH + PAGE.size.height - PAGE.size.width;
export const INDENT = 340;
export const LINE = { style: BorderStyle.SINGLE, size: 4, color: rule };
export const SHADING = { fill: tint };

const heading = (size: number, before: number, outlineLevel?: number) => ({
  run: { size, bold: true, color: accent },
  paragraph: { spacing: { before, after: 100 }, keepNext: true, outlineLevel },
});

export const STYLES: IStylesOptions = {
  default: {
    document: {
      run: { font: 'Calibri', size: 21 },
      paragraph: { spacing: { after: 120, line: 259, lineRule: LineRuleType.AUTO } },
    },
    title: heading(36, 0),
    heading1: heading(28, 340, 0),
    heading2: heading(23, 220, 1),
    listParagraph: { paragraph: { spacing: { after: 70 } } },
    hyperlink: { run: { color: link, underline: {} } },
  },
  characterStyles: [{ id: 'ReferenceMark', name: 'Reference Mark', run: { color: link } }],
  paragraphStyles: [
    { id: 'Normal', name: 'Normal', quickFormat: true },
    ...[
      {
        id: 'Particulars',
        name: 'Particulars',
        run: { size: 19 },
        paragraph: { shading: SHADING, spacing: { after: 40 } },
      },
      {
        id: 'Quote',
        name: 'Quote',
        run: { size: 19, color: muted },
        paragraph: { indent: { left: INDENT }, border: { left: { ...LINE, size: 12, space: 8 } } },
      },
      {
        id: 'Caption',
        name: 'caption',
        run: { size: 18, color: muted },
        paragraph: { spacing: { before: 60, after: 160 } },
      },
      { id: 'Bibliography', name: 'Bibliography', paragraph: { indent: { left: 500, hanging: 500 } } },
      {
        id: 'TableText',
        name: 'Table Text',
        run: { size: 18 },
        paragraph: { spacing: { after: 0, line: 240, lineRule: LineRuleType.AUTO } },
      },
      {
        id: 'Footer',
        name: 'footer',
        run: { size: 16, color: muted },
        paragraph: { alignment: AlignmentType.RIGHT },
      },
    ].map((style) => ({ ...style, basedOn: 'Normal' })),
    {
      id: 'TableHeading',
      name: 'Table Heading',
      basedOn: 'TableText',
      run: { bold: true, color: accent },
      paragraph: { keepNext: true },
    },
  ],
};

export const BULLETS = 'bullets';
/** Word has nine levels of list. */
export const DEEPEST_LEVEL = 8;

export const NUMBERING: INumberingOptions = {
  config: [
    {
      reference: BULLETS,
      levels: Array.from({ length: DEEPEST_LEVEL + 1 }, (_, level) => ({
        level,
        text: level % 2 === 0 ? '•' : '–',
        format: LevelFormat.BULLET,
        style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: 240 } } },
      })),
    },
  ],
};

import type { Blob } from 'node:buffer';
import type { Stream } from 'node:stream';
import type { Feature } from 'write-excel-file/node';
import {
  getCellAddress,
  getOrderOfSiblings,
  getSelfClosingTagMarkup,
  insertElementMarkupAccordingToOrderOfSiblings,
} from 'write-excel-file/utility';

const SHEET = 'xl/worksheets/sheet{id}.xml';

const insert = (xml: string, element: string) =>
  insertElementMarkupAccordingToOrderOfSiblings(
    xml,
    element,
    getOrderOfSiblings(SHEET, 'worksheet') ?? [],
    'worksheet',
  );

/** Each sheet prints one page wide. All but the first, which is no table, can be sorted and filtered by their headers. */
export const conveniences = (sheets: unknown[][][]): Feature<Stream | Buffer | Blob> => ({
  files: {
    transform: {
      [SHEET]: {
        transform(xml, _options, { sheetIndex }) {
          const fitted = insert(xml, '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>').replace(
            '<pageSetup ',
            '<pageSetup fitToHeight="0" ',
          );
          const [header = [], ...rows] = sheets[sheetIndex] ?? [];
          if (sheetIndex === 0 || rows.length === 0) return fitted;
          const ref = `A1:${getCellAddress(rows.length, header.length - 1)}`;
          return insert(fitted, getSelfClosingTagMarkup('autoFilter', { ref }));
        },
      },
    },
  },
});

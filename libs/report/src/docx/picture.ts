import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import { ImageRun, Paragraph } from 'docx';
import type { Picture } from '../document/nodes.js';
import { TEXT_WIDTH } from './styles.js';

// In pixels, at 96 to the inch.
const WIDEST = TEXT_WIDTH / 15;
const TALLEST = 820;
const SHARPNESS = 2;

/** Shipped, since a server may have no fonts. It has Arial's widths, for which the charts are laid out. */
const FONTS = ['400Regular', '700Bold'].map((weight) =>
  createRequire(import.meta.url).resolve(`@expo-google-fonts/arimo/${weight}/Arimo_${weight}.ttf`),
);
const BEYOND_THE_FONTS = /[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{sc=Common}]/u;

/** As a PNG, which every version of Word and LibreOffice shows alike. */
export function picture({ svg, path, title }: Picture): Paragraph {
  const font = { fontFiles: FONTS, sansSerifFamily: 'Arimo', loadSystemFonts: BEYOND_THE_FONTS.test(svg) };
  const image = new Resvg(svg, { font, fitTo: { mode: 'zoom', value: SHARPNESS } }).render();
  const scale = Math.min(1 / SHARPNESS, WIDEST / image.width, TALLEST / image.height);
  const run = new ImageRun({
    type: 'png',
    data: image.asPng(),
    transformation: { width: image.width * scale, height: image.height * scale },
    altText: { name: path, description: title },
  });
  return new Paragraph({ keepNext: true, children: [run] });
}

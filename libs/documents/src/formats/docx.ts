import mammoth from 'mammoth';
import { contentOf, parseHtml } from '../html-content.js';
import { Archive } from '../office/archive.js';
import { readProse } from '../prose.js';
import type { Reader } from '../reader.js';

const STYLES = [
  "p[style-name='Title'] => h1:fresh",
  "p[style-name^='toc '] => p.toc:fresh",
  "p[style-name='table of figures'] => p.toc:fresh",
  "p[style-name='Bibliography'] => p.bibliography:fresh",
  "p[style-name^='EndNote Bibliography'] => p.bibliography:fresh",
  "p[style-name^='List Bullet'] => ul > li:fresh",
];

export const read: Reader = ({ bytes }, onProgress) =>
  Archive.read(bytes, 'Word', async (archive) => {
    await archive.verify();
    onProgress(0.2);
    const { value: html } = await mammoth.convertToHtml(
      { buffer: Buffer.from(bytes) },
      {
        styleMap: STYLES,
        includeEmbeddedStyleMap: false,
        externalFileAccess: false,
        convertImage: mammoth.images.imgElement(() => Promise.resolve({ src: '' })),
      },
    );
    return readProse(contentOf(parseHtml(html)));
  });

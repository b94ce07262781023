import fs from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import MarkdownIt from 'markdown-it';

export const ROOT = fileURLToPath(new URL('../../..', import.meta.url));

export const read = (path) => fs.readFileSync(join(ROOT, path), 'utf8');

const tokensOf = (page) => new MarkdownIt().parse(read(page), {});

export const samplesIn = (page) =>
  tokensOf(page)
    .filter(({ type }) => type === 'fence')
    .map(({ content }) => content);

export const linksIn = (page) =>
  tokensOf(page)
    .flatMap(({ children }) => children ?? [])
    .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? []);

export const anchorsIn = (page) =>
  tokensOf(page)
    .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
    .map(({ content }) =>
      content
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );

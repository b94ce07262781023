import { posix } from 'node:path';
import type { Report, ReportFile } from '@warrant/contracts';
import { zipSync } from 'fflate';
import { documentOf } from '../document/document.js';
import { markdownOf } from '../markdown/render.js';

/** The report as Markdown, with its charts as pictures, and the files that its mission made. */
export function renderZip(report: Report): Uint8Array {
  const nodes = documentOf(report);
  const files: ReportFile[] = [
    { path: 'report.md', text: markdownOf(nodes) },
    ...nodes.flatMap((node) => (node.type === 'picture' ? { path: node.path, text: node.svg } : [])),
    ...(report.files ?? []),
  ];
  const unique = pathNamer();
  return zipSync(
    Object.fromEntries(
      files.map(({ path, text, encoding }) => [unique(safePath(path)), Buffer.from(text, encoding)]),
    ),
  );
}

/** Names that Windows keeps for devices, and the one that the zip library would lose. */
const RESERVED = /^(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|__proto__$)/i;

/** A path that stays inside the folder that it is unpacked in, on any system. */
function safePath(path: string): string {
  const parts = path.split(/[\\/]/).filter((part) => /[^. ]/.test(part));
  const named = parts.map((part) => part.replace(/[\p{C}<>:"|?*]|[. ]$/gu, '_').replace(RESERVED, '_'));
  return named.join('/') || 'file';
}

/** No file overwrites another, even where case does not count. */
function pathNamer(): (path: string) => string {
  const taken = new Set<string>();
  return (path) => {
    const { dir, name, ext } = posix.parse(path);
    let free = path;
    for (let copy = 2; taken.has(free.toLowerCase()); copy++)
      free = posix.join(dir, `${name} (${copy})${ext}`);
    taken.add(free.toLowerCase());
    return free;
  };
}

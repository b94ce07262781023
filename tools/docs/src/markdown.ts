export const code = (text: string) => `\`${text}\``;

export const table = (header: string[], rows: string[][]) =>
  [header, header.map(() => '---'), ...rows]
    .map(
      (cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|').replace(/\s+/g, ' ')).join(' | ')} |`,
    )
    .join('\n');

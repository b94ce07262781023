import { createInterface } from 'node:readline';

/** Text from documents and models must not be able to drive the terminal. */
const inert = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** Progress and questions go to standard error, so that standard output holds only the report's path. */
export const say = (text: string): void => void process.stderr.write(`${inert(text)}\n`);

/** A line that the next one overwrites. Only a terminal shows it. */
export function flash(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[2K${inert(text)}\r`);
}

let lines: AsyncIterator<string, undefined> | undefined;

/** Undefined when standard input has ended. */
export async function ask(question: string): Promise<string | undefined> {
  process.stderr.write(question);
  lines ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  const { value } = await lines.next();
  if (!process.stdin.isTTY) process.stderr.write('\n');
  return value?.trim();
}

import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Text from documents and models must not be able to drive the terminal. */
const inert = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, '');

/** Progress and questions go to standard error, so that standard output holds only the report's path. */
export const say = (text: string, stream: NodeJS.WritableStream = process.stderr): void =>
  void stream.write(`${inert(text)}\n`);

/** A line that the next one overwrites. Only a terminal shows it. */
export function flash(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[2K${inert(text)}\r`);
}

/** Undefined when standard input has ended. */
export async function ask(question: string): Promise<string | undefined> {
  return (await (process.stdin.isTTY ? askAtTerminal(question) : askPipe(question)))?.trim();
}

async function askAtTerminal(question: string): Promise<string | undefined> {
  // What was typed before the question appeared is thrown away: a stray "y" must not sign an unread draft.
  process.stdin.setRawMode(true).resume();
  await sleep(50);
  const editor = createInterface({ input: process.stdin, output: process.stderr, terminal: true });
  return new Promise<string | undefined>((resolve) => {
    editor.on('SIGINT', () => process.emit('SIGINT', 'SIGINT'));
    editor.on('close', () => resolve(undefined));
    editor.question(question, resolve);
  }).finally(() => editor.close());
}

let pipedLines: AsyncIterator<string, undefined> | undefined;

async function askPipe(question: string): Promise<string | undefined> {
  process.stderr.write(question);
  pipedLines ??= createInterface({ input: process.stdin, terminal: false })[Symbol.asyncIterator]();
  const { value } = await pipedLines.next();
  process.stderr.write('\n');
  return value;
}

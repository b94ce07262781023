import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';

/** Control characters but for line feed and tab, and those that reorder the text after them. */
const ACTIVE = /[^\P{Cc}\n\t]|[\u202a-\u202e\u2066-\u2069]/gu;

/** Text from documents, models and other people must not be able to drive the terminal. */
export const inert = (text: string): string => text.replace(ACTIVE, '');

/** Notices and questions go to standard error, so that standard output holds only results. */
export const say = (text: string, stream: NodeJS.WritableStream = process.stderr): void =>
  void stream.write(`${inert(text)}\n`);

export const print = (text: string): void => say(text, process.stdout);

/** Loses nothing: what `inert` would drop is escaped. Indented only for a terminal. */
export function printJson(value: unknown, indent = process.stdout.isTTY ? 2 : 0): void {
  const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  print(JSON.stringify(value, null, indent).replace(ACTIVE, escaped));
}

/** Progress, which only a terminal shows. */
export function tell(text: string): void {
  if (process.stderr.isTTY) say(text);
}

/** Progress that the next line overwrites. */
export function flash(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[2K${inert(text)}\r`);
}

/** Ends the process, once a slow reader at the other end of a pipe has had everything. */
export async function exit(code: number): Promise<never> {
  for (const stream of [process.stdout, process.stderr])
    await new Promise((resolve) => stream.write('', resolve));
  process.exit(code);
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
    // Where nothing else deals with Ctrl-C, it leaves the question unanswered.
    editor.on('SIGINT', () => {
      if (!process.emit('SIGINT', 'SIGINT')) editor.close();
    });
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

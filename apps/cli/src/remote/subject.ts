import { InvalidArgumentError, type Command, type OptionValues } from 'commander';
import type { Client, Paging } from '@warrant/client';
import type { Page } from '@warrant/contracts';
import { EXIT } from '../exit-codes.js';
import { addCommand, type Help } from '../help.js';
import type { Connector } from '../run/connect.js';
import { ask, exit, print, printJson, say, tell } from '../run/terminal.js';
import { table, type Columns } from './layout.js';

const LARGEST_PAGE = 200;

/** What a command has to say: `data` with --json, and otherwise `text`. */
export interface Reply {
  data?: unknown;
  text?: string;
  exitCode?: number;
}

export interface Call<Options> {
  /** The command's arguments, and the first of them by itself. */
  args: string[];
  id: string;
  options: Options & { json?: boolean };
  connector: Connector;
  /** Connects when it is first asked, so that a mistake can be refused before that. */
  client: () => Promise<Client>;
  refuse: (mistake: string) => never;
}

export function wholeNumber(text: string): number {
  if (!/^[1-9]\d{0,8}$/.test(text)) throw new InvalidArgumentError('Give a whole number, from 1.');
  return Number(text);
}

/** The commands on one kind of thing, such as `warrant session …`. */
export class Subject {
  private readonly group: Command;

  constructor(
    program: Command,
    private readonly noun: string,
    private readonly plural: string,
    help: Help,
  ) {
    this.group = addCommand(program, noun, help).alias(plural).helpCommand(false);
  }

  add<Options>(usage: string, help: Help, act: (call: Call<Options>) => Promise<Reply>): Command {
    const command = addCommand(this.group, usage, help).option('--json', 'print JSON');
    return command.action(async () => {
      // A reader such as `head` may leave before the end.
      process.stdout.once('error', (error: NodeJS.ErrnoException) =>
        process.exit(error.code === 'EPIPE' ? EXIT.complete : EXIT.failed),
      );
      const { args } = command;
      const options = command.opts<Call<Options>['options']>();
      const refuse = (mistake: string) => command.error(`error: ${mistake}`);
      const { withConnector } = await import('../run/connect.js');
      const reply = await withConnector((connector) =>
        act({ args, id: args[0] ?? '', options, connector, client: () => connector.client(), refuse }),
      );
      if (options.json && reply.data !== undefined) printJson(reply.data);
      else if (reply.text) print(reply.text);
      await exit(reply.exitCode ?? EXIT.complete);
    });
  }

  addList<Item>(
    help: Help,
    readPage: (client: Client, paging: Paging, filters: OptionValues) => Promise<Page<Item>>,
    columns: Columns<Item>,
  ): Command {
    return this.add<{ limit: number }>('list', help, async ({ client, options }) => {
      const items: Item[] = [];
      let cursor: string | undefined;
      do {
        const limit = Math.min(LARGEST_PAGE, options.limit - items.length);
        const page = await readPage(await client(), { limit, cursor }, options);
        items.push(...page.items);
        cursor = page.next_cursor ?? undefined;
      } while (cursor && items.length < options.limit);

      if (cursor || items.length > options.limit) say(`There are more than ${options.limit}. Raise --limit.`);
      if (items.length === 0) tell(`No ${this.plural} were found.`);
      const data = items.slice(0, options.limit);
      return { data, text: data.length > 0 ? table(data, columns) : undefined };
    })
      .alias('ls')
      .option('-L, --limit <count>', 'the most to list', wholeNumber, 50);
  }

  /** What cannot be undone is confirmed: at a terminal, or with --yes. */
  addRemoval(
    verb: 'delete' | 'revoke',
    summary: string,
    remove: (client: Client, id: string) => Promise<unknown>,
  ): void {
    const help = { summary, examples: [`${this.noun} ${verb} <id> --yes`] };
    this.add<{ yes?: boolean }>(`${verb} <id>`, help, async ({ client, id, options, refuse }) => {
      if (!options.yes) {
        if (!process.stdin.isTTY) refuse('this cannot be undone, so with no terminal to ask at, pass --yes.');
        const answer = await ask(`This cannot be undone. Really ${verb} the ${this.noun}? [y]es, [n]o: `);
        if (!/^y(es)?$/i.test(answer ?? '')) return { exitCode: EXIT.cancelled };
      }
      await remove(await client(), id);
      return { data: { [`${this.noun}_id`]: id, [`${verb}d`]: true }, text: `The ${this.noun} is ${verb}d.` };
    }).option('-y, --yes', 'do not ask');
  }
}

/** Work that a command sets going stops with it, if the services ran in its own process. */
export function warnIfNoServer(connector: Connector): void {
  if (connector.isHosting) say('No server is running, so the work waits for one. Run `warrant serve`.');
}

import { InvalidArgumentError, type Command } from 'commander';
import { addCommand } from './help.js';
import { exit } from './run/terminal.js';
import { SERVICES, type ServiceName } from './services.js';

function serviceNames(list: string): ServiceName[] {
  const names = list.split(',').map((name) => name.trim());
  if (names.every((name): name is ServiceName => Object.hasOwn(SERVICES, name))) return names;
  throw new InvalidArgumentError(`The services are ${Object.keys(SERVICES).join(', ')}.`);
}

export function addOperatorCommands(program: Command): void {
  addCommand(program, 'serve', {
    summary: 'Serve the console and the API.',
    examples: ['serve', 'serve --only gateway,hitl'],
  })
    .option('--only <services>', 'some of the six; needs DATABASE_URL, NATS_URL and REDIS_URL', serviceNames)
    .action(async ({ only }: { only?: ServiceName[] }) => (await import('./serve.js')).serveCommand(only));

  addCommand(program, 'mcp', {
    summary: 'Serve an assistant over standard input and output.',
    examples: ['mcp'],
    notes: 'It speaks the Model Context Protocol. No tool approves anything: a person does that.',
  }).action(async () => (await import('./mcp/command.js')).mcpCommand());

  addCommand(program, 'doctor', {
    summary: 'Test the settings, servers, model and sources.',
    examples: ['doctor'],
    notes:
      'It changes nothing, and makes one small call to each model and source. It exits with 1 if any test fails.',
  })
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) =>
      exit(await (await import('./doctor/doctor.js')).doctorCommand(options)),
    );

  addCommand(program, 'environment', {
    summary: 'List every setting, with its default and its meaning.',
    examples: ['environment', 'environment --json'],
  })
    .option('--json', 'print JSON')
    .action(async (options: { json?: boolean }) =>
      (await import('./environment.js')).environmentCommand(options),
    );

  addCommand(program, 'migrate', {
    summary: 'Bring the database up to date, as each start does.',
    examples: ['migrate'],
  }).action(async () => (await import('./migrate.js')).migrateCommand());

  addCommand(program, 'backup <file>', {
    summary: 'Write all data, as of one moment, to a new file.',
    examples: ['backup monday.backup'],
    notes: 'Warrant may be running.',
  }).action(async (path: string) => (await import('./backup/commands.js')).backupCommand(path));

  addCommand(program, 'restore <file>', {
    summary: 'Load a backup into an empty database.',
    examples: ['restore monday.backup', 'restore monday.backup --check'],
    notes: 'The database is the one in DATABASE_URL, or else in WARRANT_DATA_DIR.',
  })
    .option('--check', 'only check that the file is whole')
    .action(async (path: string, options: { check?: boolean }) =>
      (await import('./backup/commands.js')).restoreCommand(path, options),
    );
}

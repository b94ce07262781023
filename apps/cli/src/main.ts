import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { EXIT, MISTAKES } from './exit-codes.js';
import type { RunOptions } from './run/run.js';
import { say } from './run/terminal.js';
import { SERVICES, type ServiceName } from './services.js';

// Commands load what they need when they run, so that --help and mistakes are answered at once.

function serviceNames(list: string): ServiceName[] {
  const names = list.split(',').map((name) => name.trim());
  if (names.every((name): name is ServiceName => Object.hasOwn(SERVICES, name))) return names;
  throw new InvalidArgumentError(`The services are ${Object.keys(SERVICES).join(', ')}.`);
}

const program = new Command('warrant')
  .description('Research missions whose every statement opens onto its source sentence.')
  .exitOverride();

program
  .command('serve')
  .description('Run the services, all six unless --only says otherwise.')
  .option(
    '--only <services>',
    'some services, comma-separated; needs DATABASE_URL, NATS_URL and REDIS_URL',
    serviceNames,
  )
  .action(async ({ only }: { only?: ServiceName[] }) => {
    await (await import('./serve.js')).serveCommand(only);
  });

program
  .command('run')
  .description('Run one mission, ask for its approvals here, and write its report to a file.')
  .argument('<question>')
  .option('-f, --files <paths...>', 'search these files, rather than the whole library')
  .option('--examples', 'search the fictional example library, and nothing outside')
  .option('-m, --mission <id>', 'the mission (default: chosen from the question)')
  .option(
    '-i, --input <name=value...>',
    "the mission's inputs, as in draft=text.md, options=a,b or criteria=cost:1,safety:3",
  )
  .option('--agent <id>', 'the specialist who leads it (default: chosen from the question)')
  .option('--workers <ids...>', "workers to add to the mission's own, such as quality_assessor")
  .addOption(
    new Option('--autonomy <level>', 'how often to ask').choices(['strict', 'balanced', 'permissive']),
  )
  .option('-y, --yes', 'approve everything; the log and the report say that nobody looked')
  .option(
    '-o, --out <file>',
    'where the report goes, as .md, .html, .docx, .xlsx, .json, .bib, .ris, or .zip for a signed bundle (default: warrant-report-<session>.md)',
  )
  .addHelpText(
    'after',
    `
Examples:
  warrant run "Is veltrazine safe and effective for preventing migraine?" --examples
  warrant run "What is known about the safety of metformin?" --files label.pdf papers.jsonl --yes -o safety.md

It uses the server that holds WARRANT_DATA_DIR, or runs its own. For another, set WARRANT_URL and WARRANT_API_KEY.
Exit codes: ${Object.entries(EXIT)
      .map(([name, code]) => `${code} ${name}`)
      .join(', ')}.`,
  )
  .action(async (question: string, options: RunOptions) => {
    process.exit(await (await import('./run/run.js')).runCommand(question, options));
  });

program
  .command('verify')
  .description('Check a report bundle offline: its signature, its files and every quote.')
  .argument('<bundle>')
  .option('-k, --key <file>', "the installation's public key (default: the one in WARRANT_DATA_DIR)")
  .addHelpText(
    'after',
    '\nExit codes: 0 it verifies, 1 it was changed, 2 it cannot be read, 3 it is whole but there was no key to trust.',
  )
  .action(async (path: string, options: { key?: string }) => {
    process.exitCode = await (await import('./verify.js')).verifyCommand(path, options);
  });

program
  .command('mcp')
  .description('Serve the Model Context Protocol on standard input and output, for an assistant to use.')
  .addHelpText(
    'after',
    '\nIt finds Warrant as `run` does. No tool approves anything: a person does that in the console. See docs/mcp.md.',
  )
  .action(async () => {
    await (await import('./mcp/command.js')).mcpCommand();
  });

program
  .command('doctor')
  .description('Test the settings, the servers, the model and the sources, and say what to fix.')
  .addHelpText(
    'after',
    '\nIt changes nothing, and makes one small call to each model and source. It exits with 1 if any test fails.',
  )
  .action(async () => {
    process.exit(await (await import('./doctor/doctor.js')).doctorCommand());
  });

program
  .command('migrate')
  .description('Bring the database up to date, as every service also does when it starts.')
  .action(async () => {
    await (await import('./migrate.js')).migrateCommand();
  });

program
  .command('backup')
  .description('Write all data, as it stands at one moment, to a new file. Warrant may be running.')
  .argument('<file>')
  .action(async (path: string) => {
    await (await import('./backup/commands.js')).backupCommand(path);
  });

program
  .command('restore')
  .description('Load a backup into an empty database: the one in DATABASE_URL, or else in WARRANT_DATA_DIR.')
  .argument('<file>')
  .option('--check', 'only check that the file is whole')
  .action(async (path: string, options: { check?: boolean }) => {
    await (await import('./backup/commands.js')).restoreCommand(path, options);
  });

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? 0 : EXIT.usage);
  const { Problem } = await import('@warrant/contracts');
  const problem = error instanceof Problem ? error : undefined;
  if (problem) say(`warrant: ${problem.message}`);
  else console.error(error);
  process.exit(problem && MISTAKES.includes(problem.code) ? EXIT.usage : EXIT.failed);
}

import { Command } from 'commander';
import { VERSION } from '@warrant/contracts/version';
import { addOperatorCommands } from './operator-commands.js';
import { addApprovalCommands } from './remote/approvals.js';
import { addDocumentCommands } from './remote/documents.js';
import { addKeyCommands } from './remote/keys.js';
import { addMissionCommands } from './remote/missions.js';
import { addSessionCommands } from './remote/sessions.js';
import { addWatchCommands } from './remote/watches.js';
import { addRunCommands } from './run/commands.js';
import { inert } from './run/terminal.js';

const AFTERWORD = `
Examples:
  warrant run "Is veltrazine safe and effective for preventing migraine?" --examples
  warrant serve
  warrant session list --json

Commands use the Warrant that WARRANT_URL and WARRANT_API_KEY name, or else the one in WARRANT_DATA_DIR (.warrant).
Settings come from the environment, and from .env in the current folder.`;

/** Each command loads what it needs when it runs, so that --help and mistakes are answered at once. */
export function buildProgram(): Command {
  const program = new Command('warrant')
    .description('Research missions whose every statement opens onto its source sentence.')
    .version(VERSION)
    .addHelpText('after', AFTERWORD)
    .configureOutput({ outputError: (text, write) => write(inert(text)) })
    .showHelpAfterError('(Add --help to see how it is used.)')
    .exitOverride()
    .hook('preAction', async () => (await import('./env-file.js')).readEnvFile());

  addRunCommands(program.commandsGroup('Research:'));
  addMissionCommands(program);
  addSessionCommands(program);
  addApprovalCommands(program);
  addDocumentCommands(program);
  addWatchCommands(program);
  addOperatorCommands(program.commandsGroup('Operation:'));
  addKeyCommands(program);
  return program.helpCommand(false);
}

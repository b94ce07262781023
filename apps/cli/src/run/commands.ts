import { Option, type Command } from 'commander';
import { EXIT } from '../exit-codes.js';
import { addCommand } from '../help.js';
import type { RunOptions } from './run.js';
import { exit } from './terminal.js';

export const OUT_FORMATS = '.md, .html, .docx, .xlsx, .json, .bib, .ris, or .zip for a signed bundle';

export const SESSION_EXITS = `Exit codes: ${Object.entries(EXIT)
  .map(([name, code]) => `${code} ${name}`)
  .join(', ')}.`;

/** Those that `MissionOptions` holds. */
export const withMissionOptions = (command: Command): Command =>
  command
    .option('-f, --files <paths...>', 'search these files, rather than the whole library')
    .option('--examples', 'search the fictional example library, and nothing outside')
    .option('-m, --mission <id>', 'one of `warrant mission list` (default: chosen from the question)')
    .option(
      '-i, --input <name=value...>',
      "the mission's inputs, as in draft=text.md, options=a,b or criteria=cost:1,safety:3",
    )
    .option('--agent <id>', 'the specialist who leads it (default: chosen from the question)')
    .option('--workers <ids...>', "workers to add to the mission's own, such as quality_assessor")
    .addOption(
      new Option('--autonomy <level>', 'how often to ask').choices(['strict', 'balanced', 'permissive']),
    );

export function addRunCommands(program: Command): void {
  const run = addCommand(program, 'run <question>', {
    summary: 'Run a mission, approve it here and write its report.',
    examples: [
      'run "Is veltrazine safe and effective for preventing migraine?" --examples',
      'run "What is known about the safety of metformin?" --files label.pdf papers.ris --yes -o safety.docx',
      'run "Check this leaflet" --mission critique --files leaflet.md label.pdf --input draft=leaflet.md',
    ],
    notes: SESSION_EXITS,
  });
  withMissionOptions(run)
    .option('-y, --yes', 'approve everything; the log and the report say that nobody looked')
    .option('-o, --out <file>', `the report, as ${OUT_FORMATS} (default: warrant-report-<session>.md)`)
    .option('--json', 'print the outcome as JSON')
    .action(async (question: string, options: RunOptions) =>
      exit(await (await import('./run.js')).runCommand(question, options)),
    );

  addCommand(program, 'verify <bundle>', {
    summary: "Check a bundle's signature, files and quotes, offline.",
    examples: ['verify report.zip', 'verify report.zip --key signing-key.pem'],
    notes:
      'Exit codes: 0 it verifies, 1 it was changed, 2 it cannot be read, 3 it is whole but there was no key to trust.',
  })
    .option('-k, --key <file>', "the installation's public key (default: the one in WARRANT_DATA_DIR)")
    .option('--json', 'print JSON')
    .action(async (path: string, options: { key?: string; json?: boolean }) =>
      exit(await (await import('../verify.js')).verifyCommand(path, options)),
    );
}

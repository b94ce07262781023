#!/usr/bin/env node
import { inspect } from 'node:util';
import { CommanderError } from 'commander';
import { EXIT, MISTAKES } from './exit-codes.js';
import { buildProgram } from './program.js';
import { exit, say } from './run/terminal.js';

try {
  await buildProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) await exit(error.exitCode === 0 ? 0 : EXIT.usage);
  const { Problem } = await import('@warrant/contracts');
  const problem = error instanceof Problem ? error : undefined;
  say(problem ? `warrant: ${problem.message}` : inspect(error));
  await exit(problem && MISTAKES.includes(problem.code) ? EXIT.usage : EXIT.failed);
}

import { spawnSync } from 'node:child_process';
import { entryPoint } from '@warrant/testing';
import { buildProgram } from './program.js';

const leaves = (command) => (command.commands.length > 0 ? command.commands.flatMap(leaves) : [command]);
const nameOf = (command) => (command.parent ? `${nameOf(command.parent)} ${command.name()}` : command.name());

function examplesOf(command) {
  let help = '';
  command.configureOutput({ writeOut: (text) => (help += text) }).outputHelp();
  return [...help.split('Examples:')[1].matchAll(/^ {2}warrant (.+)$/gm)].map(([, example]) => example);
}

it.each(leaves(buildProgram()).map((command) => [nameOf(command), examplesOf(command)]))(
  '%s has examples that it accepts',
  async (name, examples) => {
    expect(examples).not.toEqual([]);
    for (const example of examples) {
      const program = buildProgram().hook('preAction', (_, command) => {
        throw new Error(`Reached ${nameOf(command)}.`);
      });
      const words = example.match(/"[^"]*"|'[^']*'|\S+/g).map((word) => word.replace(/^["']|["']$/g, ''));
      await expect(program.parseAsync(words, { from: 'user' })).rejects.toThrow(`Reached ${name}.`);
    }
  },
);

it('loads no library but its parser to answer --help', () => {
  const { stderr } = spawnSync(process.execPath, [entryPoint('cli'), '--help'], {
    env: { NODE_DEBUG: 'esm' },
    encoding: 'utf8',
  });
  expect(new Set(stderr.match(/(?<=node_modules\/)[\w@.-]+/g))).toEqual(new Set(['commander']));
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cleanEnvironment, entryPoint, eventually } from '@warrant/testing';

/** A folder to run commands in. Whatever is still running after a test is killed. */
export function useTerminal() {
  const folder = fs.mkdtempSync(join(tmpdir(), 'warrant-terminal-'));
  const commands = [];

  afterEach(() => Promise.all(commands.splice(0).map((command) => command.kill('SIGKILL'))));
  afterAll(() => fs.rmSync(folder, { recursive: true }));

  /** Standard input stays open, unless there is an `input` to pipe in. */
  function launch(args, { env, input, program = [entryPoint('cli')] } = {}) {
    const child = spawn(process.execPath, [...program, ...args], {
      cwd: folder,
      env: { ...cleanEnvironment(), PORT: '0', ...env },
    });
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output))
      child[name].setEncoding('utf8').on('data', (text) => (output[name] += text));
    if (input !== undefined) child.stdin.end(input);
    const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
    const command = {
      ended,
      type: (text) => child.stdin.write(text),
      shows: (pattern) =>
        eventually(`${pattern} to be shown`, () => pattern.exec(output.stdout + output.stderr)),
      kill: (signal) => (child.kill(signal), ended),
    };
    commands.push(command);
    return command;
  }
  return { folder, launch };
}

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { eventually } from '@warrant/testing';

/** What npm needs to reach its registry and its cache. No setting of Warrant's is inherited. */
const FOR_NPM =
  /^(HOME|TMPDIR|NODE_EXTRA_CA_CERTS|npm_config_(registry|cache|userconfig|globalconfig)|\w+_proxy)$/i;

/** A shell whose global packages go to a scratch folder, outside the checkout. */
export function useShell() {
  const scratch = fs.mkdtempSync(join(tmpdir(), 'warrant-install-'));
  const prefix = join(scratch, 'global');
  // Without the checkout's own programs, which `npm test` puts there.
  const path = process.env.PATH.split(delimiter).filter((folder) => !folder.includes('node_modules'));
  const env = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => FOR_NPM.test(name))),
    PATH: [join(prefix, 'bin'), ...path].join(delimiter),
    npm_config_prefix: prefix,
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
    WARRANT_SOURCES: 'none',
    PORT: '0',
  };
  const running = new Map();

  async function stopAll() {
    for (const pid of running.keys()) process.kill(-pid, 'SIGKILL');
    await Promise.allSettled(running.values());
  }
  afterEach(stopAll);
  afterAll(async () => {
    await stopAll();
    await fs.promises.rm(scratch, { recursive: true });
  }, 120_000);

  /** Every question is answered with yes. `ended` gives standard output, or rejects with all that was said. */
  function launch(script, cwd, settings) {
    const child = spawn('bash', ['-ec', script], { cwd, env: { ...env, ...settings }, detached: true });
    const said = { stdout: '', stderr: '' };
    for (const name of Object.keys(said))
      child[name].setEncoding('utf8').on('data', (text) => (said[name] += text));
    child.stdin.on('error', () => undefined).end('y\n'.repeat(10));
    const ended = once(child, 'close').then(([code]) => {
      running.delete(child.pid);
      if (code !== 0) throw new Error(`${script}\nexited with ${code}:\n${said.stdout}${said.stderr}`);
      return said.stdout;
    });
    running.set(child.pid, ended);
    return { said, ended };
  }

  return {
    prefix,
    run: (script, cwd, settings) => launch(script, cwd, settings).ended,
    folder: (name) => fs.mkdirSync(join(scratch, name), { recursive: true }),
    /** Starts a server in a folder, and gives its address and key. It lasts until the test ends. */
    async serve(script, cwd) {
      const { said, ended } = launch(script, cwd);
      const [, url] = await Promise.race([
        ended,
        eventually('the server', () => /ready at (\S+)/.exec(said.stdout)),
      ]);
      return { url, key: JSON.parse(fs.readFileSync(join(cwd, '.warrant/key.json'), 'utf8')).api_key };
    },
  };
}

import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';

import { Problem } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { verifyBundle } from '@warrant/report';
import { EXIT } from './exit-codes.js';
import { publicKeyPath } from './local-files.js';
import { print, printJson } from './run/terminal.js';

const read = (path: string) =>
  readFile(path).catch((cause: unknown) => {
    throw new Problem(
      'invalid_input',
      `${path} cannot be read (${String((cause as NodeJS.ErrnoException).code)}).`,
    );
  });

/** Needs no server and no network. */
export async function verifyCommand(
  path: string,
  options: { key?: string; json?: boolean },
): Promise<number> {
  const local = publicKeyPath(new Config(process.env).dataDirectory);
  const keyPath = options.key ?? (existsSync(local) ? local : undefined);
  const { faults, quotes, fingerprint, report } = verifyBundle(
    await read(path),
    keyPath && (await read(keyPath)).toString(),
  );
  const code = report ? (keyPath ? EXIT.complete : EXIT.partial) : EXIT.failed;
  if (options.json) {
    const [title, sign_off] = [report?.title ?? null, report?.sign_off ?? null];
    const [whole, verified] = [code !== EXIT.failed, code === EXIT.complete];
    printJson({ verified, whole, faults, quotes, fingerprint, title, sign_off });
    return code;
  }
  if (!report) {
    print([`${path} does NOT verify:`, ...faults].join('\n  '));
    return code;
  }

  const { title, sign_off, claims } = report;
  const signer =
    sign_off &&
    `${sign_off.name} (${sign_off.role}) at ${sign_off.at}${sign_off.unattended ? ', unattended' : ''}`;
  const lines = [
    keyPath ? `${path} verifies against ${keyPath}.` : `${path} is whole, but who made it is NOT confirmed.`,
    title,
    signer ? `Signed off by ${signer}.` : 'Released by policy, with no sign-off.',
    `All ${quotes} quotes of its ${claims.length} statements are in their sources.`,
    `Key fingerprint: ${fingerprint}`,
    ...(keyPath
      ? []
      : [
          "Only the key inside the bundle was to hand. Pass the installation's own with --key; it is at GET /api/signing-key.",
        ]),
  ];
  print(lines.join('\n  '));
  return code;
}

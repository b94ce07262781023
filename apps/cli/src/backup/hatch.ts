import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, get, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Readable } from 'node:stream';
import { Problem } from '@warrant/contracts';
import { Log, type Host } from '@warrant/platform';
import { backUp, Database, sha256 } from '@warrant/store';
import { addressFile } from '../local-files.js';

/** A backup holds the database's one connection, so a reader that stalls is dropped. */
const STALLED_MS = 20_000;

/**
 * Only the process that holds an embedded database can read it, so it hands out backups: on loopback, apart from
 * the API, and to whoever can read a secret in the data directory, and so could read the database's files too.
 */
export async function openHatch(host: Host): Promise<{ port: number; secret: string }> {
  const secret = randomBytes(32).toString('base64url');
  const server = createServer(({ headers }, response) => {
    if (sha256(headers.authorization ?? '') !== sha256(secret)) return void response.writeHead(401).end();
    backUp(host.get(Database), response).catch((error: unknown) => {
      host.get(Log).failure('A backup failed', error);
      response.destroy();
    });
  });
  await once(server.setTimeout(STALLED_MS).listen(0, '127.0.0.1').unref(), 'listening');
  return { port: (server.address() as AddressInfo).port, secret };
}

export async function fetchThroughHatch(directory: string): Promise<Readable> {
  const hatch = addressFile(directory).read()?.hatch;
  if (hatch) {
    const request = get({ host: '127.0.0.1', port: hatch.port, headers: { authorization: hatch.secret } });
    const [response] = (await once(request, 'response').catch(() => [])) as IncomingMessage[];
    if (response?.statusCode === 200) return response;
  }
  throw new Problem('unavailable', `A process holds ${directory}, but is not serving. Try again once it is.`);
}

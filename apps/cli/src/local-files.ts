import fs from 'node:fs';
import { join } from 'node:path';

/** A small JSON file in the data directory, which only its owner can read. */
class LocalFile<Value> {
  readonly path: string;

  constructor(
    private readonly directory: string,
    name: string,
  ) {
    this.path = join(directory, name);
  }

  read(): Value | undefined {
    return fs.existsSync(this.path) ? (JSON.parse(fs.readFileSync(this.path, 'utf8')) as Value) : undefined;
  }

  write(value: Value): void {
    fs.mkdirSync(this.directory, { recursive: true, mode: 0o700 });
    fs.writeFileSync(`${this.path}.new`, `${JSON.stringify(value)}\n`, { mode: 0o600, flush: true });
    fs.renameSync(`${this.path}.new`, this.path);
  }
}

/** The key with which `warrant run` acts. Whoever can read it could read the database beside it anyway. */
export const keyFile = (directory: string) =>
  new LocalFile<{ tenant_id: string; api_key: string }>(directory, 'key.json');

/** Where the process that holds the directory listens. It outlives a killed process, hence the process id. */
export const addressFile = (directory: string) =>
  new LocalFile<{ url: string; pid: number; hatch: { port: number; secret: string } }>(
    directory,
    'server.json',
  );

/** The key against which `warrant verify` checks bundles. */
export const publicKeyPath = (directory: string) => join(directory, 'signing-key.pem');

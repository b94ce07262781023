import { readdir, readFile, writeFile } from 'node:fs/promises';
import { Client } from '@warrant/client';
import type { Config, Host } from '@warrant/platform';
import { openHatch } from './backup/hatch.js';
import { addressFile, keyFile, publicKeyPath } from './local-files.js';

const LOCAL = 'local';
const EXAMPLES = new URL('../examples/', import.meta.url);

/** Gives the data directory its own tenant and key, and tells other commands where this process listens. */
export async function openForLocalUse(
  host: Host,
  { dataDirectory }: Config,
): Promise<{ key: string; made: boolean }> {
  const { Keys, Signer, Tenants } = await import('@warrant/gateway');
  const [keys, tenants, file] = [host.get(Keys), host.get(Tenants), keyFile(dataDirectory)];
  let saved = file.read();
  const made = !saved || !(await keys.identify(saved.api_key));
  if (!saved || made) {
    // The key was revoked, or the data came from a backup.
    const kept = (await tenants.list()).find(({ name }) => name === LOCAL);
    saved = kept
      ? {
          tenant_id: kept.tenant_id,
          api_key: (await keys.create(kept.tenant_id, null, { name: 'admin', role: 'admin' })).api_key,
        }
      : await withExamples(host, await tenants.create(LOCAL));
    file.write(saved);
  }
  await writeFile(publicKeyPath(dataDirectory), await host.get(Signer).publicKey());
  addressFile(dataDirectory).write({ url: host.url, pid: process.pid, hatch: await openHatch(host) });
  return { key: saved.api_key, made };
}

async function withExamples(host: Host, tenant: { tenant_id: string; api_key: string }) {
  const { Uploads } = await import('@warrant/gateway');
  const client = new Client({ url: host.url, key: tenant.api_key });
  const loading = (await readdir(EXAMPLES)).map(async (name) => {
    const bytes = await readFile(new URL(name, EXAMPLES));
    await client.whenRead((await host.get(Uploads).add(tenant.tenant_id, { name, bytes }, null)).document_id);
  });
  await Promise.all(loading);
  return tenant;
}

import { readdir, readFile, writeFile } from 'node:fs/promises';
import { Client } from '@warrant/client';
import { CreateTenant } from '@warrant/contracts';
import type { Config, Host } from '@warrant/platform';
import { Database } from '@warrant/store';
import { addressFile, keyFile, publicKeyPath } from './local-files.js';

const EXAMPLES = new URL('../examples/', import.meta.url);

/** Gives the data directory its own tenant and key, and tells other commands where this process listens. */
export async function openForLocalUse(
  host: Host,
  { dataDirectory, embedded }: Config,
): Promise<{ key: string; made: boolean }> {
  const { Keys, Signer } = await import('@warrant/gateway');
  const [keys, file] = [host.get(Keys), keyFile(dataDirectory)];
  let saved = file.read();
  const made = !saved || !(await keys.identify(saved.api_key));
  if (!saved || made) {
    const [kept] = saved
      ? await host
          .get(Database)
          .query<{ tenant_id: string }>(saved.tenant_id, 'select tenant_id from tenants')
      : [];
    saved = kept
      ? {
          ...kept,
          api_key: (await keys.create(kept.tenant_id, null, { name: 'admin', role: 'admin' })).api_key,
        }
      : await withExamples(host, await keys.createTenant(CreateTenant.parse({ name: 'local' })));
    file.write(saved);
  }
  await writeFile(publicKeyPath(dataDirectory), await host.get(Signer).publicKey());
  if (embedded) addressFile(dataDirectory).write({ url: host.url, pid: process.pid });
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

import { Config, type Host } from '@warrant/platform';
import { isLoopback } from '../http/loopback.js';
import { Keys } from './keys.js';
import { IdentitySettings } from './settings.js';
import { SignIns } from './sign-ins.js';

/** A link that signs a browser in with this key. There is none where others may reach Warrant, since its output is then a log. */
export async function signInLink(host: Host, key: string): Promise<string | undefined> {
  const { embedded, values } = host.get(Config);
  if (!embedded || !isLoopback(values.HOST) || host.get(IdentitySettings).publicOrigin) return undefined;
  const caller = await host.get(Keys).identify(key);
  // In the fragment, which a browser sends to no server.
  return caller && `${host.url}/sign-in#ticket=${await host.get(SignIns).ticket(caller)}`;
}

import type { Host } from '@warrant/platform';
import { Keys } from './keys.js';

/** Prints the operator's key on the one start that makes it. */
export async function showOperatorKey(host: Host): Promise<void> {
  const key = await host.get(Keys).makeOperatorKey();
  if (key)
    console.log(
      `Operator key: ${key}\n  It creates tenants (POST /api/tenants), and is shown only this once.`,
    );
}

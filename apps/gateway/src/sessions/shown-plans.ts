import { withoutWording, type Hash, type Plans, type SessionAddress } from '@warrant/contracts';
import type { Blobs, Database } from '@warrant/store';

/** Plans are shown while the judge still reads them. Once it has faulted their wording, that is shown no more. */
export async function shownPlans(
  database: Database,
  blobs: Blobs,
  { tenant_id, session_id }: SessionAddress,
  hash: Hash,
): Promise<Plans> {
  const plans = await blobs.get<Plans>(tenant_id, hash);
  if (plans.mode !== 'model') return plans;
  const faulted = await database.query(
    tenant_id,
    `select from session_events where session_id = $1 and type = 'plan_wording_withheld' and body ->> 'plan' = $2`,
    [session_id, hash],
  );
  return faulted.length > 0 ? withoutWording(plans) : plans;
}

import { Name, Problem, Role } from '@warrant/contracts';
import { isUuid } from '@warrant/store';
import type { OidcSettings } from './settings.js';

export type Claims = Record<string, unknown> & { iss?: string; sub?: string; iat?: number };

/** Someone for whom the identity provider vouches. */
export interface Person {
  tenant_id: string;
  subject: string;
  name?: string;
  role: Role;
  vouched_at: Date;
}

/** Throws `forbidden` unless the claims give one tenant and a role. */
export function personOf(claims: Claims, settings: OidcSettings): Person {
  const { OIDC_TENANT_ID, OIDC_TENANT_CLAIM, OIDC_ROLE_CLAIM, OIDC_ROLES } = settings;
  const [tenant_id, ...others] = OIDC_TENANT_ID ? [OIDC_TENANT_ID] : valuesOf(claims, OIDC_TENANT_CLAIM);
  if (typeof tenant_id !== 'string' || !isUuid(tenant_id) || others.length > 0)
    throw new Problem('forbidden', `The claim "${OIDC_TENANT_CLAIM}" must hold the id of one tenant.`);

  const held = valuesOf(claims, OIDC_ROLE_CLAIM);
  const granted = OIDC_ROLES.filter(([value]) => held.includes(value)).map(([, role]) => role);
  const role = Role.options.findLast((one) => granted.includes(one));
  if (!role) throw new Problem('forbidden', `The claim "${OIDC_ROLE_CLAIM}" gives you no role in Warrant.`);

  return {
    tenant_id: tenant_id.toLowerCase(),
    subject: JSON.stringify([claims.iss, claims.sub]),
    name: [claims.name, claims.email, claims.preferred_username]
      .map((one) => Name.safeParse(one).data)
      .find(Boolean),
    role,
    vouched_at: new Date((claims.iat ?? 0) * 1000),
  };
}

/** A claim by its whole name, which may be a URL, or else by a path such as `realm_access.roles`. */
function valuesOf(claims: Claims, name: string): unknown[] {
  const nested = name
    .split('.')
    .reduce<unknown>((within, part) => (within as Claims | undefined)?.[part], claims);
  return [claims[name] ?? nested ?? []].flat();
}

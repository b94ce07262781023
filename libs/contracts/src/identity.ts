import { z } from 'zod';

export const Role = z.enum(['viewer', 'analyst', 'reviewer', 'clinician', 'admin']);
export type Role = z.infer<typeof Role>;

/** Whoever holds a key. */
export const Actor = z.object({ key_id: z.string(), name: z.string(), role: Role });
export type Actor = z.infer<typeof Actor>;

export const SignIn = z.union(
  [z.strictObject({ key: z.string().trim() }), z.strictObject({ ticket: z.string() })],
  { error: 'Send either {key} or {ticket}.' },
);
export type SignIn = z.infer<typeof SignIn>;

/** For `oidc`, send the browser to `url`. It comes back signed in, or to `/sign-in#error=…`. */
export interface SignInMethods {
  methods: ({ id: 'key' } | { id: 'oidc'; name: string; url: string })[];
}

export interface Me extends Actor {
  tenant_id: string;
  tenant_name: string;
  permissions: Permission[];
  /** When the credential that asked stops working. */
  expires_at: string | null;
}

/** A request that carries the sign-in cookie and changes anything must set this header to `1`. */
export const CSRF_HEADER = 'x-warrant-csrf';

const GRANTS = {
  read: ['viewer', 'analyst', 'reviewer', 'clinician', 'admin'],
  run: ['analyst', 'reviewer', 'clinician', 'admin'],
  review: ['reviewer', 'clinician', 'admin'],
  manage: ['admin'],
} satisfies Record<string, Role[]>;

export type Permission = keyof typeof GRANTS;

export const may = (role: Role, permission: Permission): boolean =>
  (GRANTS[permission] as Role[]).includes(role);

export const permissionsOf = (role: Role): Permission[] =>
  (Object.keys(GRANTS) as Permission[]).filter((permission) => may(role, permission));

/** Analysts control their own sessions; reviewers control anyone's. */
export const mayControl = (actor: Actor, ownerKeyId: string): boolean =>
  may(actor.role, actor.key_id === ownerKeyId ? 'run' : 'review');

import { z } from 'zod';

export const Role = z.enum(['viewer', 'analyst', 'reviewer', 'clinician', 'admin']);
export type Role = z.infer<typeof Role>;

/** Whoever holds a key. */
export const Actor = z.object({ key_id: z.string(), name: z.string(), role: Role });
export type Actor = z.infer<typeof Actor>;

const GRANTS = {
  read: ['viewer', 'analyst', 'reviewer', 'clinician', 'admin'],
  run: ['analyst', 'reviewer', 'clinician', 'admin'],
  review: ['reviewer', 'clinician', 'admin'],
  manage: ['admin'],
} satisfies Record<string, Role[]>;

export type Permission = keyof typeof GRANTS;

export const may = (role: Role, permission: Permission): boolean =>
  (GRANTS[permission] as Role[]).includes(role);

/** Analysts control their own sessions; reviewers control anyone's. */
export const mayControl = (actor: Actor, ownerKeyId: string): boolean =>
  may(actor.role, actor.key_id === ownerKeyId ? 'run' : 'review');

import { parseInput, Role } from '@warrant/contracts';
import { z } from 'zod';
import { isLoopback } from '../../http/loopback.js';

const needed = z.string({ error: 'must be set when OIDC_ISSUER is' });

const isSafe = ({ protocol, hostname }: URL) => protocol === 'https:' || isLoopback(hostname);

const Grant = z
  .string()
  .transform((pair) => [
    pair.slice(0, Math.max(0, pair.lastIndexOf('='))).trim(),
    pair.split('=').at(-1)?.trim(),
  ])
  .pipe(z.tuple([z.string().min(1, 'must be pairs such as medical-affairs=analyst'), Role]));

const Variables = z
  .object({
    WARRANT_PUBLIC_URL: needed,
    OIDC_ISSUER: z
      .url({
        protocol: /^https?$/,
        abort: true,
        error: 'must be an address such as https://login.example.org',
      })
      .refine((url) => isSafe(new URL(url)), 'must use HTTPS'),
    OIDC_CLIENT_ID: needed,
    OIDC_CLIENT_SECRET: z.string().optional(),
    OIDC_AUDIENCE: z.string().optional(),
    OIDC_NAME: z.string().default('single sign-on'),
    OIDC_SCOPES: z.string().default('openid profile email'),
    OIDC_TENANT_CLAIM: z.string().default('warrant_tenant'),
    OIDC_TENANT_ID: z.guid().optional(),
    OIDC_ROLE_CLAIM: z.string().default('warrant_role'),
    OIDC_ROLES: z
      .string()
      .transform((list) => list.split(','))
      .pipe(z.array(Grant))
      .default(Role.options.map((role): [string, Role] => [role, role])),
  })
  .refine(({ OIDC_AUDIENCE, OIDC_CLIENT_ID }) => OIDC_AUDIENCE !== OIDC_CLIENT_ID, {
    path: ['OIDC_AUDIENCE'],
    error: 'must differ from OIDC_CLIENT_ID, or an ID token would pass for an access token',
  });

export type OidcSettings = z.infer<typeof Variables>;

export const readOidcSettings = (env: Record<string, string | undefined>): OidcSettings | undefined =>
  env.OIDC_ISSUER ? parseInput(Variables, env, 'wrong_setting') : undefined;

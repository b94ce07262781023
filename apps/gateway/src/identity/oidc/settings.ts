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

export const OidcVariables = z
  .object({
    WARRANT_PUBLIC_URL: needed,
    OIDC_ISSUER: z
      .url({
        protocol: /^https?$/,
        abort: true,
        error: 'must be an address such as https://login.example.org',
      })
      .refine((url) => isSafe(new URL(url)), 'must use HTTPS')
      .describe(
        'An OpenID Connect provider. It must be HTTPS, except on loopback, and needs `WARRANT_PUBLIC_URL`',
      ),
    OIDC_CLIENT_ID: needed.describe("Warrant's id at the provider"),
    OIDC_CLIENT_SECRET: z
      .string()
      .optional()
      .describe('Sent by HTTP Basic. Leave it unset for a public client'),
    OIDC_AUDIENCE: z
      .string()
      .optional()
      .describe(
        "Set it to accept the provider's JWT access tokens for this audience as `Authorization: Bearer`",
      ),
    OIDC_NAME: z.string().default('single sign-on').describe('What the sign-in page calls the provider'),
    OIDC_SCOPES: z.string().default('openid profile email').describe('The scopes to ask for'),
    OIDC_TENANT_CLAIM: z.string().default('warrant_tenant').describe("The claim that holds the tenant's id"),
    OIDC_TENANT_ID: z.guid().optional().describe('Puts everyone in this tenant, in place of that claim'),
    OIDC_ROLE_CLAIM: z
      .string()
      .default('warrant_role')
      .describe('The claim that holds roles or groups, or a path such as `realm_access.roles`'),
    OIDC_ROLES: z
      .string()
      .transform((list) => list.split(','))
      .pipe(z.array(Grant))
      .default(Role.options.map((role): [string, Role] => [role, role]))
      .describe(
        "Which of its values give which role, as in `drug-safety=clinician,it=admin`. By default, each role's own name",
      ),
  })
  .refine(({ OIDC_AUDIENCE, OIDC_CLIENT_ID }) => OIDC_AUDIENCE !== OIDC_CLIENT_ID, {
    path: ['OIDC_AUDIENCE'],
    error: 'must differ from OIDC_CLIENT_ID, or an ID token would pass for an access token',
  });

export type OidcSettings = z.infer<typeof OidcVariables>;

export const readOidcSettings = (env: Record<string, string | undefined>): OidcSettings | undefined =>
  env.OIDC_ISSUER ? parseInput(OidcVariables, env, 'wrong_setting') : undefined;

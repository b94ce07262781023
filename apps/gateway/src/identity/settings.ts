import { Injectable } from '@nestjs/common';
import { parseInput } from '@warrant/contracts';
import { Config } from '@warrant/platform';
import { z } from 'zod';
import { OidcVariables, readOidcSettings, type OidcSettings } from './oidc/settings.js';

const Origin = z
  .url({ protocol: /^https?$/, error: 'must be an address such as https://warrant.example.org' })
  .transform((url) => new URL(url).origin);

const Variables = z.object({
  WARRANT_PUBLIC_URL: Origin.optional().describe(
    'Where browsers reach the gateway, such as `https://warrant.example.org`',
  ),
  WARRANT_CORS_ORIGINS: z
    .string()
    .transform((list) => list.split(','))
    .pipe(z.array(Origin))
    .default([])
    .describe('Other origins whose pages may call the API, with a key and never the cookie'),
  WARRANT_SIGN_IN_HOURS: z.coerce
    .number()
    .positive()
    .max(720)
    .default(12)
    .describe('How long a sign-in lasts'),
});

export const SignInVariables = Variables.extend(OidcVariables.shape).extend(Variables.shape);

@Injectable()
export class IdentitySettings {
  /** Where browsers reach the gateway, when that is not where it listens. */
  readonly publicOrigin?: string;
  readonly corsOrigins: string[];
  readonly signInMs: number;
  readonly oidc?: OidcSettings;

  constructor({ env }: Config) {
    const set = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
    const values = parseInput(Variables, set, 'wrong_setting');
    this.publicOrigin = values.WARRANT_PUBLIC_URL;
    this.corsOrigins = values.WARRANT_CORS_ORIGINS;
    this.signInMs = values.WARRANT_SIGN_IN_HOURS * 3_600_000;
    this.oidc = readOidcSettings(set);
  }
}

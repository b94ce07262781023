import { resolve } from 'node:path';
import { parseInput, Problem } from '@warrant/contracts';
import type { DatabaseLocation } from '@warrant/store';
import { z } from 'zod';

const whole = (least: number, most: number) =>
  z.coerce
    .number({ error: `must be a whole number from ${least} to ${most}` })
    .int()
    .min(least)
    .max(most);

const url = (protocol: RegExp, example: string) =>
  z.url({ protocol, error: `must be a URL such as ${example}` }).optional();

export const ServiceVariables = z.object({
  HOST: z.string().default('127.0.0.1').describe('The address to listen on'),
  PORT: whole(0, 65_535).default(3000).describe('The port to listen on'),
  WARRANT_DATA_DIR: z
    .string()
    .default('.warrant')
    .describe('The embedded database, and the key that commands use. Only its owner can read it'),
  DATABASE_URL: url(/^postgres(ql)?$/, 'postgres://user:password@host:5432/warrant').describe(
    'Postgres. Set this and the next two, or none of them for the embedded default',
  ),
  NATS_URL: url(/^(nats|tls)$/, 'nats://host:4222').describe('NATS, with JetStream'),
  REDIS_URL: url(/^rediss?$/, 'redis://host:6379').describe('Redis'),
  WARRANT_ADMIN_KEY: z
    .string()
    .optional()
    .describe("The operator's key. Without it, one is made and shown at the first start"),
  WARRANT_NAMESPACE: z
    .string()
    .regex(/^\w{1,40}$/, 'must be letters, digits and underscores')
    .default('warrant')
    .describe('Keeps installations apart on one NATS and Redis'),
  WARRANT_DATABASE_POOL: whole(1, 1_000).default(8).describe('Connections to Postgres for each process'),
  WARRANT_WORKER_CONCURRENCY: whole(1, 100_000).default(256).describe('Model tasks at once in each process'),
  WARRANT_TOOL_CONCURRENCY: whole(1, 100_000).default(256).describe('Tool tasks at once in each process'),
  WARRANT_DRAIN_S: whole(0, 3_600)
    .default(3)
    .describe('How long tasks in hand may take to finish at SIGTERM, before they are handed back'),
  WARRANT_KEEP_ALIVE_MS: whole(50, 600_000)
    .default(5_000)
    .describe('How often an idle stream is written to, and reads the log again'),
  WARRANT_PARSE_SECONDS: whole(1, 86_400).default(300).describe('The longest that reading one file may take'),
  WARRANT_PARSE_MEGABYTES: whole(32, 65_536)
    .default(2_048)
    .describe('The most heap that reading one file may take'),
  WARRANT_SIGNING_KEY: z
    .string()
    .optional()
    .describe('The Ed25519 key that signs bundles, as PEM. Without it, one is made and kept in the database'),
  WARRANT_WEBHOOK_ORIGINS: z
    .string()
    .transform((list) => list.split(','))
    .pipe(
      z.array(z.url({ protocol: /^https?$/, error: 'must be addresses such as https://hooks.example.org' })),
    )
    .transform((urls) => urls.map((one) => new URL(one).origin))
    .default([])
    .describe('Where webhooks may go, comma-separated'),
  TWO_STAGE_ENABLED: z
    .stringbool({ error: 'must be true or false' })
    .prefault('true')
    .describe('Whether the two-stage chat route is on'),
  OTEL_EXPORTER_OTLP_ENDPOINT: url(/^https?$/, 'http://collector:4318').describe(
    'A collector to send traces to',
  ),
  OTEL_EXPORTER_OTLP_TRACES_ENDPOINT: url(/^https?$/, 'http://collector:4318/v1/traces').describe(
    'The same, as the full address for traces',
  ),
  LOG_LEVEL: z
    .enum(['debug', 'info', 'warn', 'error', 'silent'])
    .default('info')
    .describe('The least that is logged'),
});

export type Environment = Record<string, string | undefined>;

/** The settings that all services share. Sources and models read theirs from `env`. */
export class Config {
  readonly values: z.infer<typeof ServiceVariables>;
  readonly dataDirectory: string;
  readonly embedded: boolean;

  constructor(readonly env: Environment) {
    const set = Object.fromEntries(Object.entries(env).filter(([, value]) => value));
    this.values = parseInput(ServiceVariables, set, 'wrong_setting');
    this.dataDirectory = resolve(this.values.WARRANT_DATA_DIR);

    // With some of the three, replicas would each keep a bus or a rate limit of their own, unnoticed.
    const servers = ['DATABASE_URL', 'NATS_URL', 'REDIS_URL'] as const;
    const unset = servers.filter((name) => !this.values[name]);
    this.embedded = unset.length === servers.length;
    if (!this.embedded && unset.length > 0) {
      const detail = `${unset.join(' and ')} must be set too: give all of ${servers.join(', ')}, or none for the embedded default.`;
      throw new Problem('wrong_setting', detail);
    }
  }

  get databaseLocation(): DatabaseLocation {
    const { DATABASE_URL: url, WARRANT_DATABASE_POOL: poolSize } = this.values;
    return url ? { url, poolSize } : { directory: this.dataDirectory };
  }
}

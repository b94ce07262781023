import { parseInput } from '@warrant/contracts';
import { z } from 'zod';
import { CATALOGUE, PROVIDER_NAMES, isProviderName, type ProviderName } from './catalogue.js';

export interface Endpoint {
  /** Ends in a slash. */
  baseUrl: string;
  apiKey?: string;
  perSecond: number;
}

export interface ProviderSettings {
  /** Only the providers that are switched on. */
  endpoints: Partial<Record<ProviderName, Endpoint>>;
  timeoutSeconds: number;
  cacheSeconds: number;
}

type Environment = Record<string, string | undefined>;

type Suffix = 'BASE_URL' | 'API_KEY' | 'RATE';

export const variableOf = (name: ProviderName, suffix: Suffix) => `${name.toUpperCase()}_${suffix}`;

const amount = (unit: string, least: number, most: number) =>
  z.coerce
    .number({ error: `must be a number of ${unit} from ${least} to ${most}` })
    .min(least)
    .max(most);

const Shared = z.object({
  WARRANT_SOURCES: z
    .string()
    .toLowerCase()
    .transform((list, context) => {
      const names = list === 'none' ? [] : list.split(/[,\s]+/).filter(Boolean);
      if (names.every(isProviderName)) return names;
      const unknown = names.filter((name) => !isProviderName(name)).join(', ');
      context.addIssue(
        `must be "none" alone, or some of ${PROVIDER_NAMES.join(', ')}; it holds "${unknown}"`,
      );
      return [];
    })
    .prefault(PROVIDER_NAMES.filter((name) => CATALOGUE[name].onByDefault).join())
    .describe(`The sources to switch on, comma-separated, or \`none\`: ${PROVIDER_NAMES.join(', ')}`),
  WARRANT_SOURCE_TIMEOUT_S: amount('seconds', 0.01, 600)
    .default(15)
    .describe('How long one request may take'),
  WARRANT_SOURCE_CACHE_S: amount('seconds', 0, 86_400)
    .default(60)
    .describe("How long a tenant's answers are reused. 0 turns all caching off"),
});

/** No message repeats a value, which may hold a secret. */
function schemasOf(name: ProviderName) {
  const { title, baseUrl, rate, rateWithKey, key } = CATALOGUE[name];
  const form = `must be an http or https address with no user name, query or fragment, such as ${baseUrl}`;
  return {
    BASE_URL: z
      .url({ protocol: /^https?$/, error: form })
      .transform((text) => new URL(text))
      .refine(({ username, password, search, hash }) => !(username || password || search || hash), form)
      .transform(({ origin, pathname }) => `${origin}${pathname}${pathname.endsWith('/') ? '' : '/'}`)
      .prefault(baseUrl)
      .describe(`The address of ${title}`),
    API_KEY: z
      .string()
      .regex(/^[!-~]+$/, 'must be ASCII letters, digits and punctuation, with no spaces')
      .optional()
      .describe(key?.required ? 'Its key, which it needs' : 'Its key, which is optional'),
    RATE: amount('requests a second', 0.001, 1_000_000)
      .optional()
      .describe(
        `Requests a second, over all replicas. By default ${rate}${rateWithKey ? `, or ${rateWithKey} with a key` : ''}`,
      ),
  };
}

/** All of them, for the manual. Those of a source that is switched off are never read. */
export const sourceVariables = (): z.ZodObject =>
  PROVIDER_NAMES.reduce<z.ZodObject>((all, name) => {
    const { BASE_URL, API_KEY, RATE } = schemasOf(name);
    return all.extend({
      [variableOf(name, 'BASE_URL')]: BASE_URL,
      ...(CATALOGUE[name].key && { [variableOf(name, 'API_KEY')]: API_KEY }),
      [variableOf(name, 'RATE')]: RATE,
    });
  }, Shared);

export function readProviderSettings(env: Environment): ProviderSettings {
  const set = Object.fromEntries(
    Object.entries(env).map(([name, value]) => [name, value?.trim() || undefined]),
  );
  const shared = parseInput(Shared, set, 'wrong_setting');
  return {
    endpoints: Object.fromEntries(shared.WARRANT_SOURCES.map((name) => [name, readEndpoint(set, name)])),
    timeoutSeconds: shared.WARRANT_SOURCE_TIMEOUT_S,
    cacheSeconds: shared.WARRANT_SOURCE_CACHE_S,
  };
}

function readEndpoint(env: Environment, name: ProviderName): Endpoint {
  const read = <Value>(suffix: Suffix, schema: z.ZodType<Value>) => {
    const variable = variableOf(name, suffix);
    return parseInput(z.object({ [variable]: schema }), env, 'wrong_setting')[variable] as Value;
  };
  const { BASE_URL, API_KEY, RATE } = schemasOf(name);
  const { rate, rateWithKey = rate } = CATALOGUE[name];
  const apiKey = read('API_KEY', API_KEY);
  const perSecond = read('RATE', RATE) ?? (apiKey ? rateWithKey : rate);
  return { baseUrl: read('BASE_URL', BASE_URL), apiKey, perSecond };
}

import { Problem } from '@warrant/contracts';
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

export function readProviderSettings(env: Environment): ProviderSettings {
  return {
    endpoints: Object.fromEntries(readNames(env).map((name) => [name, readEndpoint(env, name)])),
    timeoutSeconds: readNumber(env, 'WARRANT_SOURCE_TIMEOUT_S', 'seconds', 0.01, 600) ?? 15,
    cacheSeconds: readNumber(env, 'WARRANT_SOURCE_CACHE_S', 'seconds', 0, 86_400) ?? 60,
  };
}

export const variableOf = (name: ProviderName, suffix: 'BASE_URL' | 'API_KEY' | 'RATE') =>
  `${name.toUpperCase()}_${suffix}`;

/** The value is never repeated: it may hold a secret. */
const wrong = (variable: string, form: string) =>
  new Problem('wrong_setting', `${variable} must be ${form}.`);

const read = (env: Environment, variable: string) => env[variable]?.trim() || undefined;

function readNames(env: Environment): ProviderName[] {
  const listed = read(env, 'WARRANT_SOURCES')?.toLowerCase();
  if (listed === undefined) return PROVIDER_NAMES.filter((name) => CATALOGUE[name].onByDefault);
  if (listed === 'none') return [];
  const names = listed.split(/[,\s]+/).filter(Boolean);
  if (names.every(isProviderName)) return names;
  const unknown = names.filter((name) => !isProviderName(name)).join(', ');
  throw wrong(
    'WARRANT_SOURCES',
    `"none" alone, or a comma-separated list of ${PROVIDER_NAMES.join(', ')}; it holds "${unknown}"`,
  );
}

function readEndpoint(env: Environment, name: ProviderName): Endpoint {
  const { rate, rateWithKey = rate } = CATALOGUE[name];
  const apiKey = read(env, variableOf(name, 'API_KEY'));
  if (apiKey && !/^[!-~]+$/.test(apiKey)) {
    throw wrong(variableOf(name, 'API_KEY'), 'ASCII letters, digits and punctuation, with no spaces');
  }
  const perSecond = readNumber(env, variableOf(name, 'RATE'), 'requests a second', 0.001, 1_000_000);
  return { baseUrl: readBaseUrl(env, name), apiKey, perSecond: perSecond ?? (apiKey ? rateWithKey : rate) };
}

function readBaseUrl(env: Environment, name: ProviderName): string {
  const variable = variableOf(name, 'BASE_URL');
  const { baseUrl } = CATALOGUE[name];
  const url = URL.parse(read(env, variable) ?? baseUrl);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password || url.search || url.hash) {
    throw wrong(
      variable,
      `an http or https address with no user name, query or fragment, such as ${baseUrl}`,
    );
  }
  return `${url.origin}${url.pathname}${url.pathname.endsWith('/') ? '' : '/'}`;
}

function readNumber(env: Environment, variable: string, unit: string, least: number, most: number) {
  const text = read(env, variable);
  if (text === undefined) return undefined;
  const value = Number(text);
  if (value >= least && value <= most) return value;
  throw wrong(variable, `a number of ${unit} from ${least} to ${most}`);
}

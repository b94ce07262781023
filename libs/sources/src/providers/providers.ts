import { Problem } from '@warrant/contracts';
import { LRUCache } from 'lru-cache';
import { CATALOGUE, isProviderName, type ProviderName } from './catalogue.js';
import { Connection, type ProviderPorts } from './connection.js';
import { interpret, type ProviderRequest } from './request.js';
import { variableOf, type ProviderSettings } from './settings.js';
import { Transport, type Reply } from './transport.js';

const CACHE_CHARACTERS = 24_000_000;

export interface SourceContext {
  providers: Providers;
  tenant_id: string;
  signal: AbortSignal;
}

/** The only way out to an outside source. */
export class Providers {
  private readonly transport: Transport;
  private readonly connections = new Map<ProviderName, Connection>();
  private readonly cache?: LRUCache<string, Reply>;

  constructor(
    private readonly settings: ProviderSettings,
    private readonly ports: ProviderPorts,
  ) {
    this.transport = new Transport(settings.timeoutSeconds);
    if (settings.cacheSeconds === 0) return;
    this.cache = new LRUCache({
      ttl: Math.ceil(settings.cacheSeconds * 1000),
      max: 2000,
      maxSize: CACHE_CHARACTERS,
      sizeCalculation: ({ body }, key) => body.length + key.length,
    });
  }

  /** A sentence that names the variable to set, or nothing if the provider can be used. */
  whyUnavailable(provider: string): string | undefined {
    if (!isProviderName(provider)) return `"${provider}" is not a source that WARRANT_SOURCES can name.`;
    const { title, key } = CATALOGUE[provider];
    const endpoint = this.settings.endpoints[provider];
    const setKey = key?.required && !endpoint?.apiKey ? `set ${variableOf(provider, 'API_KEY')}` : undefined;
    if (endpoint) return setKey && `${title} needs a key: ${setKey}.`;
    return `${title} is switched off: add ${provider} to WARRANT_SOURCES${setKey ? ` and ${setKey}` : ''}.`;
  }

  /** Throws a `source_failed` Problem, or the signal's reason once that is aborted. */
  async ask<Answer>(
    provider: ProviderName,
    request: ProviderRequest<Answer>,
    { tenant_id, signal }: Omit<SourceContext, 'providers'>,
  ): Promise<Answer> {
    const key = JSON.stringify([tenant_id, provider, request.path, request.query, request.json]);
    const cached = this.cache?.get(key);
    if (cached) return interpret(request, cached);
    const { reply, answer } = await this.connectionTo(provider).ask(request, signal);
    this.cache?.set(key, reply);
    return answer;
  }

  /** Past the cache, for a file that its reader keeps. */
  async askAfresh<Answer>(
    provider: ProviderName,
    request: ProviderRequest<Answer>,
    signal: AbortSignal,
  ): Promise<Answer> {
    return (await this.connectionTo(provider).ask(request, signal)).answer;
  }

  get keepsCopies(): boolean {
    return this.cache !== undefined;
  }

  close(): Promise<void> {
    return this.transport.close();
  }

  private connectionTo(provider: ProviderName): Connection {
    const endpoint = this.settings.endpoints[provider];
    const reason = this.whyUnavailable(provider);
    if (reason || !endpoint) throw new Problem('source_failed', reason ?? `${provider} is switched off.`);
    const connection =
      this.connections.get(provider) ?? new Connection(provider, endpoint, this.transport, this.ports);
    this.connections.set(provider, connection);
    return connection;
  }
}

export const ask = <Answer>(
  provider: ProviderName,
  request: ProviderRequest<Answer>,
  context: SourceContext,
) => context.providers.ask(provider, request, context);

export const isOn = (provider: ProviderName, { providers }: SourceContext) =>
  providers.whyUnavailable(provider) === undefined;

/** For a look-up that the answer can do without: a provider's failure comes back as a value. */
export async function orFailure<Answer>(lookUp: Promise<Answer>): Promise<Answer | Problem> {
  try {
    return await lookUp;
  } catch (error) {
    if (error instanceof Problem) return error;
    throw error;
  }
}

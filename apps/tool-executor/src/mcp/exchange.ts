import {
  Client,
  ProtocolError,
  SdkHttpError,
  StreamableHTTPClientTransport,
  type RequestOptions,
} from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { atMost } from '@warrant/bus';
import { VERSION } from '@warrant/contracts';
import { failure } from './failure.js';
import type { ServerSettings } from './settings.js';

const MOST_BYTES = 2 * 2 ** 20;
const GOODBYE_MS = 1_000;

/** The SDK would otherwise run the patterns in a server's output schemas, and Warrant relies on none of them. */
const ACCEPT_ANY = {
  getValidator: () => (data: unknown) =>
    ({ valid: true, data: data as never, errorMessage: undefined }) as const,
};

/** One exchange, on a connection or a process of its own, so that no tenant's call shares state with another's. */
export async function exchange<Result>(
  server: ServerSettings,
  seconds: number,
  act: (client: Client, options: RequestOptions) => Promise<Result>,
  caller?: AbortSignal,
): Promise<Result> {
  const stop = new AbortController();
  const timeout = seconds * 1000;
  const clock = setTimeout(() => stop.abort(failure(server, `did not answer within ${seconds} s`)), timeout);
  const tooLarge = () => stop.abort(failure(server, `sent more than ${MOST_BYTES / 2 ** 20} MB`));
  const signal = caller ? AbortSignal.any([stop.signal, caller]) : stop.signal;
  const options = { signal, timeout: 2 * timeout };

  const client = new Client(
    { name: 'warrant', version: VERSION },
    {
      // Over stdio, asking which revision it speaks would start the program twice.
      versionNegotiation: { mode: server.url ? 'auto' : 'legacy' },
      jsonSchemaValidator: ACCEPT_ANY,
      logger: {},
    },
  );
  client.onerror = ({ message }) => {
    if (message.includes('exceeded maximum size')) tooLarge();
  };
  const transport = transportTo(server, signal, tooLarge);
  try {
    await client.connect(transport, options);
    return await act(client, options);
  } catch (error) {
    signal.throwIfAborted();
    throw failure(server, describe(error), error);
  } finally {
    clearTimeout(clock);
    await hangUp(transport);
    stop.abort();
  }
}

function transportTo(
  { url, headers, command = '', args, env }: ServerSettings,
  signal: AbortSignal,
  tooLarge: () => void,
) {
  // The SDK adds only a few plain variables such as PATH, so the program sees none of Warrant's secrets.
  // What it prints could repeat a query, so that stays out of our log.
  if (!url)
    return new StdioClientTransport({ command, args, env, maxBufferSize: MOST_BYTES, stderr: 'ignore' });

  let bytes = 0;
  const metered = () =>
    new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, onward) {
        if ((bytes += chunk.length) > MOST_BYTES) tooLarge();
        else onward.enqueue(chunk);
      },
    });
  return new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    async fetch(address, request) {
      const response = await fetch(address, { ...request, signal });
      return new Response(response.body?.pipeThrough(metered()), response);
    },
  });
}

/** A server that keeps sessions is told that this one is over. */
async function hangUp(transport: StdioClientTransport | StreamableHTTPClientTransport): Promise<void> {
  if ('terminateSession' in transport)
    await atMost(
      GOODBYE_MS,
      transport.terminateSession().catch(() => undefined),
    );
  await transport.close();
}

function describe(error: unknown): string {
  if (error instanceof SdkHttpError) return `answered with HTTP status ${error.status}`;
  if (error instanceof ProtocolError) return `refused the request (error ${error.code})`;
  return 'could not be reached, or did not answer as an MCP server';
}

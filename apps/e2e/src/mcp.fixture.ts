import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { cleanEnvironment, entryPoint } from '@warrant/testing';

export const overHttp = ({ url, key }, fetch = globalThis.fetch) =>
  new StreamableHTTPClientTransport(new URL('/mcp', url), {
    requestInit: { headers: { authorization: `Bearer ${key}` } },
    fetch,
  });

export const overStdio = (env) =>
  new StdioClientTransport({
    command: process.execPath,
    args: [entryPoint('cli'), 'mcp'],
    env: { ...cleanEnvironment(), ...env },
  });

/** Gives the function that connects the official client, as an assistant would. Each is closed after its test. */
export function useAssistants() {
  const clients = [];
  afterEach(() => Promise.all(clients.splice(0).map((client) => client.close())));

  return async (transport, mode = 'legacy') => {
    const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
    clients.push(client);
    await client.connect(transport);
    const call = (name, input = {}) => client.callTool({ name, arguments: input });
    return {
      client,
      /** A tool's data, or else its text. */
      async use(name, input) {
        const { isError, content, structuredContent } = await call(name, input);
        if (isError) throw new Error(content[0].text);
        return structuredContent ?? content[0].text;
      },
    };
  };
}

/** What a result marks as material, and what it says in its own voice. */
export function apart(text) {
  const [, before, , material, after] = /^(.*?)<(material-\w+)>\n(.*)\n<\/\2>(.*)$/s.exec(text);
  return { own: before + after, material };
}

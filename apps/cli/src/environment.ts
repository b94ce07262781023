import { ModelVariables } from '@warrant/model';
import { ServiceVariables } from '@warrant/platform';
import { sourceVariables } from '@warrant/sources';
import { z } from 'zod';
import { RemoteVariables } from './remote/settings.js';
import { print, printJson } from './run/terminal.js';

/** Read from the schemas that check the settings. No value that is set is shown. */
export async function environmentCommand({ json }: { json?: boolean }): Promise<void> {
  const topics = {
    Services: ServiceVariables,
    Models: ModelVariables,
    Sources: sourceVariables(),
    'Outside tools': (await import('@warrant/tool-executor')).McpVariables,
    'Sign-in': (await import('@warrant/gateway')).SignInVariables,
    'Command line': RemoteVariables,
  };
  const settings = Object.entries(topics).flatMap(([topic, schema]) =>
    Object.entries(z.toJSONSchema(schema, { io: 'input' }).properties ?? {}).map(([name, facts]) => {
      if (typeof facts === 'boolean' || !facts.description) throw new Error(`${name} has no description`);
      const choices = facts.enum ? `. One of ${facts.enum.join(', ')}` : '';
      const fallback = ['string', 'number'].includes(typeof facts.default) ? String(facts.default) : null;
      return { topic, name, default: fallback, meaning: facts.description + choices };
    }),
  );
  if (json) printJson(settings);
  else print(settings.map((one) => `${one.name}=${one.default ?? ''}\n    ${one.meaning}.`).join('\n'));
}

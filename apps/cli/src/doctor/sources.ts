import type { Config } from '@warrant/platform';
import { outsideTools, Providers, readProviderSettings } from '@warrant/sources';
import { examine, fail, note, ok, type Finding } from './finding.js';

const QUERY = 'metformin';

/** One search at each source that is switched on. Nothing of any tenant's is sent. */
export async function examineSources({ env }: Config): Promise<Finding[]> {
  const searches: Promise<Finding[]>[] = [];
  const overall = await examine('Sources', async () => {
    const settings = readProviderSettings(env);
    const providers = new Providers(settings, { pace: () => Promise.resolve() });
    for (const tool of outsideTools)
      if (tool.provider && tool.provider in settings.endpoints) searches.push(search(tool, providers));
    await Promise.all(searches);
    await providers.close();
    return searches.length > 0
      ? []
      : note("None is switched on, so missions search only the tenant's library.");
  });
  return [...overall, ...(await Promise.all(searches)).flat()];
}

function search(tool: (typeof outsideTools)[number], providers: Providers): Promise<Finding[]> {
  const { id, provider = '', planning } = tool;
  const prefix = provider.toUpperCase();
  const remedy = `Check the network, ${prefix}_BASE_URL and ${prefix}_API_KEY, or take ${provider} out of WARRANT_SOURCES.`;
  return examine(
    id,
    async (signal) => {
      const lack = providers.whyUnavailable(provider);
      if (lack) return fail(lack);
      const input = tool.input.parse(planning?.fromQuery(QUERY));
      const { findings } = await tool.run(input, { providers, tenant_id: 'doctor', signal });
      return ok(`It answers: ${findings.length} results for "${QUERY}".`);
    },
    remedy,
  );
}

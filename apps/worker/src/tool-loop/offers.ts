import type { ToolListing } from '@warrant/contracts';
import type { ToolOffer } from '@warrant/model';
import type { JobContext } from '../job-context.js';

interface ObjectSchema {
  properties?: Record<string, { const?: unknown }>;
  oneOf?: ObjectSchema[];
}

/** The session decides which documents are searched. */
const SET_BY_SESSION = ['document_ids', 'example_library'];

/**
 * Of the tools that a step could use, those that are configured. A mission goes outside only where its approved
 * plan does, or to an MCP tool, whose every call is put to a person.
 */
export async function offeredTools(
  context: JobContext,
  wanted: string[],
  planned: boolean,
): Promise<ToolListing[]> {
  if (wanted.length === 0) return [];
  const [tools, { plan }] = await Promise.all([context.tools(), context.approved()]);
  const inPlan = (id: string) => plan?.steps.some(({ job }) => job.kind === 'tool' && job.tool === id);
  const isWanted = ({ id, outside, mcp_server }: ToolListing) =>
    mcp_server
      ? context.mission.tools.length > 0
      : wanted.includes(id) && (!outside || !planned || inPlan(id));
  return tools.filter((tool) => tool.configured && isWanted(tool));
}

const offers = new WeakMap<ToolListing, ToolOffer>();

export function offerOf(tool: ToolListing): ToolOffer {
  const offer = offers.get(tool) ?? {
    name: tool.id,
    description: tool.description,
    parameters: parametersOf(tool.input_schema),
  };
  offers.set(tool, offer);
  return offer;
}

/** Providers take only a plain object, so a tool's several forms become one. The tool's own schema still decides. */
function parametersOf(schema: ObjectSchema & Record<string, unknown>): Record<string, unknown> {
  const { $schema, oneOf, ...plain } = schema;
  const fields = (oneOf ?? [schema]).flatMap(({ properties = {} }) => Object.entries(properties));
  const properties = Object.fromEntries(
    fields
      .filter(([name]) => !SET_BY_SESSION.includes(name))
      .map(([name, field]): [string, object] => {
        if (!oneOf || field.const === undefined) return [name, field];
        return [
          name,
          {
            type: 'string',
            enum: [...new Set(fields.flatMap(([other, form]) => (other === name ? [form.const] : [])))],
          },
        ];
      }),
  );
  return { ...plain, type: 'object', properties };
}

import { Ajv2020 } from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

/** The document lets a reply gain fields. Here, one that it does not describe is a fault. */
const closed = (_key, value) =>
  value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value;

/** Makes requests, and holds each, and its reply, against an OpenAPI document. */
export class Conformance {
  /** By name, such as `GET /api/sessions/:id`. */
  operations = new Map();
  /** The statuses that each has answered with. */
  seen = new Map();
  #ajv = addFormats(new Ajv2020({ strict: false }));

  constructor(document) {
    const { paths, components } = JSON.parse(JSON.stringify(document).replaceAll('"#/', '"api#/'), closed);
    // Each tool, and each audited action, adds fields of its own.
    for (const name of ['ToolResult', 'AuditItem']) components.schemas[name].additionalProperties = true;
    this.#ajv.addSchema({ components }, 'api');
    for (const [path, methods] of Object.entries(paths))
      for (const [method, operation] of Object.entries(methods))
        this.operations.set(`${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`, operation);
  }

  /** `ids` fill the route's parameters in turn. Gives the status, and the JSON or the events' data. */
  async call({ connection: { url, key } }, route, { ids = [], query = '', body, headers } = {}) {
    const [method, pattern] = route.split(' ');
    const unused = [...ids];
    const path = pattern.replace(/:\w+/g, () => unused.shift() ?? 'unknown') + query;
    const isForm = body instanceof FormData;
    const response = await fetch(url + path, {
      method,
      redirect: 'manual',
      body: isForm || typeof body === 'string' ? body : JSON.stringify(body),
      headers: {
        authorization: `Bearer ${key}`,
        ...(body && !isForm && { 'content-type': 'application/json' }),
        ...headers,
      },
    });
    const { status } = response;
    const [media] = response.headers.get('content-type')?.split(';') ?? [];
    const text = await response.text();
    this.seen.set(route, [...(this.seen.get(route) ?? []), status]);

    const where = `${route} answered ${status} ${media ?? ''}`;
    const { responses, requestBody } = this.operations.get(route);
    const { content } = responses[status] ?? {};
    if (!responses[status] || (text && !content?.[media]))
      throw new Error(`${where}, undocumented: ${text.slice(0, 300)}`);
    if (response.ok && body && !isForm)
      this.#check(`The body of ${route}`, requestBody.content['application/json'].schema, body);
    if (!text) return { status };

    const { schema, 'x-event-data': eventSchema } = content[media];
    if (eventSchema) {
      const events = [...text.matchAll(/^data: (.+)$/gm)].map(([, data]) => JSON.parse(data));
      for (const event of events) this.#check(where, eventSchema, event);
      return { status, events };
    }
    if (!media.endsWith('json')) return { status };
    this.#check(where, schema, JSON.parse(text));
    return { status, json: JSON.parse(text) };
  }

  #check(where, schema, value) {
    if (this.#ajv.validate(schema, value)) return;
    const faults = this.#ajv.errors.map(
      ({ instancePath, message, params }) => `${instancePath} ${message} ${JSON.stringify(params)}`,
    );
    throw new Error(
      `${where}: ${[...new Set(faults)].slice(0, 20).join('\n')}\n${JSON.stringify(value).slice(0, 1_000)}`,
    );
  }
}

import type { Finding } from '@warrant/contracts';
import { z } from 'zod';
import { draft, statements } from '../reading/draft.js';
import { text } from '../reading/shapes.js';
import { bracketed, clip } from '../reading/text.js';
import { NAME_FIELDS, collectFda, fdaDate, inAnyField, publicUrl, type FdaSearch } from './endpoint.js';

const recall = z.object({
  recall_number: text,
  event_id: text,
  classification: text,
  status: text,
  recalling_firm: text,
  product_description: text,
  product_quantity: text,
  reason_for_recall: text,
  distribution_pattern: text,
  recall_initiation_date: fdaDate,
  report_date: fdaDate,
});

export const recallFields = z.object({
  classification: z.string().optional(),
  status: z.string().optional(),
  firm: z.string().optional(),
  initiated: z.string().optional(),
});

export const searchRecalls: FdaSearch = async (term, wanted, context) => {
  const fields = /^[A-Z]-\d+-\d{4}$/.test(term) ? ['recall_number'] : ['product_description', ...NAME_FIELDS];
  const { items, total, detail } = await collectFda(
    // A recall that is not yet classified has no number.
    { endpoint: 'enforcement', item: recall, idOf: (one) => JSON.stringify(one) },
    { search: inAnyField(fields, term), sort: 'report_date:desc' },
    wanted,
    context,
  );
  return { findings: items.map(recallFinding), total_count: total, detail };
};

function recallFinding(found: z.infer<typeof recall>): Finding {
  const {
    classification,
    status,
    recalling_firm: firm,
    recall_initiation_date: initiated,
    event_id: event,
  } = found;
  const { product_description: product = 'an unnamed product', reason_for_recall: reason } = found;
  const number = found.recall_number === 'N/A' ? undefined : found.recall_number;
  const name = number ? `recall ${number}` : 'an unnumbered recall';
  return {
    source: draft({
      kind: 'regulatory',
      title: `FDA enforcement report, ${name}: ${clip(product, 120)}`,
      url: number ? publicUrl('enforcement', { search: `recall_number:"${number}"` }) : null,
      identifiers: { fda_recall: number },
      facts: {
        published: found.report_date,
        venue: 'FDA enforcement reports',
        maker: firm,
        caveats: [
          'A recall covers the lots that it names, not every product with this ingredient. Its status may be out of date.',
        ],
      },
      body: statements(
        `${firm ?? 'A firm'} began ${name}${bracketed(classification, event && `event ${event}`)}${initiated ? ` on ${initiated}` : ''}, of: ${product}`,
        reason && `The reason given for ${name} is: ${reason}`,
        status && `The status listed for ${name} is ${status}`,
        found.product_quantity && `The quantity covered by ${name} is ${found.product_quantity}`,
        found.distribution_pattern && `The distribution listed for ${name} is: ${found.distribution_pattern}`,
      ),
    }),
    fields: { classification, status, firm, initiated } satisfies z.infer<typeof recallFields>,
  };
}

import type { Finding } from '@warrant/contracts';
import { z } from 'zod';
import { draft } from '../reading/draft.js';
import { text } from '../reading/shapes.js';
import { bracketed, listed, present } from '../reading/text.js';
import { NAME_FIELDS, annotation, collectFda, fdaDate, inAnyField, type FdaSearch } from './endpoint.js';
import { labelSections } from './label-sections.js';

/** The newest label that names a drug is often a combination's or a repackager's, so several are compared. */
const CANDIDATES = 10;

const label = z.looseObject({
  set_id: z.string(),
  version: text,
  effective_time: fdaDate,
  openfda: annotation,
});

type Label = z.infer<typeof label>;

export const labelFields = z.object({
  brand_name: z.string().optional(),
  generic_name: z.string().optional(),
  application_number: z.string().optional(),
  effective_date: z.string().optional(),
  has_boxed_warning: z.boolean(),
});

export const searchLabels: FdaSearch = async (term, wanted, context) => {
  const { items, total, detail } = await collectFda(
    { endpoint: 'label', item: label, idOf: ({ set_id }) => set_id },
    {
      search: inAnyField(z.guid().safeParse(term).success ? ['set_id'] : NAME_FIELDS, term),
      sort: 'effective_time:desc',
    },
    Math.max(wanted, CANDIDATES),
    context,
  );
  const best = items.toSorted((one, other) => merit(other) - merit(one)).slice(0, wanted);
  return { findings: best.map(labelFinding), total_count: total, detail };
};

const isCombination = ({ openfda }: Label) => openfda.substance_name.length > 1;

const merit = (found: Label) =>
  (isCombination(found) ? 0 : 2) + (found.openfda.is_original_packager.includes(true) ? 1 : 0);

function labelFinding(found: Label): Finding {
  const { set_id, version, effective_time, openfda } = found;
  const [brand] = openfda.brand_name;
  const generic = openfda.generic_name[0]?.toLowerCase();
  const name = brand ? brand + bracketed(generic !== brand.toLowerCase() && generic) : generic;
  return {
    source: draft({
      kind: 'label',
      title: `${name ?? 'Unnamed product'}: US drug label`,
      url: `https://dailymed.nlm.nih.gov/dailymed/lookup.cfm?setid=${encodeURIComponent(set_id)}`,
      identifiers: { set_id },
      facts: {
        published: effective_time,
        venue: 'openFDA',
        maker: openfda.manufacturer_name[0],
        version,
        caveats: present([
          isCombination(found) &&
            `This label is for a combination of ${listed(openfda.substance_name).toLowerCase()}.`,
        ]),
      },
      body: labelSections(found),
    }),
    fields: {
      brand_name: brand,
      generic_name: generic,
      application_number: openfda.application_number[0],
      effective_date: effective_time,
      has_boxed_warning: 'boxed_warning' in found,
    } satisfies z.infer<typeof labelFields>,
  };
}

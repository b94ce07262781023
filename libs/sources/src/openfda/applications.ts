import type { Finding } from '@warrant/contracts';
import { z } from 'zod';
import { draft, section, statements } from '../reading/draft.js';
import { list, text } from '../reading/shapes.js';
import { bracketed, listed, present, unique } from '../reading/text.js';
import { NAME_FIELDS, annotation, collectFda, fdaDate, inAnyField, type FdaSearch } from './endpoint.js';

const submission = z.object({
  submission_type: text,
  submission_number: text,
  submission_status: text,
  submission_status_date: fdaDate,
  review_priority: text,
  submission_class_code_description: text,
});

const product = z.object({
  brand_name: text,
  active_ingredients: list(z.object({ name: text, strength: text })),
  dosage_form: text,
  route: text,
  marketing_status: text,
});

const application = z.object({
  application_number: z.string(),
  sponsor_name: text,
  submissions: list(submission),
  products: list(product),
  openfda: annotation,
});

type Application = z.infer<typeof application>;

export const applicationFields = z.object({
  application_number: z.string(),
  brand_names: z.array(z.string()),
  sponsor: z.string().optional(),
  approval_date: z.string().optional().describe('When the original submission was approved'),
});

const DRUG_FIELDS = [
  ...NAME_FIELDS,
  'products.brand_name',
  'products.active_ingredients.name',
  'application_number',
];

const searchIn =
  (fields: string[]): FdaSearch =>
  async (term, wanted, context) => {
    const { items, total, detail } = await collectFda(
      { endpoint: 'drugsfda', item: application, idOf: ({ application_number }) => application_number },
      { search: inAnyField(fields, term) },
      wanted,
      context,
    );
    return { findings: items.map(applicationFinding), total_count: total, detail };
  };

export const searchApprovals = searchIn(DRUG_FIELDS);

export const searchDrugs = searchIn([...DRUG_FIELDS, 'openfda.pharm_class_epc', 'openfda.manufacturer_name']);

function applicationFinding(found: Application): Finding {
  const { application_number: number, sponsor_name: sponsor, products, openfda } = found;
  const brands = unique(
    present([...products.map(({ brand_name }) => brand_name), ...openfda.brand_name.slice(0, 1)]),
  );
  const ingredients = unique(
    present(products.flatMap(({ active_ingredients }) => active_ingredients.map(({ name }) => name))),
  );
  const name = (listed(brands) || 'an unnamed product') + bracketed(listed(ingredients).toLowerCase());
  const submissions = found.submissions
    .filter(({ submission_status_date: date }) => date)
    .sort((one, other) =>
      (one.submission_status_date ?? '').localeCompare(other.submission_status_date ?? ''),
    );
  const having = (type: string, status: string) =>
    submissions.filter((one) => one.submission_type === type && one.submission_status === status);
  const [original] = having('ORIG', 'AP');
  const [tentative] = having('ORIG', 'TA');
  const classes = openfda.pharm_class_epc.map((epc) => epc.replace(' [EPC]', ''));
  return {
    source: draft({
      kind: 'regulatory',
      title: `FDA application ${number}: ${name}`,
      url: `https://www.accessdata.fda.gov/scripts/cder/daf/index.cfm?event=overview.process&ApplNo=${number.replace(/\D/g, '')}`,
      identifiers: { fda_application: number },
      facts: {
        published: original?.submission_status_date,
        venue: 'Drugs@FDA',
        maker: sponsor,
        caveats: ['One ingredient can have several applications: this need not be its first approval.'],
      },
      body: [
        ...statements(
          original
            ? `The FDA approved application ${number} for ${name} ${decision(original)}`
            : `Drugs@FDA lists no approved original submission for application ${number}, for ${name}`,
          !original &&
            tentative &&
            `Application ${number} had only a tentative approval ${decision(tentative)}`,
          sponsor && `The sponsor of application ${number} is ${sponsor}`,
          classes.length > 0 && `The pharmacologic class of ${name} is ${listed(classes)}`,
        ),
        ...section('Products', statements(...unique(products.map((one) => describeProduct(one, number))))),
        ...section(
          'Approved supplements',
          having('SUPPL', 'AP').flatMap((one) =>
            statements(
              `The FDA approved supplement ${one.submission_number ?? ''} to ${number} for ${name} ${decision(one)}`,
            ),
          ),
        ),
      ],
    }),
    fields: {
      application_number: number,
      brand_names: brands,
      sponsor,
      approval_date: original?.submission_status_date,
    } satisfies z.infer<typeof applicationFields>,
  };
}

function decision({
  submission_status_date: date = '',
  review_priority,
  ...rest
}: z.infer<typeof submission>) {
  return `on ${date}${bracketed(rest.submission_class_code_description, review_priority === 'PRIORITY' && 'priority review')}`;
}

function describeProduct(one: z.infer<typeof product>, number: string): string {
  const contents = one.active_ingredients.map(({ name, strength }) =>
    present([name?.toLowerCase(), strength]).join(' '),
  );
  const form = bracketed(listed(contents), one.dosage_form?.toLowerCase(), one.route?.toLowerCase());
  const status = one.marketing_status ? `, with the marketing status “${one.marketing_status}”` : '';
  return `${number} covers ${one.brand_name ?? 'a product'}${form}${status}`;
}

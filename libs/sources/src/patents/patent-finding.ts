import type { Finding } from '@warrant/contracts';
import { z } from 'zod';
import { draft, statements } from '../reading/draft.js';
import { text } from '../reading/shapes.js';
import { present } from '../reading/text.js';

const metadata = z.object({
  inventionTitle: text,
  filingDate: text,
  firstApplicantName: text,
  applicationStatusDescriptionText: text,
  applicationStatusDate: text,
  earliestPublicationNumber: text,
  earliestPublicationDate: text,
  patentNumber: text,
  grantDate: text,
});

export const application = z.object({
  applicationNumberText: z.string(),
  applicationMetaData: metadata.prefault({}),
});

export type Application = z.infer<typeof application>;

export const patentFields = z.object({
  granted: z.boolean(),
  status: z.string().optional(),
  applicant: z.string().optional(),
  filing_date: z.string().optional(),
  grant_date: z.string().optional(),
});

const on = (date: string | undefined) => (date ? ` on ${date}` : '');

export function patentFinding({
  applicationNumberText: number,
  applicationMetaData: data,
}: Application): Finding {
  const { inventionTitle: title, patentNumber: patent, firstApplicantName: applicant } = data;
  const { earliestPublicationNumber: publication, applicationStatusDescriptionText: status } = data;
  const name = `US patent application ${number}`;
  return {
    source: draft({
      kind: 'patent',
      title: title ?? name,
      url: `https://patentcenter.uspto.gov/applications/${encodeURIComponent(number)}`,
      identifiers: { us_application: number, us_patent: patent, us_publication: publication },
      facts: {
        published: data.grantDate ?? data.earliestPublicationDate,
        venue: 'USPTO',
        maker: applicant,
        caveats: present([
          !patent && 'An application, not a granted patent.',
          'Only the title and filing data were read, not the claims.',
        ]),
      },
      body: statements(
        `${name}${title ? `, “${title}”,` : ''} was filed${on(data.filingDate)}${applicant ? ` by ${applicant}` : ''}`,
        publication && `${name} was published as ${publication}${on(data.earliestPublicationDate)}`,
        patent
          ? `${name} was granted as US patent ${patent}${on(data.grantDate)}`
          : `${name} is not listed as granted`,
        status &&
          `The status of ${name} is “${status}”${data.applicationStatusDate ? `, since ${data.applicationStatusDate}` : ''}`,
      ),
    }),
    fields: {
      granted: patent !== undefined,
      status,
      applicant,
      filing_date: data.filingDate,
      grant_date: data.grantDate,
    } satisfies z.infer<typeof patentFields>,
  };
}

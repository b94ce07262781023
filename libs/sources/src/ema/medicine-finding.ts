import type { Finding } from '@warrant/contracts';
import { decodeHTML } from 'entities/decode';
import { z } from 'zod';
import { draft, paragraph, section, statements } from '../reading/draft.js';
import { webAddress } from '../reading/identifiers.js';
import { bracketed, listed, present } from '../reading/text.js';
import type { Medicine } from './medicines-report.js';

export const medicineFields = z.object({
  status: z.string().optional(),
  active_substance: z.string().optional(),
  holder: z.string().optional(),
  therapeutic_areas: z.array(z.string()),
  authorisation_date: z.string().optional(),
  latest_decision_date: z.string().optional(),
});

export function medicineFinding(medicine: Medicine): Finding {
  const { name_of_medicine: name, medicine_status: status, active_substance } = medicine;
  const holder = medicine.marketing_authorisation_developer_applicant_holder;
  const substance = medicine.international_non_proprietary_name_common_name ?? active_substance;
  const fullName = name + bracketed(substance?.replaceAll(';', ', '));
  const areas = present(medicine.therapeutic_area_mesh?.split(';').map((area) => area.trim()) ?? []);
  const isAuthorised = status === 'Authorised';
  const designations = designationsOf(medicine);
  return {
    source: draft({
      kind: 'regulatory',
      title: `${fullName}: EMA medicine record`,
      url: webAddress(medicine.medicine_url)?.href ?? null,
      identifiers: { ema_product: medicine.ema_product_number },
      facts: {
        published: medicine.last_updated_date ?? medicine.first_published_date,
        venue: 'European Medicines Agency',
        maker: holder,
        version: medicine.revision_number,
        caveats: present([
          !isAuthorised &&
            `This record is not a current authorisation: its status is ${status ?? 'not given'}.`,
        ]),
      },
      body: [
        ...statements(
          status && `EMA lists the status of ${fullName} as ${status}`,
          ...history(medicine, fullName),
          holder && `The authorisation holder or applicant for ${name} is ${holder}`,
          active_substance &&
            `The active substance of ${name} is ${listed(active_substance.split(';'))}${bracketed(medicine.atc_code_human && `ATC code ${medicine.atc_code_human}`)}`,
          areas.length > 0 && `EMA lists ${name} under ${listed(areas.map((area) => `“${area}”`))}`,
          designations.length > 0 && `EMA marks ${name} as ${listed(designations)}`,
        ),
        ...section(
          isAuthorised ? 'Therapeutic indication' : 'Therapeutic indication (not currently authorised)',
          [paragraph(decodeHTML(medicine.therapeutic_indication ?? ''))],
        ),
      ],
    }),
    fields: {
      status,
      active_substance,
      holder,
      therapeutic_areas: areas,
      authorisation_date: medicine.marketing_authorisation_date,
      latest_decision_date: medicine.european_commission_decision_date,
    } satisfies z.infer<typeof medicineFields>,
  };
}

function history(medicine: Medicine, name: string): string[] {
  const events: [date: string | undefined, event: string][] = [
    [medicine.marketing_authorisation_date, `${name} was first authorised in the EU`],
    [medicine.refusal_of_marketing_authorisation_date, `EU authorisation of ${name} was refused`],
    [medicine.withdrawal_of_application_date, `The application for ${name} was withdrawn`],
    [medicine.suspension_of_marketing_authorisation_date, `The EU authorisation of ${name} was suspended`],
    [
      medicine.withdrawal_expiry_revocation_lapse_of_marketing_authorisation_date,
      `The EU authorisation of ${name} ended`,
    ],
    [
      medicine.opinion_adopted_date,
      `EMA's committee adopted an opinion${bracketed(medicine.opinion_status)} on ${name}`,
    ],
    [
      medicine.european_commission_decision_date,
      `The latest European Commission decision on ${name} was made`,
    ],
  ];
  return present(events.map(([date, event]) => date && `${event} on ${date}`));
}

const designationsOf = (medicine: Medicine) =>
  present([
    medicine.generic && 'a generic',
    medicine.biosimilar && 'a biosimilar',
    medicine.orphan_medicine && 'an orphan medicine',
    medicine.advanced_therapy && 'an advanced therapy',
    medicine.conditional_approval && 'having a conditional approval',
    medicine.exceptional_circumstances && 'authorised under exceptional circumstances',
    medicine.additional_monitoring && 'under additional monitoring',
  ]);

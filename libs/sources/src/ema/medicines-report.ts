import { z } from 'zod';
import { readJson } from '../providers/request.js';
import { text } from '../reading/shapes.js';
import { date, flag, Report } from './report.js';

const medicine = z.object({
  category: text,
  name_of_medicine: z.string(),
  ema_product_number: text,
  medicine_status: text,
  opinion_status: text,
  international_non_proprietary_name_common_name: text,
  active_substance: text,
  therapeutic_area_mesh: text,
  therapeutic_indication: text,
  atc_code_human: text,
  marketing_authorisation_developer_applicant_holder: text,
  additional_monitoring: flag,
  advanced_therapy: flag,
  biosimilar: flag,
  conditional_approval: flag,
  exceptional_circumstances: flag,
  generic: flag,
  orphan_medicine: flag,
  opinion_adopted_date: date,
  marketing_authorisation_date: date,
  european_commission_decision_date: date,
  refusal_of_marketing_authorisation_date: date,
  withdrawal_of_application_date: date,
  suspension_of_marketing_authorisation_date: date,
  withdrawal_expiry_revocation_lapse_of_marketing_authorisation_date: date,
  first_published_date: date,
  last_updated_date: date,
  revision_number: text,
  medicine_url: text,
});

export type Medicine = z.infer<typeof medicine>;

export const humanMedicines = new Report({
  path: 'medicines-output-medicines_json-report_en.json',
  read: readJson(
    z
      .object({ data: z.array(medicine) })
      .transform(({ data }) => data.filter(({ category }) => category === 'Human')),
  ),
});

import { z } from 'zod';
import { readJson } from '../providers/request.js';
import { text } from '../reading/shapes.js';
import { present, unique, type Maybe } from '../reading/text.js';
import { date, flag, Report } from './report.js';

/** A row of any of EMA's three safety reports. None of them says what was found, only that and how it ended. */
export interface SafetyAction {
  kind: 'safety referral' | 'referral' | 'letter to healthcare professionals' | 'periodic safety assessment';
  subject?: string;
  substances: string[];
  /** The brands, class and procedure number by which it can also be found. */
  aliases: (string | undefined)[];
  type?: string;
  status?: string;
  outcome?: string;
  /** Oldest first. Each event completes "The referral …". */
  steps: { event: string; date: string }[];
  identifiers: Record<string, string | undefined>;
  updated?: string;
  url?: string;
}

const common = { category: text, first_published_date: date, last_updated_date: date };

type Common = z.infer<z.ZodObject<typeof common>>;

const itemsOf = (list = '') => unique(present(list.split(';').map((item) => item.trim())));

/** A page can go up years after the event, so its own date is used only where there is no other. */
function dated(row: Common, events: Record<string, Maybe<string>>): Pick<SafetyAction, 'steps' | 'updated'> {
  const stepsOf = (dates: typeof events) =>
    Object.entries(dates).flatMap(([event, date]) => (date ? { event, date } : []));
  const steps = stepsOf(events).sort((one, other) => one.date.localeCompare(other.date));
  return {
    steps: steps.length > 0 ? steps : stepsOf({ 'was published by EMA': row.first_published_date }),
    updated: row.last_updated_date ?? row.first_published_date,
  };
}

/** A file in which no row can be read has changed its form, and must not pass for "no safety action". */
const safetyReport = <Row extends Common>(
  path: string,
  row: z.ZodType<Row>,
  actionOf: (row: Row) => SafetyAction,
) =>
  new Report({
    path,
    read: readJson(
      z
        .object({ data: z.array(row) })
        .transform(({ data }) => data.filter(({ category }) => category !== 'Veterinary').map(actionOf))
        .refine((actions) => actions.some(({ url, substances }) => url && substances.length > 0)),
    ),
  });

export const referrals = safetyReport(
  'referrals-output-json-report_en.json',
  z.object({
    ...common,
    referral_name: text,
    international_non_proprietary_name_inn_common_name: text,
    associated_names_centrally_authorised_medicines: text,
    associated_names_non_centrally_authorised_medicines: text,
    class: text,
    reference_number: text,
    safety_referral: flag,
    referral_type: text,
    current_status: text,
    prac_recommendation: text,
    procedure_start_date: date,
    prac_recommendation_date: date,
    cmdh_position_date: date,
    chmp_cvmp_opinion_date: date,
    european_commission_decision_date: date,
    referral_url: text,
  }),
  (row) => ({
    kind: row.safety_referral ? 'safety referral' : 'referral',
    subject: row.referral_name,
    substances: itemsOf(row.international_non_proprietary_name_inn_common_name),
    aliases: [
      row.associated_names_centrally_authorised_medicines,
      row.associated_names_non_centrally_authorised_medicines,
      row.class,
      row.reference_number,
    ],
    type: row.referral_type,
    status: row.current_status,
    outcome: row.prac_recommendation,
    ...dated(row, {
      started: row.procedure_start_date,
      'received the PRAC’s recommendation': row.prac_recommendation_date,
      'received the CMDh’s position': row.cmdh_position_date,
      'received the CHMP’s opinion': row.chmp_cvmp_opinion_date,
      'was decided by the European Commission': row.european_commission_decision_date,
    }),
    identifiers: { ema_referral: row.reference_number },
    url: row.referral_url,
  }),
);

export const letters = safetyReport(
  'dhpc-output-json-report_en.json',
  z.object({
    ...common,
    name_of_medicine: text,
    active_substances: text,
    other_related_medicines_nationally_authorised: text,
    procedure_number: text,
    dhpc_type: text,
    regulatory_outcome: text,
    dissemination_date: date,
    dhpc_url: text,
  }),
  (row) => ({
    kind: 'letter to healthcare professionals',
    subject: row.name_of_medicine,
    substances: itemsOf(row.active_substances),
    aliases: [row.other_related_medicines_nationally_authorised, row.procedure_number],
    type: row.dhpc_type,
    outcome: row.regulatory_outcome,
    ...dated(row, { 'was sent': row.dissemination_date }),
    // One procedure can lead to several letters, so its number is no letter's own.
    identifiers: {},
    url: row.dhpc_url,
  }),
);

export const assessments = safetyReport(
  'medicines-output-periodic_safety_update_report_single_assessments-output-json-report_en.json',
  z.object({
    ...common,
    active_substances_in_scope_of_procedure: text,
    active_substance: text,
    related_medicines: text,
    procedure_number: text,
    regulatory_outcome: text,
    psusa_url: text,
  }),
  (row) => ({
    kind: 'periodic safety assessment',
    subject: row.active_substances_in_scope_of_procedure,
    substances: itemsOf(row.active_substance ?? row.active_substances_in_scope_of_procedure),
    aliases: [row.related_medicines, row.procedure_number],
    outcome: row.regulatory_outcome,
    ...dated(row, {}),
    identifiers: { ema_psusa: row.procedure_number },
    url: row.psusa_url,
  }),
);

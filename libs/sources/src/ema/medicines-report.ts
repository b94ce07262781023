import { addAbortListener } from 'node:events';
import { Problem } from '@warrant/contracts';
import { z } from 'zod';
import { orFailure, type Providers, type SourceContext } from '../providers/providers.js';
import { readJson } from '../providers/request.js';
import { text } from '../reading/shapes.js';

const FRESH_MS = 6 * 60 * 60 * 1000;

const date = text.transform((value) => value?.replace(/^(\d\d)\/(\d\d)\/(\d{4})$/, '$3-$2-$1'));
const flag = text.transform((value) => value === 'Yes');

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

const REQUEST = {
  path: 'medicines-output-medicines_json-report_en.json',
  read: readJson(z.object({ data: z.array(medicine) })),
};

interface Copy {
  medicines: Medicine[];
  at: number;
}

/** EMA has no search, only one public file. No query goes with the request, so all tenants share a copy. */
class MedicinesReport {
  private copy?: Copy;
  private download?: Promise<Copy | Problem>;

  constructor(private readonly providers: Providers) {}

  async read(): Promise<{ medicines: Medicine[]; detail?: string }> {
    if (this.copy && Date.now() - this.copy.at < FRESH_MS) return this.copy;
    const fresh = await (this.download ??= orFailure(this.refresh()).finally(
      () => (this.download = undefined),
    ));
    if (!(fresh instanceof Problem)) return fresh;
    if (!this.copy) throw fresh;
    const since = new Date(this.copy.at).toISOString();
    return { medicines: this.copy.medicines, detail: `The copy of ${since} was searched. ${fresh.message}` };
  }

  /** Others may be waiting for it, so no one caller can cancel it. */
  private async refresh(): Promise<Copy> {
    const { data } = await this.providers.askAfresh('ema', REQUEST, new AbortController().signal);
    const copy = { medicines: data.filter(({ category }) => category === 'Human'), at: Date.now() };
    if (this.providers.keepsCopies) this.copy = copy;
    return copy;
  }
}

const reports = new WeakMap<Providers, MedicinesReport>();

export async function humanMedicines({ providers, signal }: SourceContext) {
  signal.throwIfAborted();
  const report = reports.get(providers) ?? new MedicinesReport(providers);
  reports.set(providers, report);
  let listening: Disposable | undefined;
  const cancelled = new Promise<never>((_, reject) => {
    listening = addAbortListener(signal, () => reject(signal.reason as Error));
  });
  try {
    return await Promise.race([report.read(), cancelled]);
  } finally {
    listening?.[Symbol.dispose]();
  }
}

/** Why a provider gave no answer, in words that can follow "PubMed failed: ". */
export class Fault extends Error {
  constructor(
    reason: string,
    /**
     * `passing`: worth another attempt. `outage`: the provider is unwell, but trying again would take too long.
     * `refusal`: the fault lies with this request, and says nothing of the provider's health.
     */
    readonly kind: 'passing' | 'outage' | 'refusal' = 'refusal',
    readonly retryAfterMs?: number,
  ) {
    super(reason);
  }
}

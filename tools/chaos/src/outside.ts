import type { ServerResponse } from 'node:http';
import { StandInModel, StandInPubmed } from '@warrant/testing';
import { drugIn, tenantMarksIn, trialOf } from './drugs.js';

export interface ModelCall {
  /** `session:step:attempt`. */
  task_id: string;
  /** Of the reply's schema. */
  name: string;
  drug: string;
  tenantMarks: Set<string>;
  at: number;
  /** False if it was failed on purpose. */
  answered: boolean;
}

export interface Search {
  term: string;
  at: number;
  answered: boolean;
}

type Failure = (response: ServerResponse) => void;

/** The model and the source. They see every call, whatever Warrant's own records say. */
export class Outside {
  readonly modelCalls: ModelCall[] = [];
  readonly searches: Search[] = [];
  /** While one is set, it answers every request. */
  readonly failing: Partial<Record<'model' | 'source', Failure>> = {};
  /** The reply waits for this. */
  onModelCall?: (call: ModelCall) => unknown;

  private constructor(
    private readonly model: StandInModel,
    private readonly pubmed: StandInPubmed,
  ) {
    model.script = async ({ name, prompt, honest, response }) => {
      const [task_id, fail] = [String(response.req.headers['x-client-request-id']), this.failing.model];
      const seen = { drug: drugIn(prompt), tenantMarks: tenantMarksIn(prompt), at: Date.now() };
      const call = { task_id, name, ...seen, answered: !fail };
      this.modelCalls.push(call);
      if (fail) fail(response);
      else await this.onModelCall?.(call);
      return honest;
    };
    pubmed.intercept = (response) => {
      const [term, fail] = [pubmed.terms.pop(), this.failing.source];
      if (term !== undefined) this.searches.push({ term, at: Date.now(), answered: !fail });
      fail?.(response);
    };
    let pmid = 30_000_000;
    pubmed.find = (term) => {
      const drug = drugIn(term);
      return [{ pmid: String(pmid++), title: `A trial of ${drug} in gout`, abstract: trialOf(drug) }];
    };
  }

  static async start(): Promise<Outside> {
    return new Outside(await StandInModel.start({ record: false }), await StandInPubmed.start());
  }

  get env(): Record<string, string> {
    return { ...this.model.env, ...this.pubmed.env };
  }

  async close(): Promise<void> {
    await Promise.all([this.model.close(), this.pubmed.close()]);
  }
}

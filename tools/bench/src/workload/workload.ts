import { setTimeout as sleep } from 'node:timers/promises';
import { StandInModel, StandInPubmed, type ModelCall, type Paper } from '@warrant/testing';
import { sum } from '../numbers.js';
import { drugIn, drugName } from './drug-names.js';
import { writePaper } from './prose.js';

export const PACES = {
  instant: { searchMs: 0, firstTokenMs: 0, tokenMs: 0 },
  realistic: { searchMs: 700, firstTokenMs: 400, tokenMs: 5 },
  /** A mission takes about two minutes. */
  slow: { searchMs: 5_000, firstTokenMs: 4_000, tokenMs: 43 },
};
export type Pace = keyof typeof PACES;

const ANGLES = ['efficacy', 'adverse events', 'randomised trial', 'cohort', 'mechanism', 'long-term use'];
const PAPERS_A_SEARCH = 13;

export interface Call {
  startedAt: number;
  endedAt: number;
  /** What the stand-in chose to wait, as opposed to how long the call took. */
  delayMs: number;
}

/** One question, and what the stand-ins saw of the work on it. */
export class Mission {
  readonly calls: Call[] = [];
  readonly used = {
    ...{ searches: 0, source_bytes: 0, model_calls: 0, prompt_tokens: 0, completion_tokens: 0 },
    /** Of the prompt tokens, those in opening messages that an earlier call of this mission had too. */
    repeated_prefix_tokens: 0,
  };
  /** The messages of each call so far. Emptied when the mission ends. */
  readonly prompts: (string | null)[][] = [];

  constructor(readonly goal: string) {}

  /** How many tokens a provider's cache could serve: the longest run of whole messages that it has had before. */
  repeatedIn(messages: (string | null)[]): number {
    const shared = this.prompts.map((earlier) => {
      const differs = messages.findIndex((content, index) => content !== earlier[index]);
      return sum(messages.slice(0, differs < 0 ? undefined : differs).map((text) => tokensIn(text ?? '')));
    });
    this.prompts.push(messages);
    return Math.max(0, ...shared);
  }

  async delay(delayMs: number): Promise<void> {
    if (delayMs === 0) return;
    const startedAt = performance.now();
    await sleep(delayMs);
    this.calls.push({ startedAt, endedAt: performance.now(), delayMs });
  }
}

/** The questions, the model and the source. It knows nothing of what runs the missions. */
export class Workload {
  pace: Pace = 'instant';
  private readonly missions = new Map<string, Mission>();
  private nextPmid = 30_000_000;
  private strayCalls = 0;

  private constructor(
    private readonly model: StandInModel,
    private readonly pubmed: StandInPubmed,
  ) {
    model.script = (call) => this.answer(call);
    pubmed.find = (term) => this.find(term);
    pubmed.intercept = async ({ req }) => {
      if (!req.url?.includes('esearch')) return;
      await this.ownerOf(pubmed.terms.at(-1) ?? '').mission.delay(PACES[this.pace].searchMs);
    };
  }

  static async start(): Promise<Workload> {
    return new Workload(await StandInModel.start({ record: false }), await StandInPubmed.start());
  }

  get env(): Record<string, string> {
    return { ...this.model.env, ...this.pubmed.env };
  }

  nextMission(): Mission {
    const drug = drugName(this.missions.size);
    const mission = new Mission(`What is known about the safety and efficacy of ${drug}?`);
    this.missions.set(drug, mission);
    return mission;
  }

  /** Throws if a mission did other work than was set, since its figures would then compare with nothing. */
  verify(): void {
    if (this.strayCalls > 0) throw new Error(`${this.strayCalls} calls named no mission's drug.`);
    for (const { goal, used } of this.missions.values()) {
      if (used.searches !== ANGLES.length)
        throw new Error(`"${goal}" made ${used.searches} searches, not ${ANGLES.length}.`);
    }
  }

  async close(): Promise<void> {
    await Promise.all([this.model.close(), this.pubmed.close()]);
  }

  private async answer({ prompt, honest, request }: ModelCall): Promise<string> {
    const { drug, mission } = this.ownerOf(prompt);
    // The three plans differ in their wording; the first is recommended, and is the one that runs.
    const wordings = ['', ' review', ' guideline'];
    const reply = JSON.stringify(honest, (field, value: unknown) => {
      if (field !== 'searches' || !Array.isArray(value)) return value;
      const wording = wordings.shift() ?? '';
      return ANGLES.map((angle) => ({
        ...(value[0] as object),
        tool: 'pubmed_search',
        query: `${drug} ${angle}${wording}`,
      }));
    });
    mission.used.repeated_prefix_tokens += mission.repeatedIn(request.messages.map(({ content }) => content));
    mission.used.model_calls += 1;
    mission.used.prompt_tokens += tokensIn(prompt);
    mission.used.completion_tokens += tokensIn(reply);
    const { firstTokenMs, tokenMs } = PACES[this.pace];
    await mission.delay(firstTokenMs + tokenMs * tokensIn(reply));
    return reply;
  }

  private find(term: string): Paper[] {
    const { drug, mission } = this.ownerOf(term);
    mission.used.searches += 1;
    return Array.from({ length: PAPERS_A_SEARCH }, (_, rank) => {
      const paper = writePaper(drug, `${term} ${rank}`);
      mission.used.source_bytes += Buffer.byteLength(paper.title + paper.abstract);
      return { ...paper, pmid: String(this.nextPmid++) };
    });
  }

  private ownerOf(text: string): { drug: string; mission: Mission } {
    const drug = drugIn(text) ?? '';
    const mission = this.missions.get(drug);
    if (!mission) this.strayCalls += 1;
    return { drug, mission: mission ?? new Mission('') };
  }
}

const tokensIn = (text: string) => Math.ceil(text.length / 4);

import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '@warrant/client';
import { addDocument, Calling, StandInModel, type ModelCall } from '@warrant/testing';
import { deploy, type Topology } from '../deployment.js';
import { spread } from '../numbers.js';
import { drugName } from '../workload/drug-names.js';
import { writePaper } from '../workload/prose.js';
import { PACES } from '../workload/workload.js';
import { Dictation, MANNERS, type Manner, type Parts } from './dictation.js';
import { postForEvents } from '../post-for-events.js';

/** What the target is for, if there is one, is the 95th percentile. */
export interface Wait {
  name: string;
  samples: number;
  p50: number;
  p95: number;
  target_ms?: number;
}

const DECISION_TARGET_MS = 50;
const TEXT_TARGET_MS = 100;
const FIRST_EVENT_TARGET_MS = 50;
const FIRST_TEXT_TARGET_MS = 1_000;
/** These take the model's time, so there are fewer of them. */
const MOST_SLOW_ROUNDS = 20;
const MOST_WARM_UP_ROUNDS = 10;

const DRUG = drugName(0);
const QUESTION = `What is known about the safety of ${DRUG}?`;
const SEARCH = new Calling([['rag_search', { query: DRUG }]]);
const FIRST_SENTENCE = 'Trials come first.';
const REASONING = `${FIRST_SENTENCE} Reports of harm follow, since trials are too short to show the rare ones.`;

/** How long a person waits on Warrant itself, one session at a time. */
export async function latency({
  topology,
  missions,
}: {
  topology: Topology;
  missions: number;
}): Promise<Wait[]> {
  const model = await StandInModel.start({ record: false });
  try {
    const { client, stop } = await deploy(topology, model.env);
    try {
      await addDocument(client, 'study.txt', writePaper(DRUG, 'study').abstract);
      await new Stopwatch(client, model).run(Math.min(missions, MOST_WARM_UP_ROUNDS));
      return await new Stopwatch(client, model).run(missions);
    } finally {
      await stop();
    }
  } finally {
    await model.close();
  }
}

class Stopwatch {
  private readonly waits = new Map<string, { times: number[]; target_ms?: number }>();

  constructor(
    private readonly client: Client,
    private readonly model: StandInModel,
  ) {}

  async run(rounds: number): Promise<Wait[]> {
    for (let round = 0; round < rounds; round++) {
      for (const manner of MANNERS) {
        await this.mission(manner);
        await this.chat(manner);
      }
    }
    for (let round = 0; round < Math.min(rounds, MOST_SLOW_ROUNDS); round++) await this.firstText();
    return [...this.waits]
      .map(([name, { times, target_ms }]) => ({ name, samples: times.length, ...spread(times), target_ms }))
      .sort((one, other) => one.name.localeCompare(other.name));
  }

  private async mission(manner: Manner): Promise<void> {
    const dictation = new Dictation(manner);
    this.model.script = ({ name, honest, response }) =>
      name === 'plan' && !dictation.isHeard ? dictation.write(response, planParts(honest)) : honest;
    await this.follow('/api/sessions', { goal: QUESTION, mission: 'deep_dive' }, dictation);
    const { heardAt, fullStopAt } = dictation;
    this.note(`Reasoning, from its full stop; the model ${manner}`, heardAt - fullStopAt, TEXT_TARGET_MS);
  }

  private async chat(manner: Manner): Promise<void> {
    const dictation = new Dictation(manner);
    this.model.script = (call) => {
      if (call.name !== 'chat_answer') return call.honest;
      if (call.results.length === 0) return SEARCH;
      return dictation.write(call.response, answerParts(call));
    };
    await this.follow('/api/chat/messages', { content: QUESTION }, dictation);
    const { heardAt, fullStopAt, citedAt } = dictation;
    this.note(`Chat claim, from its full stop; the model ${manner}`, heardAt - fullStopAt, TEXT_TARGET_MS);
    this.note(`Chat claim, from its citation; the model ${manner}`, heardAt - citedAt);
  }

  /** From the request, with a model that takes 400 ms to start. A chat calls it twice: to search, and to answer. */
  private async firstText(): Promise<void> {
    const { firstTokenMs, tokenMs } = PACES.realistic;
    const write = (text: string) => sleep(firstTokenMs + (tokenMs * text.length) / 4);
    const requests = {
      '/api/sessions': { goal: QUESTION, mission: 'deep_dive' },
      '/api/chat/messages': { content: QUESTION },
    };
    for (const [path, request] of Object.entries(requests)) {
      const dictation = new Dictation('goes on');
      this.model.script = async (call) => {
        if (dictation.isHeard || !['plan', 'chat_answer'].includes(call.name)) return call.honest;
        if (call.name === 'chat_answer' && call.results.length === 0)
          return write(JSON.stringify(SEARCH.calls)).then(() => SEARCH);
        const parts = call.name === 'plan' ? planParts(call.honest) : answerParts(call);
        await write(parts[0]);
        return dictation.write(call.response, parts);
      };
      const postedAt = performance.now();
      await this.follow(path, request, dictation);
      this.note(`First text after POST ${path}`, dictation.heardAt - postedAt, FIRST_TEXT_TARGET_MS);
    }
  }

  private async follow(path: string, request: object, dictation: Dictation): Promise<void> {
    const postedAt = performance.now();
    let decision: { sentAt: number; reply: Promise<unknown> } | undefined;
    for await (const event of postForEvents(this.client.connection, path, request)) {
      const now = performance.now();
      if (event.type === 'session_started')
        this.note(`POST ${path} to the first event`, now - postedAt, FIRST_EVENT_TARGET_MS);
      if (event.type === 'token_stream') dictation.hear();
      // The reply is awaited only later, as the event may well come before it.
      if (event.type === 'hitl_request')
        decision = { sentAt: now, reply: this.client.decide(event.checkpoint_id, { approved: true }) };
      if (event.type === 'hitl_approved' && decision) {
        this.note(
          `Decision to the next event: ${event.checkpoint_type}`,
          now - decision.sentAt,
          DECISION_TARGET_MS,
        );
        await decision.reply;
      }
      if (event.type !== 'session_complete') continue;
      if (event.status !== 'complete')
        throw new Error(`${path} ended ${event.status}: ${event.reason ?? ''}`);
      if (!dictation.isHeard) throw new Error(`${path} sent no live text.`);
      return;
    }
    throw new Error(`The stream of ${path} broke off.`);
  }

  private note(name: string, ms: number, target_ms?: number): void {
    const wait = this.waits.get(name) ?? { times: [], target_ms };
    wait.times.push(ms);
    this.waits.set(name, wait);
  }
}

function planParts(honest: ModelCall['honest']): Parts {
  const reply = JSON.stringify({ ...honest, reasoning: REASONING });
  const fullStop = reply.indexOf(FIRST_SENTENCE) + FIRST_SENTENCE.length;
  return [reply.slice(0, fullStop), '', reply.slice(fullStop)];
}

function answerParts({ sentences }: ModelCall): Parts {
  const reply = JSON.stringify({ answer: sentences.slice(0, 3) });
  const [fullStop, cited] = [reply.indexOf('","kind"'), reply.indexOf(']}') + ']}'.length];
  return [reply.slice(0, fullStop), reply.slice(fullStop, cited), reply.slice(cited)];
}

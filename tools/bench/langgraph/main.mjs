// The deep dive on LangGraph. JavaScript, because the workspace's type check must pass without LangGraph installed.
import { parseArgs } from 'node:util';
import {
  Annotation,
  Command,
  DeltaChannel,
  END,
  interrupt,
  Send,
  START,
  StateGraph,
} from '@langchain/langgraph';
import { PostgresSaver } from '@langchain/langgraph-checkpoint-postgres';
import { DeepDive, PHASES, plansIn, reportIn, WORKERS } from '../dist/peers/deep-dive.js';
import { Jobs } from '../dist/peers/jobs.js';
import { judgeRuleByRule } from '../dist/peers/rule-by-rule.js';
import { serve } from '../dist/peers/serve.js';

const { values: options } = parseArgs({
  options: {
    // The specification's shape: workers in a chain, and one model call a rule.
    chain: { type: 'boolean' },
    // A beta feature, which stores a step's result once and not twice.
    delta: { type: 'boolean' },
  },
});

const jobs = await Jobs.start();
const stages = new DeepDive(jobs);

const list = () =>
  options.delta
    ? new DeltaChannel((done, writes) => done.concat(...writes))
    : Annotation({ reducer: (done, more) => done.concat(more), default: () => [] });
const State = Annotation.Root({
  session_id: Annotation(),
  goal: Annotation(),
  ...Object.fromEntries(PHASES.map((phase) => [phase, list()])),
});

// A node starts again when it is resumed, so an approval has a node to itself.
const approval = (asks) => () => {
  if (!interrupt(asks).approved) throw new Error(`The ${asks} was refused.`);
  return {};
};

const graph = new StateGraph(State)
  .addNode('plan', (state) => stages.plan(state))
  .addNode('plan_approval', approval('plan_approval'))
  .addNode('check_text', (state) => stages.checkText(state))
  .addNode('search', (search) => stages.search(search))
  .addNode('review', (state) => stages.review(state))
  .addNode(WORKERS.map((worker) => [worker, (state) => stages.work(state, worker)]))
  .addNode('write', (state) => stages.write(state))
  .addNode('judge_claims', (state) => stages.judgeClaims(state))
  .addNode('check_rules', async (state) => {
    if (!options.chain) return stages.checkRules(state);
    await judgeRuleByRule(state);
    return stages.checkRules(state, 'extractive');
  })
  .addNode('assemble', (state) => stages.assemble(state))
  .addNode('final_review', approval('final_review'))
  .addEdge(START, 'plan')
  .addEdge('plan', 'plan_approval')
  .addConditionalEdges(
    'plan_approval',
    (state) => ['check_text', ...stages.searches(state).map((search) => new Send('search', search))],
    ['check_text', 'search'],
  )
  .addEdge('search', 'review')
  .addEdge('write', 'judge_claims')
  .addEdge('write', 'check_rules')
  .addEdge('check_rules', 'assemble')
  .addEdge('assemble', 'final_review')
  .addEdge('final_review', END);

// A step ends only when all its nodes have, so one edge out of each wave is enough, and spares LangGraph a channel.
for (const [index, worker] of WORKERS.entries())
  graph.addEdge((options.chain && WORKERS[index - 1]) || 'review', worker);
graph.addEdge(WORKERS.at(-1), 'write');

const checkpointer = PostgresSaver.fromConnString(process.env.DATABASE_URL);
await checkpointer.setup();
const app = graph.compile({ checkpointer });

serve(jobs, {
  async *run(session_id, goal) {
    const input = goal ? { session_id, goal } : new Command({ resume: { approved: true } });
    // `async` is the default: a step does not wait for the checkpoint of the one before.
    const config = { configurable: { thread_id: session_id }, streamMode: 'updates', durability: 'async' };
    let shown;
    for await (const { __interrupt__: [request] = [], ...updates } of await app.stream(input, config)) {
      if (updates.plan) shown = plansIn(updates.plan);
      for (const added of Object.values(updates)) yield { added: added ?? {} };
      if (request) yield { asks: request.value, shown };
    }
  },
  report: async (thread_id) => reportIn((await app.getState({ configurable: { thread_id } })).values),
});

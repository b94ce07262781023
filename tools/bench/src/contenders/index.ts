import type { Topology } from '../deployment.js';
import type { Contender } from './contender.js';
import { startBare, startLangGraph } from './peer.js';
import { startWarrant } from './warrant.js';

type Start = (env: Record<string, string>, topology: Topology) => Promise<Contender>;

export const CONTENDERS = {
  warrant: (env, topology) => startWarrant(topology, env),
  langgraph: (env) => startLangGraph(env),
  langgraph_delta: (env) => startLangGraph(env, '--delta'),
  specification: (env) => startLangGraph(env, '--chain'),
  bare: (env) => startBare(env),
} satisfies Record<string, Start>;

export type ContenderName = keyof typeof CONTENDERS;

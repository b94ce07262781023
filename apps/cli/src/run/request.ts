import { parseInput, Problem, StartSession, type Autonomy } from '@warrant/contracts';
import type { Connector } from './connect.js';
import { checkFiles, uploadAll } from './files.js';
import { inputsFrom } from './inputs.js';

export interface MissionOptions {
  files?: string[];
  examples?: boolean;
  mission?: string;
  input?: string[];
  agent?: string;
  workers?: string[];
  autonomy?: Autonomy;
}

/** Checks all that it can by itself, and only then connects and uploads the files. */
export async function prepareRequest(
  connector: Connector,
  goal: string,
  { files = [], input = [], examples, mission, agent, workers, autonomy }: MissionOptions,
): Promise<StartSession> {
  const request = parseInput(StartSession, {
    goal,
    mission,
    autonomy,
    agent_id: agent,
    extra_workers: workers,
    example_library: examples,
  });
  if (input.length > 0 && !mission) throw new Problem('invalid_input', '--input needs --mission.');
  await checkFiles(files);

  const documents = await connector.use((client) => uploadAll(client, files));
  const ids = new Map([...documents].map(([path, { document_id }]) => [path, document_id]));
  const listed = input.length > 0 ? await connector.use((client) => client.missions()) : undefined;
  const wanted = listed?.items.find(({ id }) => id === mission);
  return {
    ...request,
    document_ids: [...new Set(ids.values())],
    inputs: wanted && inputsFrom(input, wanted.inputs, ids),
  };
}

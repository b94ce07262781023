import { randomUUID } from 'node:crypto';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type { CheckpointType, LiveText, Report } from '@warrant/contracts';
import { doneIn, type State } from './deep-dive.js';
import type { Jobs } from './jobs.js';

export type PeerEvent =
  | LiveText
  | { type: 'started'; session_id: string }
  | { type: 'step_done'; step_id: string; outcome: object }
  | { type: 'approval'; checkpoint_type: CheckpointType; shown?: object }
  | { type: 'complete' };

/** What a runner yields: the part of the state that a stage added, or a request that ends this leg of the run. */
export type Progress = { added: Partial<State> } | { asks: CheckpointType; shown?: object };

export interface Runner {
  /** With a goal it starts, and without one it goes on from an approval. */
  run(session_id: string, goal?: string): AsyncIterable<Progress>;
  report(session_id: string): Promise<Report>;
}

/** POST /missions starts one and POST /missions/:id approves; each streams events up to the next approval. */
export function serve(jobs: Jobs, runner: Runner): void {
  const handle = async (request: IncomingMessage, response: ServerResponse) => {
    const session_id = request.url?.split('/')[2] ?? randomUUID();
    if (request.method === 'GET') return response.end(JSON.stringify(await runner.report(session_id)));

    const { goal } = (await json(request)) as { goal?: string };
    const send = (event: PeerEvent) => response.write(`data: ${JSON.stringify(event)}\n\n`);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    if (goal) send({ type: 'started', session_id });
    jobs.desks.set(session_id, { content: new Map(), hear: send });
    let last: PeerEvent = { type: 'complete' };
    for await (const progress of runner.run(session_id, goal)) {
      if ('asks' in progress)
        last = { type: 'approval', checkpoint_type: progress.asks, shown: progress.shown };
      else
        for (const { step_id, outcome } of doneIn(progress.added))
          send({ type: 'step_done', step_id, outcome });
    }
    jobs.desks.delete(session_id);
    send(last);
    return response.end();
  };
  createServer({ keepAliveTimeout: 60_000 }, (request, response) => {
    handle(request, response).catch((error: unknown) => {
      console.error(error);
      response.destroy();
    });
  }).listen({ host: '127.0.0.1', port: Number(process.env.PORT), backlog: 4_096 }, () =>
    console.log('Listening'),
  );
}

import { Problem, type Decide, type StartSession } from '@warrant/contracts';
import { useEffect, useMemo, useState, useSyncExternalStore } from 'react';
import type { Client } from './client.js';
import { LiveSession } from './live-session.js';

/**
 * Follows a session: the one named, or else the one that `start` began. While `paused` it holds no
 * connection, and afterwards it catches up.
 */
export function useSession(client: Client, named?: string, { paused = false } = {}) {
  const [started, setStarted] = useState<string>();
  const session_id = named ?? started;
  const live = useMemo(() => new LiveSession(client, session_id), [client, session_id]);
  const [stopped, setStopped] = useState<LiveSession>();
  const state = useSyncExternalStore(live.subscribe, live.snapshot, live.snapshot);
  const isFollowing = !paused && stopped !== live;

  useEffect(() => {
    if (!isFollowing) return;
    const following = new AbortController();
    void live.follow(following.signal);
    return () => following.abort();
  }, [live, isFollowing]);

  return {
    ...state,
    session_id,
    start: async (request: StartSession) => {
      const receipt = await client.start(request);
      setStarted(receipt.session_id);
      return receipt;
    },
    /** Answers the oldest open request, unless another is named. */
    decide: async (decision: Decide, checkpoint_id = state.approvals[0]?.checkpoint_id) => {
      if (!checkpoint_id) throw new Problem('conflict', 'The session is not waiting for a decision.');
      return client.decide(checkpoint_id, decision);
    },
    /** Stops listening. The session goes on; `client.cancel` ends it. */
    stop: () => setStopped(live),
  };
}

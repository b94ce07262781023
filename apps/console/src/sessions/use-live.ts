import { useDocumentVisibility } from '@mantine/hooks';
import { useSession } from '@warrant/client/react';
import { useEffect } from 'react';
import { client, noticeSignOut, queries } from '../api.js';

/** Follows a session, and has everything else on screen read again at each of its turning points. */
export function useLive(session_id: string) {
  // A browser allows six connections to one server, so a tab that nobody sees gives its own back.
  const live = useSession(client, session_id, { paused: useDocumentVisibility() === 'hidden' });
  const { status, approvals, events, error } = live;
  const planned = events.findLast(({ type }) => type.startsWith('plan'))?.seq;
  useEffect(() => {
    // A first reading that is still on its way may be older than this event, and would otherwise be left to stand.
    if (status !== 'idle')
      void queries
        .cancelQueries({ queryKey: ['session', session_id] })
        .then(() => queries.invalidateQueries());
  }, [session_id, status, approvals, planned]);
  useEffect(() => noticeSignOut(error), [error]);
  return live;
}

import { NativeSelect } from '@mantine/core';
import type { SessionStatus } from '@warrant/contracts';
import { useSearchParams } from 'wouter';
import { client, useList } from '../api.js';
import { Page } from '../parts/page.js';
import { Empty, PagedList } from '../parts/states.js';
import { nameOf } from '../parts/words.js';
import { SessionRow } from './session-row.js';

// prettier-ignore
const STATUSES: SessionStatus[] = ['running', 'awaiting_approval', 'paused', 'queued', 'complete', 'partial', 'blocked', 'rejected', 'cancelled', 'failed'];

export default function SessionsPage() {
  const [search, setSearch] = useSearchParams();
  const status = STATUSES.find((one) => one === search.get('status'));
  const sessions = useList(['sessions', status], (paging) => client.sessions({ ...paging, status }));
  return (
    <Page
      title="Sessions"
      about="Every question that your team has asked, with its report."
      actions={
        <NativeSelect
          aria-label="Status"
          value={status ?? ''}
          onChange={({ target }) => setSearch(target.value ? { status: target.value } : {})}
          data={[
            { value: '', label: 'Any status' },
            ...STATUSES.map((value) => ({ value, label: nameOf(value) })),
          ]}
        />
      }
    >
      <PagedList
        query={sessions}
        empty={
          status ? (
            <Empty title="No session has this status" />
          ) : (
            <Empty title="No sessions yet" hint="Each question that someone asks appears here." />
          )
        }
      >
        {(session) => <SessionRow key={session.session_id} session={session} />}
      </PagedList>
    </Page>
  );
}

import { useQuery } from '@tanstack/react-query';
import type { DocumentView } from '@warrant/contracts';
import { client } from '../api.js';

async function readAll(cursor?: string): Promise<DocumentView[]> {
  const { items, next_cursor } = await client.documents({ limit: 200, cursor });
  return next_cursor ? [...items, ...(await readAll(next_cursor))] : items;
}

/** The documents that a question can be put to. */
export const useReadyDocuments = (): DocumentView[] =>
  useQuery({ queryKey: ['documents', 'all'], queryFn: () => readAll() }).data?.filter(
    ({ status }) => status === 'ready',
  ) ?? [];

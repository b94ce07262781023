import {
  MutationCache,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useQuery,
  type InfiniteData,
} from '@tanstack/react-query';
import { Client, isProblem, type Paging } from '@warrant/client';
import type { Page } from '@warrant/contracts';

export const client = new Client({ url: location.origin });

/** How often a list that others can change is read again. */
export const REFRESH_MS = 10_000;

export function noticeSignOut(error: unknown): void {
  if (isProblem(error, 'unauthenticated')) queries.setQueryData(['me'], null);
}

export const queries = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
  mutationCache: new MutationCache({
    onError: noticeSignOut,
    // Whatever is on screen may have changed, even if the change was refused as a conflict.
    onSettled: () => void queries.invalidateQueries(),
  }),
  defaultOptions: {
    // A Warrant on this machine answers even when the browser thinks itself offline.
    queries: {
      networkMode: 'always',
      refetchOnReconnect: true,
      retry: (failures, error) => failures < 2 && isProblem(error, 'unavailable', 'rate_limited'),
    },
    mutations: { networkMode: 'always' },
  },
});

const allItems = <Item>({ pages }: InfiniteData<Page<Item>>) => pages.flatMap(({ items }) => items);

/** A list that grows a page at a time. */
export function useList<Item>(
  queryKey: unknown[],
  read: (paging: Paging) => Promise<Page<Item>>,
  refreshMs: (items: Item[]) => number | false = () => REFRESH_MS,
) {
  return useInfiniteQuery({
    queryKey,
    queryFn: ({ pageParam }) => read({ cursor: pageParam }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next_cursor }) => next_cursor,
    select: allItems<Item>,
    refetchInterval: ({ state }) => refreshMs(state.data ? allItems(state.data) : []),
  });
}

export const useMissions = () =>
  useQuery({
    queryKey: ['missions'],
    queryFn: async () => (await client.missions()).items,
    staleTime: 'static',
  });

export const useModel = () => useQuery({ queryKey: ['model'], queryFn: () => client.model() });

export const useSettings = () => useQuery({ queryKey: ['settings'], queryFn: () => client.settings() });

export const useAgents = () =>
  useQuery({ queryKey: ['agents'], queryFn: async () => (await client.agents()).items });

export const usePendingApprovals = () =>
  useList(['approvals', 'pending'], (paging) => client.approvals({ ...paging, status: 'pending' }));

export const useSessionView = (session_id: string) =>
  useQuery({ queryKey: ['session', session_id], queryFn: () => client.session(session_id) });

import { Alert, Button, Center, Loader, Paper, Stack, Text } from '@mantine/core';
import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import { CircleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

export const Waiting = () => (
  <Center p="xl" role="status" aria-label="Loading">
    <Loader size="sm" />
  </Center>
);

export function Failure({ error, retry }: { error: Error | null | undefined; retry?: () => unknown }) {
  if (!error) return null;
  return (
    <Alert color="red" icon={<CircleAlert />}>
      {error.message}
      {retry && (
        <Button display="block" mt="xs" size="xs" variant="default" onClick={() => void retry()}>
          Try again
        </Button>
      )}
    </Alert>
  );
}

export const Empty = ({ title, hint, children }: { title: string; hint?: string; children?: ReactNode }) => (
  <Paper px="lg" py={44}>
    <Stack align="center" gap={6} ta="center">
      <Text fw={600}>{title}</Text>
      <Text c="dimmed" size="sm" maw={460}>
        {hint}
      </Text>
      {children}
    </Stack>
  </Paper>
);

interface Reading<Data> {
  data: Data | undefined;
  error: Error | null;
  refetch: () => unknown;
}

/** What was read stays on screen when reading it again fails. */
export function Loaded<Data>({
  query,
  children,
}: {
  query: Reading<Data>;
  children: (data: Data) => ReactNode;
}) {
  if (query.data !== undefined) return children(query.data);
  return query.error ? <Failure error={query.error} retry={query.refetch} /> : <Waiting />;
}

interface ListProps<Item> {
  query: UseInfiniteQueryResult<Item[]>;
  empty?: ReactNode;
  order?: (one: Item, other: Item) => number;
  /** One keyed `li` for an item. */
  children: (item: Item) => ReactNode;
}

export const PagedList = <Item,>({ query, empty, order, children }: ListProps<Item>) => (
  <Loaded query={query}>
    {(items) =>
      items.length === 0 ? (
        empty
      ) : (
        <Stack gap="xs">
          <Paper component="ul" className="rows">
            {(order ? items.toSorted(order) : items).map(children)}
          </Paper>
          {query.hasNextPage && (
            <Button
              variant="subtle"
              loading={query.isFetchingNextPage}
              onClick={() => void query.fetchNextPage()}
            >
              Show more
            </Button>
          )}
        </Stack>
      )
    }
  </Loaded>
);

import { Highlight, Paper, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { client } from '../api.js';
import { Empty, Failure, Loaded } from '../parts/states.js';
import { dotted } from '../parts/words.js';

export function Passages({ query }: { query: string }) {
  const search = useQuery({
    queryKey: ['passages', query],
    queryFn: () => client.callTool('rag_search', { query }),
    placeholderData: keepPreviousData,
  });
  const words = query.split(/\s+/, 20).filter((word) => word.length > 2);
  return (
    <Loaded query={search}>
      {({ status, results, detail }) =>
        status === 'failed' ? (
          <Failure error={new Error(detail)} retry={search.refetch} />
        ) : results.length === 0 ? (
          <Empty
            title="No passage matches"
            hint={detail ?? 'The fictional examples are left out of this search.'}
          />
        ) : (
          <Paper component="ul" className="rows" aria-label="Passages">
            {results.map(({ title, text, facts, page, retracted }, index) => (
              <li key={index} className="row" style={{ display: 'block' }}>
                <Text size="sm" fw={560} lineClamp={2}>
                  {title}
                </Text>
                <Text size="xs" c="dimmed">
                  {dotted(
                    retracted && 'RETRACTED',
                    facts.file_name,
                    typeof page === 'number' && `p. ${page}`,
                    facts.published,
                  )}
                </Text>
                <Highlight
                  size="sm"
                  mt={6}
                  highlight={words}
                  highlightStyles={{ background: 'var(--highlight)', color: 'inherit' }}
                >
                  {text}
                </Highlight>
              </li>
            ))}
          </Paper>
        )
      }
    </Loaded>
  );
}

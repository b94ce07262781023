import { Paper, SimpleGrid, Stack, Title } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { client, REFRESH_MS, useModel } from '../api.js';
import { RowText } from '../parts/page.js';
import { Failure, Loaded } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { nameOf } from '../parts/words.js';

export function Health() {
  const health = useQuery({
    queryKey: ['health'],
    queryFn: () => client.health(),
    refetchInterval: REFRESH_MS,
  });
  const tools = useQuery({ queryKey: ['tools'], queryFn: () => client.tools() });
  const model = useModel().data?.model;
  return (
    <Stack>
      <Title order={2} size="h3">
        Services
      </Title>
      {/* An old answer would say that all is well. */}
      {health.error ? (
        <Failure error={health.error} retry={health.refetch} />
      ) : (
        <Loaded query={health}>
          {({ services }) => (
            <SimpleGrid cols={{ base: 1, xs: 2, md: 3 }} spacing="sm">
              {services.map(({ service, status, failing }) => (
                <Paper key={service}>
                  <div className="row">
                    <RowText title={nameOf(service)}>
                      {failing.length > 0 && `Cannot reach ${failing.map(nameOf).join(', ')}`}
                    </RowText>
                    <Status of={status} />
                  </div>
                </Paper>
              ))}
            </SimpleGrid>
          )}
        </Loaded>
      )}
      <Title order={2} size="h3" mt="sm">
        Model and sources
      </Title>
      <Loaded query={tools}>
        {({ items }) => (
          <Paper component="ul" className="rows">
            {model !== undefined && (
              <li className="row">
                <RowText title="Language model">{model ?? 'Reports quote their sources.'}</RowText>
                <Status of={model ? 'configured' : 'not_configured'} />
              </li>
            )}
            {items
              .filter(({ outside }) => outside)
              .map(({ id, configured, detail }) => (
                <li key={id} className="row">
                  <RowText title={nameOf(id)}>{detail}</RowText>
                  <Status of={configured ? 'configured' : 'not_configured'} />
                </li>
              ))}
          </Paper>
        )}
      </Loaded>
    </Stack>
  );
}

import { Group, Paper, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { Fragment, type ReactNode } from 'react';

interface PageProps {
  title: string;
  about?: ReactNode;
  actions?: ReactNode;
  width?: number;
  children: ReactNode;
}

export function Page({ title, about, actions, width = 920, children }: PageProps) {
  useDocumentTitle(`${title.slice(0, 80)} · Warrant`);
  return (
    <Stack maw={width} mx="auto" gap="lg">
      <Group justify="space-between" align="start" gap="sm">
        <div style={{ flex: '1 1 22rem', minWidth: 0 }}>
          <Title order={1} lineClamp={3} fz={{ base: 'xl', sm: 'h1' }}>
            {title}
          </Title>
          <Text component="div" c="dimmed" size="sm" mt={6}>
            {about}
          </Text>
        </div>
        {actions && <Group gap="xs">{actions}</Group>}
      </Group>
      {children}
    </Stack>
  );
}

export const Panel = ({
  title,
  aside,
  children,
}: {
  title: string;
  aside?: ReactNode;
  children: ReactNode;
}) => (
  <Paper component="section" p="md" miw={0}>
    <Group justify="space-between" mb="sm">
      <Title order={2} size="h3">
        {title}
      </Title>
      {aside}
    </Group>
    {children}
  </Paper>
);

/** A row's name, over a quieter line about it. */
export const RowText = ({ title, children }: { title: ReactNode; children?: ReactNode }) => (
  <div className="grow">
    <Text size="sm" fw={560} lineClamp={2}>
      {title}
    </Text>
    <Text component="div" size="xs" c="dimmed" mt={2}>
      {children}
    </Text>
  </div>
);

/** Names and values. One with no value is left out. */
export const Facts = ({ facts }: { facts: [name: string, value: ReactNode][] }) => (
  <dl className="facts">
    {facts.map(
      ([name, value]) =>
        Boolean(value) && (
          <Fragment key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </Fragment>
        ),
    )}
  </dl>
);

export const Figure = ({ name, children }: { name: string; children: ReactNode }) => (
  <div>
    <Text size="xs" c="dimmed">
      {name}
    </Text>
    <Text fw={600} style={{ fontVariantNumeric: 'tabular-nums' }}>
      {children}
    </Text>
  </div>
);

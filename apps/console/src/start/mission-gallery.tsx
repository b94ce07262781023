import { Button, Group, Modal, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { MissionListing } from '@warrant/contracts';
import { useMissions } from '../api.js';
import { Filter, matches } from '../parts/filter.js';
import { useFocusBack } from '../parts/focus.js';
import { Empty, Loaded } from '../parts/states.js';
import { nameOf } from '../parts/words.js';

interface Props {
  chosen: string | undefined;
  onChoose: (id: string | undefined) => void;
  onClose: () => void;
}

export default function MissionGallery({ chosen, onChoose, onClose }: Props) {
  const [filter, setFilter] = useInputState('');
  useFocusBack();

  const gallery = (missions: MissionListing[]) =>
    missions.length === 0 ? (
      <Empty title="No mission matches" />
    ) : (
      [...new Set(missions.map(({ family }) => family))].map((family) => (
        <section key={family}>
          <Title order={3} mb="xs">
            {nameOf(family)}
          </Title>
          <SimpleGrid cols={{ base: 1, sm: 2, md: 3 }} spacing="xs">
            {missions
              .filter((mission) => mission.family === family)
              .map(({ id, name, purpose, example }) => (
                <Paper
                  key={id}
                  component="button"
                  ta="start"
                  c="inherit"
                  className="choice"
                  mod={{ checked: id === chosen }}
                  onClick={() => onChoose(id)}
                >
                  <Text size="sm" fw={600}>
                    {name}
                  </Text>
                  <Text size="xs" mt={2}>
                    {purpose}
                  </Text>
                  <Text size="xs" c="dimmed" mt={6}>
                    “{example}”
                  </Text>
                </Paper>
              ))}
          </SimpleGrid>
        </section>
      ))
    );

  return (
    <Modal opened title="Missions" size={1040} centered={false} onClose={onClose}>
      <Stack gap="lg">
        <Group gap="xs">
          <Filter
            label="Filter the missions"
            value={filter}
            onChange={setFilter}
            flex="1 1 14rem"
            data-autofocus
          />
          <Button variant="default" onClick={() => onChoose(undefined)}>
            Let Warrant choose
          </Button>
        </Group>
        <Loaded query={useMissions()}>
          {(missions) =>
            gallery(missions.filter(({ name, purpose, example }) => matches(filter, name, purpose, example)))
          }
        </Loaded>
      </Stack>
    </Modal>
  );
}

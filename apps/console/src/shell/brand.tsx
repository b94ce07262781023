import { Group, Text } from '@mantine/core';
import mark from './mark.svg';

export const Brand = () => (
  <Group gap={10}>
    <img src={mark} alt="" width={28} height={28} />
    <Text fw={650} fz="1.15rem" lts="-0.02em">
      Warrant
    </Text>
  </Group>
);

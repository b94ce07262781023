import { Tabs } from '@mantine/core';
import type { ReactNode } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { nameOf } from './words.js';

interface Props {
  /** Each tab is at `<base>/<name>`. */
  base: string;
  names: string[];
  current: string;
  children: ReactNode;
}

export const PageTabs = ({ base, names, current, children }: Props) => (
  <Tabs value={current} onChange={(name) => navigate(`${base}/${name ?? ''}`)}>
    <Tabs.List mb="lg">
      {names.map((name) => (
        <Tabs.Tab key={name} value={name} px={{ base: 'xs', sm: 'md' }}>
          {nameOf(name)}
        </Tabs.Tab>
      ))}
    </Tabs.List>
    <Tabs.Panel value={current}>{children}</Tabs.Panel>
  </Tabs>
);

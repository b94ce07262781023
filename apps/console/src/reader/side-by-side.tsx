import './report.css';
import './side-by-side.css';
import { Drawer, Paper, Stack } from '@mantine/core';
import { useHotkeys, useMediaQuery } from '@mantine/hooks';
import type { ReactNode } from 'react';
import { useSearchParams } from 'wouter';
import { close } from './reading.js';

interface Props {
  /** Shown while a statement or a source is open. */
  pane: ReactNode;
  /** Holds its place meanwhile, so that the text does not move. */
  otherwise?: ReactNode;
  children: ReactNode;
}

/** Text with its source beside it; or over it, where there is no room. */
export function SideBySide({ pane, otherwise, children }: Props) {
  const [search] = useSearchParams();
  const isOpen = search.has('claim') || search.has('source');
  const isWide = useMediaQuery('(min-width: 72em)', true, { getInitialValueInEffect: false });
  useHotkeys(isOpen && isWide ? [['Escape', close]] : []);

  return (
    <div className="side-by-side" data-wide={isWide || undefined}>
      <Stack miw={0}>{children}</Stack>
      {!isWide ? (
        <Drawer.Root opened={isOpen} onClose={close} position="bottom" size="82dvh" padding={0}>
          <Drawer.Overlay backgroundOpacity={0.35} />
          <Drawer.Content aria-label="Source">
            <div className="pane">{pane}</div>
          </Drawer.Content>
        </Drawer.Root>
      ) : isOpen ? (
        <Paper component="aside" aria-label="Source" className="beside pane" tabIndex={-1} shadow="xs">
          {pane}
        </Paper>
      ) : (
        <div className="beside">{otherwise}</div>
      )}
    </div>
  );
}

import { Stack } from '@mantine/core';
import type { ReactNode } from 'react';

export const Form = ({ onSubmit, children }: { onSubmit: () => void; children: ReactNode }) => (
  <form
    onSubmit={(event) => {
      event.preventDefault();
      // React would hand a dialog's submission on to a form around it.
      event.stopPropagation();
      onSubmit();
    }}
  >
    <Stack>{children}</Stack>
  </form>
);

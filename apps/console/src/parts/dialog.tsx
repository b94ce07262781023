import { Button, Group, Modal } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useFocusBack } from './focus.js';
import { Form } from './form.js';
import { Failure } from './states.js';

interface Props {
  title: string;
  /** The words on the button that does it. */
  verb: string;
  destructive?: boolean;
  act: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}

/** Asks, acts, and closes; or stays open with the reason why it could not. It is open while it is mounted. */
export function Dialog({ title, verb, destructive, act, onClose, children }: Props) {
  const action = useMutation({ mutationFn: act, onSuccess: onClose });
  useFocusBack();
  return (
    <Modal opened title={title} onClose={onClose}>
      <Form onSubmit={() => action.mutate()}>
        {children}
        <Failure error={action.error} />
        <Group justify="end">
          <Button variant="default" onClick={onClose}>
            Back
          </Button>
          <Button type="submit" color={destructive ? 'red' : undefined} loading={action.isPending}>
            {verb}
          </Button>
        </Group>
      </Form>
    </Modal>
  );
}

import { Button, Group, TextInput } from '@mantine/core';
import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { client } from '../api.js';
import { Form } from '../parts/form.js';
import { Panel } from '../parts/page.js';
import { Failure } from '../parts/states.js';
import { Secret } from './secret.js';

export function Webhook() {
  const saved = useQuery({ queryKey: ['webhook'], queryFn: () => client.webhook() }).data?.url ?? '';
  const [typed, setTyped] = useState<string>();
  const url = typed ?? saved;
  const save = useMutation({ mutationFn: () => (url ? client.setWebhook(url) : client.deleteWebhook()) });
  return (
    <Panel title="Webhook">
      <Form onSubmit={() => save.mutate()}>
        <Group align="end" gap="xs">
          <TextInput
            flex="1 1 16rem"
            type="url"
            label="Address"
            description="It is told whenever a decision waits. Leave it empty for none."
            value={url}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button type="submit" variant="default" disabled={url === saved} loading={save.isPending}>
            Save the address
          </Button>
        </Group>
        <Failure error={save.error} />
        {save.data && <Secret name="the signing secret" value={save.data.secret} />}
      </Form>
    </Panel>
  );
}

import { Button, Group, NativeSelect, Stack, Text, TextInput } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import type { KeyView, Role } from '@warrant/contracts';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { client, useList } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { RowText } from '../parts/page.js';
import { PagedList } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { dotted, nameOf, when } from '../parts/words.js';
import { useMe } from '../shell/me.js';
import { Secret } from './secret.js';

const ROLES: Record<Role, string> = {
  viewer: 'Reads released reports.',
  analyst: 'Also runs sessions, and decides their approvals.',
  reviewer: 'Also decides anyone’s approvals.',
  clinician: 'A reviewer who can sign for the medical rules.',
  admin: 'A reviewer who manages keys, settings and data.',
};

export function Keys() {
  const keys = useList(['keys'], (paging) => client.keys(paging));
  const [creating, creator] = useDisclosure();
  const [made, setMade] = useState<string>();
  return (
    <Stack>
      <Group justify="space-between">
        <Text size="sm" c="dimmed">
          Give each person their own key: reports are signed in its name.
        </Text>
        <Button leftSection={<Plus size={16} />} onClick={creator.open}>
          New key
        </Button>
      </Group>
      {made && <Secret name="the key" value={made} />}
      <PagedList query={keys}>{(key) => <Key key={key.key_id} {...key} />}</PagedList>
      {creating && <NewKey onMade={setMade} onClose={creator.close} />}
    </Stack>
  );
}

function Key({ key_id, name, role, kind, created_at, expires_at }: KeyView) {
  const [revoking, revoker] = useDisclosure();
  const isMine = useMe().key_id === key_id;
  return (
    <li className="row">
      <RowText title={isMine ? `${name} (you)` : name}>
        {dotted(
          kind === 'person' && 'Single sign-on',
          `Made ${when(created_at)}`,
          expires_at && `valid until ${when(expires_at)}`,
        )}
      </RowText>
      <Status of={role} />
      <Button variant="default" size="xs" aria-label={`Revoke ${name}`} onClick={revoker.open}>
        Revoke
      </Button>
      {revoking && (
        <Dialog
          title="Revoke this key?"
          verb="Revoke"
          destructive
          act={() => client.revokeKey(key_id)}
          onClose={revoker.close}
        >
          <Text size="sm">{isMine ? 'You' : name} will be signed out at once. This cannot be undone.</Text>
        </Dialog>
      )}
    </li>
  );
}

function NewKey({ onMade, onClose }: { onMade: (key: string) => void; onClose: () => void }) {
  const [name, setName] = useInputState('');
  const [role, setRole] = useInputState<Role>('analyst');
  const [lastDay, setLastDay] = useInputState('');
  const create = async () => {
    const expires_at = lastDay ? new Date(`${lastDay}T23:59:59`).toISOString() : undefined;
    onMade((await client.createKey({ name, role, expires_at })).api_key);
  };
  return (
    <Dialog title="New key" verb="Make the key" act={create} onClose={onClose}>
      <TextInput label="Name" required withAsterisk={false} value={name} onChange={setName} data-autofocus />
      <NativeSelect
        label="Role"
        description={ROLES[role]}
        inputWrapperOrder={['label', 'input', 'description']}
        data={Object.keys(ROLES).map((value) => ({ value, label: nameOf(value) }))}
        value={role}
        onChange={setRole}
      />
      <TextInput label="Last day (optional)" type="date" value={lastDay} onChange={setLastDay} />
    </Dialog>
  );
}

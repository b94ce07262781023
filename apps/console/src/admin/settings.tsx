import {
  Button,
  Group,
  NativeSelect,
  NumberInput,
  SimpleGrid,
  Stack,
  Switch,
  TagsInput,
  Text,
} from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import type { Autonomy, CheckpointType, Settings } from '@warrant/contracts';
import { useState } from 'react';
import { client, queries, useSettings } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Form } from '../parts/form.js';
import { Panel } from '../parts/page.js';
import { Failure, Loaded } from '../parts/states.js';
import { AUTONOMY, CHECKPOINTS, counted, nameOf } from '../parts/words.js';
import { Specialists } from './specialists.js';
import { Webhook } from './webhook.js';

const LEVELS = Object.keys(AUTONOMY).map((value) => ({ value, label: nameOf(value) }));
const KEPT = ['sessions', 'documents'] as const;

export const TenantSettings = () => (
  <Stack>
    <Loaded query={useSettings()}>{(saved) => <SettingsForm saved={saved} />}</Loaded>
    <Specialists />
    <Webhook />
  </Stack>
);

function SettingsForm({ saved }: { saved: Settings }) {
  // Only what was changed is sent, so that two admins do not undo one another.
  const [changes, setChanges] = useState<Partial<Settings>>({});
  const change = (more: Partial<Settings>) => setChanges({ ...changes, ...more });
  const retention_days = { ...saved.retention_days, ...changes.retention_days };
  const settings = { ...saved, ...changes, retention_days };
  const shortened = KEPT.filter(
    (kind) => (retention_days[kind] ?? Infinity) < (saved.retention_days[kind] ?? Infinity),
  );
  const [confirming, confirmer] = useDisclosure();
  const isChanged = Object.keys(changes).length > 0;
  const save = useMutation({
    mutationFn: () => client.changeSettings(changes),
    onSuccess: (stored) => {
      queries.setQueryData(['settings'], stored);
      setChanges({});
    },
  });

  return (
    <>
      <Form onSubmit={() => (shortened.length > 0 ? confirmer.open() : save.mutate())}>
        <Panel title="Approvals">
          <Stack>
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {(['default_autonomy', 'loosest_autonomy'] as const).map((name) => (
                <NativeSelect
                  key={name}
                  label={nameOf(name)}
                  description={AUTONOMY[settings[name]]}
                  data={LEVELS}
                  value={settings[name]}
                  onChange={({ target }) => change({ [name]: target.value as Autonomy })}
                />
              ))}
            </SimpleGrid>
            <Switch
              label="Someone other than the analyst must sign each report"
              checked={settings.second_reviewer}
              onChange={({ target }) => change({ second_reviewer: target.checked })}
            />
          </Stack>
        </Panel>
        <Panel title="Minutes to decide, before a session pauses">
          <SimpleGrid cols={{ base: 2, sm: 5 }}>
            {(Object.keys(CHECKPOINTS) as CheckpointType[]).map((type) => (
              <NumberInput
                key={type}
                label={CHECKPOINTS[type]}
                hideControls
                allowNegative={false}
                defaultValue={(saved.approval_seconds[type] ?? 0) / 60}
                onChange={(minutes) =>
                  change({ approval_seconds: { ...changes.approval_seconds, [type]: Number(minutes) * 60 } })
                }
              />
            ))}
          </SimpleGrid>
        </Panel>
        <Panel title="Data">
          <Stack>
            <TagsInput
              label="Confidential terms"
              description="A query that holds one is never sent to an outside source."
              placeholder="Type one and press Enter"
              splitChars={[]}
              value={settings.confidential_terms}
              onChange={(confidential_terms) => change({ confidential_terms })}
            />
            <SimpleGrid cols={{ base: 1, sm: 2 }}>
              {KEPT.map((kind) => (
                <NumberInput
                  key={kind}
                  label={`Days to keep ${kind}`}
                  description="Older ones are erased for good."
                  placeholder="For ever"
                  hideControls
                  allowDecimal={false}
                  allowNegative={false}
                  value={settings.retention_days[kind] ?? ''}
                  onChange={(days) =>
                    change({
                      retention_days: {
                        ...changes.retention_days,
                        [kind]: days === '' ? null : Number(days),
                      },
                    })
                  }
                />
              ))}
            </SimpleGrid>
          </Stack>
        </Panel>
        <Failure error={save.error} />
        <Group justify="end">
          <Text size="sm" c="dimmed" role="status">
            {save.isSuccess && !isChanged && 'Saved.'}
          </Text>
          <Button type="submit" disabled={!isChanged} loading={save.isPending}>
            Save the settings
          </Button>
        </Group>
      </Form>
      {confirming && (
        <Dialog
          title="Erase older data?"
          verb="Save and erase"
          destructive
          act={() => save.mutateAsync()}
          onClose={confirmer.close}
        >
          {shortened.map((kind) => (
            <Text key={kind} size="sm">
              {nameOf(kind)} older than {counted(retention_days[kind] ?? 0, 'day')} will be erased at once,
              and for good.
            </Text>
          ))}
        </Dialog>
      )}
    </>
  );
}

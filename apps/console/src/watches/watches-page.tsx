import { Button, NativeSelect, Textarea } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import type { LibraryScope } from '@warrant/contracts';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { navigate } from 'wouter/use-browser-location';
import { client, useList, useMissions } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Page, RowText } from '../parts/page.js';
import { Empty, PagedList } from '../parts/states.js';
import { Status } from '../parts/status.js';
import { dotted } from '../parts/words.js';
import { useMay } from '../shell/me.js';
import { Attachments, useUploads } from '../start/attachments.js';
import { givenInputs, MissionInputs, type Inputs } from '../start/mission-inputs.js';
import { runText } from './run-text.js';
import { ScheduleFields, scheduleText, WEEKLY } from './schedule.js';

export default function WatchesPage() {
  const watches = useList(['watches'], (paging) => client.watches(paging));
  const [creating, creator] = useDisclosure();
  return (
    <Page
      title="Watches"
      about="Questions that are asked again on a schedule, to tell you what has changed."
      actions={
        useMay('run') && (
          <Button leftSection={<Plus size={16} />} onClick={creator.open}>
            New watch
          </Button>
        )
      }
    >
      <PagedList
        query={watches}
        empty={
          <Empty
            title="Nothing is being watched"
            hint="Make a watch here, or open a report and choose “Follow this report”."
          />
        }
      >
        {(watch) => (
          <li key={watch.watch_id}>
            <Link href={`/watches/${watch.watch_id}`} className="row">
              <RowText title={watch.goal}>
                {dotted(scheduleText(watch), watch.last_run && runText(watch.last_run))}
              </RowText>
              <Status
                of={watch.last_run?.status === 'awaiting_approval' ? watch.last_run.status : watch.status}
              />
            </Link>
          </li>
        )}
      </PagedList>
      {creating && <NewWatch onClose={creator.close} />}
    </Page>
  );
}

function NewWatch({ onClose }: { onClose: () => void }) {
  const [goal, setGoal] = useInputState('');
  const [chosen, setChosen] = useState<string>();
  const [inputs, setInputs] = useState<Inputs>({});
  const [scope, setScope] = useState<LibraryScope>({});
  const isReading = useUploads() > 0;
  const [schedule, setSchedule] = useState(WEEKLY);
  const missions = useMissions().data ?? [];
  const mission = missions.find(({ id }) => id === chosen) ?? missions[0];
  const create = async () => {
    if (isReading) throw new Error('The attached files are still being read.');
    const { watch_id } = await client.createWatch({
      goal,
      mission: mission?.id,
      inputs: givenInputs(inputs),
      ...scope,
      ...schedule,
    });
    navigate(`/watches/${watch_id}`);
  };
  return (
    <Dialog title="New watch" verb="Start watching" act={create} onClose={onClose}>
      <Textarea
        label="Question"
        placeholder={mission?.example}
        autosize
        minRows={2}
        required
        withAsterisk={false}
        value={goal}
        onChange={setGoal}
        data-autofocus
      />
      <NativeSelect
        label="Mission"
        description={mission?.purpose}
        inputWrapperOrder={['label', 'input', 'description']}
        data={missions.map(({ id, name }) => ({ value: id, label: name }))}
        value={mission?.id}
        onChange={({ target }) => {
          setChosen(target.value);
          setInputs({});
        }}
      />
      {mission && (
        <MissionInputs key={mission.id} listed={mission.inputs} values={inputs} onChange={setInputs} />
      )}
      <Attachments scope={scope} onChange={setScope} />
      <ScheduleFields schedule={schedule} onChange={setSchedule} />
    </Dialog>
  );
}

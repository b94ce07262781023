import { Button, Menu, NativeSelect, Text, Textarea } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import { CHAT_MISSION, type SessionView } from '@warrant/contracts';
import { ChevronDown } from 'lucide-react';
import { useState } from 'react';
import { navigate } from 'wouter/use-browser-location';
import { client } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { lazy } from '../parts/lazy.js';
import { clockTime } from '../parts/words.js';
import { useMay, useMayControl } from '../shell/me.js';
import type { Progress } from './progress.js';

const FollowDialog = lazy(() => import('../watches/follow-dialog.js'), null);

interface Props extends Pick<Progress, 'checkpoints'> {
  session: SessionView;
  onClose: () => void;
}

export function Controls({ isOver, ...props }: Omit<Props, 'onClose'> & { isOver: boolean }) {
  const { session } = props;
  const [chosen, setChosen] = useState<string>();
  const [mayControl, mayRun] = [useMayControl(session), useMay('run') && session.mission !== CHAT_MISSION];
  const offered = [
    { name: 'Steer', Ask: Steer, when: mayControl && !isOver },
    { name: 'Fork', Ask: Fork, when: mayRun },
    { name: 'Follow this report', Ask: FollowDialog, when: mayRun && session.released },
    { name: 'Cancel the session', Ask: Cancel, when: mayControl && !isOver },
    { name: 'Delete', Ask: Delete, when: mayControl && isOver },
  ].filter(({ when }) => when);
  const Ask = offered.find(({ name }) => name === chosen)?.Ask;
  if (offered.length === 0) return null;
  return (
    <>
      <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown size={15} />}>
            Actions
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {offered.map(({ name }) => (
            <Menu.Item key={name} onClick={() => setChosen(name)}>
              {name}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
      {Ask && <Ask {...props} onClose={() => setChosen(undefined)} />}
    </>
  );
}

function Steer({ session, onClose }: Props) {
  const [message, setMessage] = useInputState('');
  return (
    <Dialog
      title="Steer the session"
      verb="Send"
      act={() => client.steer(session.session_id, message)}
      onClose={onClose}
    >
      <Textarea
        label="Guidance"
        description="Every later step reads it. A draft that is under way or up for review is written again."
        autosize
        minRows={3}
        required
        withAsterisk={false}
        value={message}
        onChange={setMessage}
        data-autofocus
      />
    </Dialog>
  );
}

function Fork({ session, checkpoints, onClose }: Props) {
  const points = [
    { value: '1', label: 'The beginning' },
    ...checkpoints.map(({ seq, wave, at }) => ({
      value: String(seq),
      label: `After wave ${wave}, at ${clockTime(at)}`,
    })),
  ];
  const [point, setPoint] = useInputState(points.at(-1)?.value ?? '1');
  const [goal, setGoal] = useInputState(session.goal);
  const fork = async () => {
    const { session_id } = await client.fork(session.session_id, {
      at_seq: Number(point),
      goal: goal === session.goal ? undefined : goal,
    });
    navigate(`/sessions/${session_id}`);
  };
  return (
    <Dialog title="Fork into a new session" verb="Fork" act={fork} onClose={onClose}>
      <NativeSelect
        label="From"
        description="Finished searches are reused. No approval is inherited."
        data={points}
        value={point}
        onChange={setPoint}
      />
      <Textarea label="Question" autosize minRows={2} maxRows={10} value={goal} onChange={setGoal} />
    </Dialog>
  );
}

const Cancel = ({ session, onClose }: Props) => (
  <Dialog
    title="Cancel this session?"
    verb="Cancel the session"
    destructive
    act={() => client.cancel(session.session_id)}
    onClose={onClose}
  >
    <Text size="sm">It ends now, with no report. You can still fork from what it had finished.</Text>
  </Dialog>
);

const Delete = ({ session, onClose }: Props) => (
  <Dialog
    title="Delete this session?"
    verb="Delete"
    destructive
    act={() => client.deleteSession(session.session_id).then(() => navigate('/sessions'))}
    onClose={onClose}
  >
    <Text size="sm">
      Its question, sources and report are erased for good. The audit log keeps that it existed.
    </Text>
  </Dialog>
);

import { Button, Text, Textarea, TextInput } from '@mantine/core';
import { useDisclosure, useInputState } from '@mantine/hooks';
import type { AgentListing } from '@warrant/contracts';
import { client, useAgents } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { Panel, RowText } from '../parts/page.js';

export function Specialists() {
  const own = useAgents().data?.filter((agent) => agent.own);
  const [adding, adder] = useDisclosure();
  return (
    <Panel
      title="Your own specialists"
      aside={
        <Button variant="default" size="xs" onClick={adder.open}>
          Add a specialist
        </Button>
      }
    >
      <Text size="sm" c="dimmed">
        A specialist lends its field’s judgement to the plan and the report. Yours are chosen among the
        built-in ones.
      </Text>
      <ul className="rows">
        {own?.map((agent) => (
          <Specialist key={agent.id} {...agent} />
        ))}
      </ul>
      {adding && <NewSpecialist onClose={adder.close} />}
    </Panel>
  );
}

function Specialist({ id, name, description }: AgentListing) {
  const [deleting, deleter] = useDisclosure();
  return (
    <li className="row" style={{ paddingInline: 0 }}>
      <RowText title={name}>{description}</RowText>
      <Button variant="default" size="xs" aria-label={`Delete ${name}`} onClick={deleter.open}>
        Delete
      </Button>
      {deleting && (
        <Dialog
          title="Delete this specialist?"
          verb="Delete"
          destructive
          act={() => client.deleteAgent(id)}
          onClose={deleter.close}
        >
          <Text size="sm">Sessions that have already started keep it.</Text>
        </Dialog>
      )}
    </li>
  );
}

function NewSpecialist({ onClose }: { onClose: () => void }) {
  const [name, setName] = useInputState('');
  const [description, setDescription] = useInputState('');
  const [instructions, setInstructions] = useInputState('');
  return (
    <Dialog
      title="Add a specialist"
      verb="Add"
      act={() => client.createAgent({ name, description: description || undefined, instructions })}
      onClose={onClose}
    >
      <TextInput label="Name" required withAsterisk={false} value={name} onChange={setName} data-autofocus />
      <TextInput label="Which questions it suits (optional)" value={description} onChange={setDescription} />
      <Textarea
        label="Instructions"
        autosize
        minRows={4}
        maxRows={12}
        required
        withAsterisk={false}
        value={instructions}
        onChange={setInstructions}
      />
    </Dialog>
  );
}

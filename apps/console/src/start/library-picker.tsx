import { Checkbox } from '@mantine/core';
import { useInputState } from '@mantine/hooks';
import type { DocumentView } from '@warrant/contracts';
import { useState } from 'react';
import { Dialog } from '../parts/dialog.js';
import { Filter, matches } from '../parts/filter.js';
import { LongList } from '../parts/long-list.js';

interface Props {
  documents: DocumentView[];
  attached: string[];
  onChoose: (ids: string[]) => void;
  onClose: () => void;
}

export default function LibraryPicker({ documents, attached, onChoose, onClose }: Props) {
  const [ticked, setTicked] = useState(attached);
  const [filter, setFilter] = useInputState('');
  const shown = documents.filter(({ name }) => matches(filter, name));
  return (
    <Dialog
      title="Attach from the library"
      verb="Attach"
      act={() => Promise.resolve(ticked).then(onChoose)}
      onClose={onClose}
    >
      <Filter label="Filter by name" value={filter} onChange={setFilter} data-autofocus />
      <Checkbox.Group value={ticked} onChange={setTicked}>
        <LongList label="Documents" items={shown} height="45dvh">
          {({ document_id, name }) => <Checkbox py="xs" value={document_id} label={name} />}
        </LongList>
      </Checkbox.Group>
    </Dialog>
  );
}

import { Alert, Group, Loader, Paper, Text } from '@mantine/core';
import { useDebouncedValue, useInputState } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { LIMITS } from '@warrant/contracts';
import { Upload } from 'lucide-react';
import { useState } from 'react';
import { client, REFRESH_MS, useList } from '../api.js';
import { Filter } from '../parts/filter.js';
import { Page } from '../parts/page.js';
import { Empty, PagedList } from '../parts/states.js';
import { counted, size } from '../parts/words.js';
import { useMay } from '../shell/me.js';
import { DocumentRow } from './document-row.js';
import { Passages } from './passages.js';

export default function LibraryPage() {
  const [typed, setTyped] = useInputState('');
  const [query] = useDebouncedValue(typed.trim(), 250);
  const mayRun = useMay('run');
  const documents = useList(
    ['documents'],
    (paging) => client.documents(paging),
    (items) => (items.some(({ status }) => status === 'processing') ? 700 : REFRESH_MS),
  );
  return (
    <Page
      title="Library"
      about="Your own documents. Missions and chat search them alongside the outside sources."
    >
      {mayRun && (
        <>
          <Uploader />
          <Filter label="Search the library" value={typed} onChange={setTyped} />
        </>
      )}
      {query ? (
        <Passages query={query} />
      ) : (
        <PagedList
          query={documents}
          empty={
            <Empty
              title="The library is empty"
              hint="Labels, papers, reference lists and study data all belong here."
            />
          }
        >
          {(document) => <DocumentRow key={document.document_id} document={document} />}
        </PagedList>
      )}
    </Page>
  );
}

function Uploader() {
  const [waiting, setWaiting] = useState(0);
  const [dragging, setDragging] = useState(false);
  const [faults, setFaults] = useState<string[]>([]);
  const upload = useMutation({
    // One at a time, so that a folder of files leaves connections for the rest of the page.
    scope: { id: 'upload' },
    mutationFn: (file: File) => client.upload(file.name, file),
    onMutate: () => setWaiting((files) => files + 1),
    onError: ({ message }, { name }) => setFaults((earlier) => [...earlier, `${name}: ${message}`]),
    onSettled: () => setWaiting((files) => files - 1),
  });
  return (
    <>
      <Paper className="drop-zone" p="lg" mod={{ dragging }}>
        <input
          type="file"
          multiple
          aria-label="Files to add"
          onDragEnter={() => setDragging(true)}
          onDragLeave={() => setDragging(false)}
          onDrop={() => setDragging(false)}
          onChange={({ target }) => {
            for (const file of Array.from(target.files ?? [])) upload.mutate(file);
            // So that the same file can be chosen again.
            target.value = '';
          }}
        />
        <Group justify="center" wrap="nowrap">
          {waiting > 0 ? (
            <Loader size={22} />
          ) : (
            <Upload size={22} color="var(--accent)" style={{ flex: 'none' }} />
          )}
          <div>
            <Text size="sm" fw={560} role="status">
              {waiting > 0
                ? `Uploading ${counted(waiting, 'file')}…`
                : 'Drop files here, or select to browse'}
            </Text>
            <Text size="xs" c="dimmed">
              PDF, Word, PowerPoint, Excel, CSV, HTML, text and reference lists, up to{' '}
              {size(LIMITS.uploadBytes)} each
            </Text>
          </div>
        </Group>
      </Paper>
      {faults.length > 0 && (
        <Alert
          color="red"
          title="Not added"
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={() => setFaults([])}
        >
          {faults.map((fault, index) => (
            <div key={index}>{fault}</div>
          ))}
        </Alert>
      )}
    </>
  );
}

import { ActionIcon, Badge, Menu, Progress, Text } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import type { DocumentView, RetractionCheck } from '@warrant/contracts';
import { Ellipsis } from 'lucide-react';
import { useState } from 'react';
import { client } from '../api.js';
import { Dialog } from '../parts/dialog.js';
import { RowText } from '../parts/page.js';
import { Status } from '../parts/status.js';
import { counted, dotted, size, when } from '../parts/words.js';
import { useMay } from '../shell/me.js';

export function DocumentRow({ document }: { document: DocumentView }) {
  const { document_id, name, status, error, progress, records, pages, warnings, bytes, example, created_at } =
    document;
  const [deleting, setDeleting] = useState(false);
  const retractions = useMutation({ mutationFn: () => client.checkRetractions(document_id) });
  const mayRun = useMay('run');
  return (
    <li className="row">
      <RowText title={name}>
        {dotted(
          pages !== null && counted(pages, 'page'),
          records > 1 && counted(records, 'record'),
          size(bytes),
          document.draft && 'Your draft: searched only when attached',
          when(created_at),
        )}
        {status === 'processing' && (
          <Progress mt={6} size="sm" value={progress * 100} aria-label={`Reading ${name}`} />
        )}
        {warnings.map((warning) => (
          <Text key={warning} inherit c="var(--mantine-color-yellow-light-color)">
            {warning}
          </Text>
        ))}
        <Text inherit c="var(--mantine-color-error)">
          {error ?? retractions.error?.message}
        </Text>
        <Text inherit role="status" c="var(--mantine-color-text)">
          {retractions.data && summary(retractions.data.items)}
        </Text>
      </RowText>
      {example ? <Badge color="gray">Fictional example</Badge> : <Status of={status} />}
      <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <ActionIcon
            variant="subtle"
            color="gray"
            aria-label={`Actions for ${name}`}
            loading={retractions.isPending}
          >
            <Ellipsis size={17} />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          {status === 'ready' && (
            <Menu.Item component="a" href={`/api/documents/${document_id}/text`} target="_blank">
              Read the text
            </Menu.Item>
          )}
          <Menu.Item disabled={!mayRun || status !== 'ready'} onClick={() => retractions.mutate()}>
            Check for retractions (sends DOIs and PMIDs out)
          </Menu.Item>
          <Menu.Item disabled={!mayRun} onClick={() => setDeleting(true)}>
            Delete
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {deleting && (
        <Dialog
          title="Delete this document?"
          verb="Delete"
          destructive
          act={() => client.deleteDocument(document_id)}
          onClose={() => setDeleting(false)}
        >
          <Text size="sm">{name} is removed from the library for good.</Text>
        </Dialog>
      )}
    </li>
  );
}

function summary(checks: (RetractionCheck & { title: string })[]): string {
  const being = (state: boolean | null) => checks.filter(({ retracted }) => retracted === state);
  const titles = being(true).map(({ title }) => `Retracted: ${title}`);
  return dotted(
    `${being(true).length} retracted, ${being(false).length} not, ${being(null).length} unknown`,
    being(null)[0]?.detail,
    ...titles,
  );
}

import { Button, Checkbox, FileButton, Group, Input, Pill, Stack } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useIsMutating, useMutation } from '@tanstack/react-query';
import type { LibraryScope } from '@warrant/contracts';
import { BookOpen, Paperclip } from 'lucide-react';
import { client } from '../api.js';
import { useReadyDocuments } from '../library/use-documents.js';
import { lazy } from '../parts/lazy.js';
import { Failure } from '../parts/states.js';

const LibraryPicker = lazy(() => import('./library-picker.js'), null);

const ATTACHING = { mutationKey: ['attach'] };

/** How many uploads are still being read. */
export const useUploads = (): number => useIsMutating(ATTACHING);

/** One bad file does not cost the others. */
async function attach(files: File[]) {
  const [ids, faults]: [string[], string[]] = [[], []];
  for (const file of files) {
    try {
      const { document_id, error } = await client.whenRead(
        (await client.upload(file.name, file)).document_id,
      );
      if (error) faults.push(`${file.name}: ${error}`);
      else ids.push(document_id);
    } catch (error) {
      faults.push(`${file.name}: ${(error as Error).message}`);
    }
  }
  return { ids, faults };
}

export function Attachments({
  scope,
  onChange,
}: {
  scope: LibraryScope;
  onChange: (scope: LibraryScope) => void;
}) {
  const documents = useReadyDocuments();
  const [picking, picker] = useDisclosure();
  const attached = scope.document_ids ?? [];
  const choose = (ids: string[]) => onChange({ document_ids: [...new Set(ids)] });
  const upload = useMutation({
    ...ATTACHING,
    mutationFn: attach,
    onSuccess: ({ ids }) => choose([...attached, ...ids]),
  });

  const description = scope.example_library
    ? 'Only the fictional examples are searched, and nothing outside.'
    : attached.length > 0
      ? 'Of your library, only these are searched.'
      : 'Your whole library is searched, unless you attach some documents.';
  return (
    <Input.Wrapper label="Documents" labelElement="div" description={description}>
      <Stack gap="xs" mt={6}>
        <Group gap="xs">
          <FileButton
            multiple
            inputProps={{ 'aria-label': 'Files to attach' }}
            onChange={(files) => upload.mutate(files)}
          >
            {(props) => (
              <Button
                {...props}
                variant="default"
                size="xs"
                loading={upload.isPending}
                leftSection={<Paperclip size={14} />}
              >
                Attach files
              </Button>
            )}
          </FileButton>
          {documents.length > 0 && (
            <Button variant="default" size="xs" leftSection={<BookOpen size={14} />} onClick={picker.open}>
              From the library
            </Button>
          )}
          {documents.some(({ example }) => example) && (
            <Checkbox
              size="xs"
              ml={6}
              label="Use the example library (veltrazine for migraine)"
              checked={scope.example_library ?? false}
              onChange={({ target }) => onChange(target.checked ? { example_library: true } : {})}
            />
          )}
        </Group>
        {attached.length > 0 && (
          <Group gap={6}>
            {attached.map((id) => {
              const name = documents.find(({ document_id }) => document_id === id)?.name ?? '…';
              return (
                <Pill
                  key={id}
                  withRemoveButton
                  removeButtonProps={{ 'aria-label': `Detach ${name}`, 'aria-hidden': false, tabIndex: 0 }}
                  onRemove={() => choose(attached.filter((other) => other !== id))}
                >
                  {name}
                </Pill>
              );
            })}
          </Group>
        )}
        {upload.data?.faults.map((fault) => (
          <Failure key={fault} error={new Error(fault)} />
        ))}
      </Stack>
      {picking && (
        <LibraryPicker documents={documents} attached={attached} onChoose={choose} onClose={picker.close} />
      )}
    </Input.Wrapper>
  );
}

import { Button, Menu, Modal } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { Download } from 'lucide-react';
import { client } from '../api.js';
import { Failure } from '../parts/states.js';

const FORMATS = {
  docx: 'Word',
  xlsx: 'Excel',
  html: 'Web page',
  md: 'Markdown',
  zip: 'Files, figures and Markdown (.zip)',
  ris: 'References as RIS',
  bib: 'References as BibTeX',
  json: 'JSON',
  bundle: 'Signed evidence bundle',
};

function save(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function Exports({ session_id }: { session_id: string }) {
  const download = useMutation({
    mutationFn: (format: string) => client.reportFile(session_id, format),
    onSuccess: save,
  });
  return (
    <>
      <Menu position="bottom-end" shadow="md" withInitialFocusPlaceholder={false}>
        <Menu.Target>
          <Button loading={download.isPending} leftSection={<Download size={16} />}>
            Export
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {Object.entries(FORMATS).map(([format, name]) => (
            <Menu.Item key={format} onClick={() => download.mutate(format)}>
              {name}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item component="a" href="/api/signing-key" download="warrant-key.pem">
            The key that verifies a bundle
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Modal opened={download.isError} onClose={download.reset} title="The export failed">
        <Failure error={download.error} />
      </Modal>
    </>
  );
}

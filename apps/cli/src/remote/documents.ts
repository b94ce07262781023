import type { Command } from 'commander';
import type { DocumentView } from '@warrant/contracts';
import { facts, listed, minute } from './layout.js';
import { Subject } from './subject.js';

const describe = (document: DocumentView) =>
  facts({
    Document: document.document_id,
    Name: document.name,
    Status: document.status,
    Error: document.error,
    Records: document.records,
    Pages: document.pages,
    Bytes: document.bytes,
    Added: minute(document.created_at),
  }) + listed('Warnings', document.warnings);

export function addDocumentCommands(program: Command): void {
  const documents = new Subject(program, 'document', 'documents', {
    summary: 'Keep the library that missions search.',
    examples: ['document add label.pdf papers.ris', 'document list'],
  });

  documents.addList(
    { summary: 'List the library, newest first.', examples: ['document list --json'] },
    (client, paging) => client.documents(paging),
    {
      id: ({ document_id }) => document_id,
      status: ({ status }) => status,
      records: ({ records }) => records,
      added: ({ created_at }) => minute(created_at),
      name: ({ name }) => name,
    },
  );

  documents.add(
    'add <files...>',
    {
      summary: 'Upload files, wait until they can be searched, and print their ids.',
      examples: ['document add label.pdf papers.ris'],
    },
    async ({ connector, args: files }) => {
      const { checkFiles, uploadAll } = await import('../run/files.js');
      await checkFiles(files);
      const data = [...(await connector.use((client) => uploadAll(client, files))).values()];
      return { data, text: data.map(({ document_id }) => document_id).join('\n') };
    },
  );

  documents.add(
    'view <id>',
    { summary: 'Show how the reading of a document went.', examples: ['document view <id>'] },
    async ({ client, id }) => {
      const data = await (await client()).document(id);
      return { data, text: describe(data) };
    },
  );

  documents.add(
    'text <id>',
    { summary: 'Print the text that Warrant read.', examples: ['document text <id>'] },
    async ({ client, id }) => {
      const text = await (await client()).documentText(id);
      return { data: { document_id: id, text }, text };
    },
  );

  documents.addRemoval('delete', 'Take a document out of the library.', (client, id) =>
    client.deleteDocument(id),
  );
}

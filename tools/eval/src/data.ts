import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Client } from '@warrant/client';
import type { DocumentView } from '@warrant/contracts';
import { addDocument } from '@warrant/testing';

export const CORPUS = 'scifact/corpus.jsonl';

export interface Abstract {
  _id: string;
  title: string;
  text: string;
}

/** The evaluation folder. Files are named from its `data` directory. */
export class Data {
  constructor(readonly folder: string) {}

  path(file: string): string {
    return join(this.folder, 'data', file);
  }

  text(file: string): string {
    return readFileSync(this.path(file), 'utf8');
  }

  lines(file: string): string[] {
    return this.text(file).trim().split(/\r?\n/);
  }

  rows<Row>(file: string): Row[] {
    return this.lines(file).map((line) => JSON.parse(line) as Row);
  }

  /** Resolves once the file, or the content given in its place, can be searched. */
  async upload(client: Client, file: string, content?: string | Uint8Array): Promise<DocumentView> {
    const document = await addDocument(client, basename(file), content ?? readFileSync(this.path(file)));
    if (document.error) throw new Error(`${file} was not read: ${document.error}`);
    return document;
  }
}

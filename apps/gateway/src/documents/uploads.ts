import { randomUUID, subtle } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Bus } from '@warrant/bus';
import { LIMITS, Problem, type Actor, type DocumentView } from '@warrant/contracts';
import { Blobs } from '@warrant/store';
import type { FastifyRequest } from 'fastify';

/** Room for the form around the file. */
const FORM_BYTES = 64 * 1024;

export interface Upload {
  name: string;
  bytes: Uint8Array;
}

@Injectable()
export class Uploads {
  constructor(
    private readonly blobs: Blobs,
    private readonly bus: Bus,
  ) {}

  /** The example library is added by nobody. */
  async add(tenant_id: string, { name, bytes }: Upload, by: Actor | null): Promise<DocumentView> {
    // Unlike createHash, this leaves the event loop free.
    const sha256 = Buffer.from(await subtle.digest('SHA-256', bytes)).toString('hex');
    const file = { tenant_id, name, sha256, bytes: bytes.length };
    const { known } = await this.bus.request('documents.check', file);
    if (known) return known;
    const upload_id = randomUUID();
    const parts = await this.blobs.putFile(tenant_id, bytes, upload_id);
    return this.bus.request('documents.add', { ...file, parts, upload_id, by, example: by === null });
  }
}

export async function receiveUpload(request: FastifyRequest): Promise<Upload> {
  if (Number(request.headers['content-length']) > LIMITS.uploadBytes + FORM_BYTES) throw tooLarge();
  const uploads: Upload[] = [];
  try {
    for await (const part of request.isMultipart() ? request.files() : []) {
      if (part.fieldname !== 'file' || uploads.length > 0) throw notOneFile();
      const name = part.filename
        .toWellFormed()
        .replace(/\p{Cc}/gu, '')
        .slice(-255);
      uploads.push({ name: name.toWellFormed(), bytes: await part.toBuffer() });
    }
  } catch (error) {
    if (error instanceof Problem) throw error;
    if ((error as { code?: string }).code === 'FST_REQ_FILE_TOO_LARGE') throw tooLarge();
    throw new Problem('malformed_request', `The form could not be read: ${(error as Error).message}`);
  }
  if (!uploads[0]) throw notOneFile();
  return uploads[0];
}

const tooLarge = () =>
  new Problem('too_large', `An upload may be at most ${LIMITS.uploadBytes / 2 ** 20} MB.`);

const notOneFile = () =>
  new Problem('invalid_input', 'Send one file as multipart/form-data, in the field "file".');

import { posix } from 'node:path';
import { finished } from 'node:stream/promises';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { LIMITS, Problem } from '@warrant/contracts';
import yauzl from 'yauzl';
import { unreadable } from '../reader.js';
import { type XmlElement, xmlReader, type XmlVisitors } from './xml.js';

/** How a password-protected Office file begins, and also one in the format of before 2007. */
const COMPOUND_FILE = Buffer.from('d0cf11e0', 'hex');

export interface Relationship {
  id: string;
  /** The last word of its type, such as "worksheet". */
  type: string;
  path: string;
}

/** The zip of XML parts that every Office file is. */
export class Archive {
  private constructor(
    private readonly zip: yauzl.ZipFile,
    private readonly entries: Map<string, yauzl.Entry>,
  ) {}

  /** Runs `read` on a file's parts, and reports any fault in them as a corrupt `kind` of file. */
  static async read<T>(bytes: Uint8Array, kind: string, read: (archive: Archive) => Promise<T>): Promise<T> {
    const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
    if (buffer.subarray(0, 4).equals(COMPOUND_FILE)) {
      throw unreadable(
        `The file is encrypted, or is in the old ${kind} format. Save a copy in the current format, without a password.`,
      );
    }
    try {
      return await read(await Archive.open(buffer));
    } catch (error) {
      throw error instanceof Problem
        ? error
        : unreadable(`The file is corrupt, or is not a file that ${kind} can open.`, error);
    }
  }

  private static async open(buffer: Buffer): Promise<Archive> {
    const zip = await promisify<Buffer, yauzl.Options, yauzl.ZipFile>(yauzl.fromBuffer)(buffer, {});
    const entries = new Map<string, yauzl.Entry>();
    let unpacked = 0;
    await new Promise((resolve, reject) => {
      zip.on('end', resolve).on('error', reject);
      zip.on('entry', (entry: yauzl.Entry) => {
        entries.set(entry.fileName, entry);
        unpacked += entry.uncompressedSize;
      });
    });
    if (unpacked > LIMITS.unpackedBytes) {
      throw new Problem('too_large', `The file unpacks to more than ${LIMITS.unpackedBytes / 2 ** 20} MB.`);
    }
    if ([...entries.values()].some((entry) => entry.isEncrypted()))
      throw unreadable('The file is encrypted. Save a copy without a password.');
    return new Archive(zip, entries);
  }

  /** Fails if a part unpacks to more than it declares, which a less careful unzipper would notice too late. */
  async verify(): Promise<void> {
    for (const path of this.entries.keys()) await finished((await this.stream(path)).resume());
  }

  /** Streams a part, handing each element that has a visitor to it whole. */
  async visit(path: string, visitors: XmlVisitors): Promise<void> {
    const reader = xmlReader(visitors);
    for await (const chunk of (await this.stream(path)).setEncoding('utf8')) reader.write(chunk as string);
    reader.close();
  }

  async elements(path: string, name: string): Promise<XmlElement[]> {
    const found: XmlElement[] = [];
    if (this.entries.has(path)) await this.visit(path, { [name]: (element) => found.push(element) });
    return found;
  }

  /** The parts that a part points to. The empty path stands for the file itself. */
  async relationships(path: string): Promise<Relationship[]> {
    const folder = posix.dirname(path);
    const found = await this.elements(
      posix.join(folder, '_rels', `${posix.basename(path)}.rels`),
      'Relationship',
    );
    return found.map(({ attributes: { Id = '', Type = '', Target = '' } }) => ({
      id: Id,
      type: posix.basename(Type),
      path: posix.resolve('/', folder, Target).slice(1),
    }));
  }

  async mainPart(): Promise<string> {
    const main = (await this.relationships('')).find(({ type }) => type === 'officeDocument');
    if (!main) throw new Error('No main part');
    return main.path;
  }

  private stream(path: string): Promise<Readable> {
    const entry = this.entries.get(path);
    if (!entry) throw new Error(`No part ${path}`);
    return promisify<yauzl.Entry, Readable>(this.zip.openReadStream.bind(this.zip))(entry);
  }
}

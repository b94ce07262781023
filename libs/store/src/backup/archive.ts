import { pipeline, Readable } from 'node:stream';
import { createGunzip, createGzip } from 'node:zlib';
import { Problem } from '@warrant/contracts';
import { z } from 'zod';

const MAGIC = Buffer.from('warrant backup 1\n');
const LENGTH_BYTES = 4;

const Frame = z.union([
  z.object({ made_at: z.string(), migrations: z.array(z.string()) }),
  z.object({
    table: z.string(),
    columns: z.array(z.string()),
    rows: z.array(z.array(z.string().nullable())),
  }),
  z.object({ total_rows: z.int() }),
]);

/** A backup is a heading, then rows with each value as Postgres writes it, then a count of those rows. */
export type Frame = z.infer<typeof Frame>;

/** One gzip stream, whose checksum covers it all, of frames in JSON, each after its length. */
export function writeArchive(frames: AsyncIterable<Frame>): Readable {
  async function* bytes() {
    yield MAGIC;
    for await (const frame of frames) {
      const [length, json] = [Buffer.alloc(LENGTH_BYTES), Buffer.from(JSON.stringify(frame))];
      length.writeUInt32BE(json.length);
      yield Buffer.concat([length, json]);
    }
  }
  return pipeline(Readable.from(bytes(), { objectMode: false }), createGzip({ level: 1 }), () => undefined);
}

/** Throws `unreadable_file` at any damage, which may show only at the very end: trust nothing until then. */
export async function* readArchive(file: Readable): AsyncGenerator<Frame> {
  const take = reader(pipeline(file, createGunzip(), () => undefined));
  try {
    if (!MAGIC.equals(await take(MAGIC.length))) throw new Error('it does not begin as one does');
    for (let rows = 0, first = true; ; first = false) {
      const json = await take((await take(LENGTH_BYTES)).readUInt32BE());
      const frame = Frame.parse(JSON.parse(json.toString()));
      if ('migrations' in frame !== first) throw new Error('its heading is out of place');
      if ('total_rows' in frame) {
        if ((await take(1)).length > 0 || frame.total_rows !== rows)
          throw new Error('its rows do not add up');
        return;
      }
      if ('rows' in frame) rows += frame.rows.length;
      yield frame;
    }
  } catch (cause) {
    // A parser's own message could quote the content.
    const garbled = [SyntaxError, RangeError, z.ZodError].some((kind) => cause instanceof kind);
    const why = garbled ? 'its content is garbled' : (cause as Error).message;
    throw new Problem('unreadable_file', `This is not a whole Warrant backup: ${why}.`, { cause });
  } finally {
    file.destroy();
  }
}

/** Takes so many bytes from a stream, or fewer at its end. */
function reader(stream: Readable): (bytes: number) => Promise<Buffer> {
  const chunks = stream[Symbol.asyncIterator]() as AsyncIterator<Buffer, undefined>;
  let rest: Buffer = Buffer.alloc(0);
  return async (bytes) => {
    const parts = [rest];
    for (let size = rest.length; size < bytes;) {
      const { value } = await chunks.next();
      if (!value) break;
      parts.push(value);
      size += value.length;
    }
    const all = parts.length > 1 ? Buffer.concat(parts) : rest;
    rest = all.subarray(bytes);
    return all.subarray(0, bytes);
  };
}

import { z } from 'zod';
import { errorInReply, Fault } from './fault.js';
import { Server } from './server.js';
import type { EmbeddingSettings } from './settings.js';

/** Mistral's limit. A batch of full pieces also stays under OpenAI's 300,000 tokens. */
const BATCH_SIZE = 32;

/** A token is at least one byte, so a piece is under the limit of 8,192 tokens in any language. */
const PIECE_BYTES = 8_000;

/** Stands in for a blank text, which servers refuse. */
const BLANK = '.';

const embeddingsReply = z.union([
  z.object({ data: z.array(z.object({ index: z.int().optional(), embedding: z.array(z.number()).min(1) })) }),
  z.object({ error: z.union([z.string(), z.looseObject({})]) }),
]);

export class Embedder {
  readonly model: string;
  private readonly server: Server;
  private dimensions?: number;

  constructor(settings: EmbeddingSettings) {
    this.model = settings.model;
    this.server = new Server(settings);
  }

  /** One vector a text, in order. A text too long for one input is embedded in pieces, never cut. */
  async embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const split = texts.map(toPieces);
    const inputs = split.flat();
    const vectors: Float32Array[] = [];
    for (let start = 0; start < inputs.length; start += BATCH_SIZE) {
      vectors.push(...(await this.embedBatch(inputs.slice(start, start + BATCH_SIZE), signal)));
    }
    let next = 0;
    return split.map((pieces) => weightedMean(vectors.slice(next, (next += pieces.length)), pieces));
  }

  close(): Promise<void> {
    return this.server.close();
  }

  private embedBatch(input: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const { model } = this;
    return this.server.call({
      model,
      signal,
      attempt: async (client, signal) => {
        // Left to itself the SDK asks for base64, which not every server has.
        const request = client.embeddings.create({ model, input, encoding_format: 'float' }, { signal });
        const response = await request.asResponse();
        return this.readVectors(await response.text(), input.length);
      },
    });
  }

  private readVectors(body: string, count: number): Float32Array[] {
    const reply = parseReply(body);
    if ('error' in reply) throw errorInReply(reply.error);
    // Gemini leaves out an index of 0.
    const ordered = reply.data.toSorted((left, right) => (left.index ?? 0) - (right.index ?? 0));
    if (ordered.length !== count || ordered.some(({ index }, place) => (index ?? place) !== place)) {
      throw new Fault('it did not return one vector for each text', false);
    }
    this.dimensions ??= ordered[0]?.embedding.length;
    if (ordered.some(({ embedding }) => embedding.length !== this.dimensions)) {
      throw new Fault('it returned vectors of different lengths', false);
    }
    return ordered.map(({ embedding }) => Float32Array.from(embedding));
  }
}

function parseReply(body: string): z.infer<typeof embeddingsReply> {
  try {
    return embeddingsReply.parse(JSON.parse(body));
  } catch {
    throw new Fault('its reply is not a list of vectors', true);
  }
}

function toPieces(text: string): string[] {
  const encoder = new TextEncoder();
  const room = new Uint8Array(PIECE_BYTES);
  const pieces: string[] = [];
  for (let start = 0; start < text.length;) {
    const { read } = encoder.encodeInto(text.slice(start, start + PIECE_BYTES + 1), room);
    const piece = text.slice(start, (start += read));
    if (piece.trim()) pieces.push(piece.toWellFormed());
  }
  return pieces.length > 0 ? pieces : [BLANK];
}

/** Weighted by each piece's length. The mean of several is scaled to length 1, as servers scale theirs. */
function weightedMean(vectors: Float32Array[], pieces: string[]): Float32Array {
  const [first = new Float32Array()] = vectors;
  if (vectors.length === 1) return first;
  const sum = first.map((_, axis) =>
    vectors.reduce((total, vector, piece) => total + (vector[axis] ?? 0) * (pieces[piece]?.length ?? 0), 0),
  );
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}

// The container format of a save file: version, checksum, summary and compressed parts. See docs/saves.md.
import { crc32, gunzipSync, gzipSync } from 'node:zlib';
import * as z from 'zod/mini';
import { MEGABYTE } from './files.ts';

const FORMAT_VERSION = 2;
export const MAX_SAVE_BYTES = 256 * MEGABYTE;

const summarySchema = z.object({
  /** Orders the writes to one game's slots, independently of the clock. It is serialised first, for `parseSequence`. */
  sequence: z.optional(z.int()),
  name: z.string(),
  room: z.string(),
  turn: z.int(),
  savedAt: z.number(),
  isAutomatic: z.optional(z.boolean()),
});
export type SaveSummary = z.infer<typeof summarySchema>;

export type SaveFile =
  | { readonly kind: 'valid'; readonly version: number; readonly summary: SaveSummary; readonly body: Buffer }
  | { readonly kind: 'damaged' }
  | { readonly kind: 'newer' };

const compressedPartCache = new WeakMap<object, Buffer>();

/**
 * Compresses each of `parts` as a separate gzip member. Results are cached by object identity to keep saving fast in a
 * long game, so a part must not be mutated after it is passed in.
 */
export function packParts(parts: readonly object[]): Buffer {
  return Buffer.concat(
    parts.map((part) => {
      const bytes = compressedPartCache.get(part) ?? gzipSync(`${JSON.stringify(part)}\n`, { level: 1 });
      compressedPartCache.set(part, bytes);
      return bytes;
    }),
  );
}

/**
 * Returns an accessor for each part's JSON text, so that parts can be parsed lazily. Throws if `body` is not gzip data.
 */
export function unpackParts(body: Buffer): (partIndex: number) => string {
  const bytes = gunzipSync(body, { maxOutputLength: MAX_SAVE_BYTES });
  const startOffsets = [0];
  for (
    let newlineIndex = bytes.indexOf('\n');
    newlineIndex >= 0;
    newlineIndex = bytes.indexOf('\n', newlineIndex + 1)
  )
    startOffsets.push(newlineIndex + 1);
  return (partIndex) =>
    bytes.toString('utf8', startOffsets[partIndex] ?? bytes.length, startOffsets[partIndex + 1] - 1);
}

/** Number of bytes at the start of a save file that `parseSequence` needs. */
export const SEQUENCE_PREFIX_BYTES = 64;

/** Returns the summary's `sequence` from the start of a save file, or 0 if it has none. */
export function parseSequence(prefix: Buffer): number {
  return Number(/\n\{"sequence":(\d{1,15}),/.exec(prefix.toString('latin1'))?.[1] ?? 0);
}

export function encodeSave({ sequence, ...summary }: SaveSummary, body: Buffer): Buffer {
  const payload = Buffer.concat([Buffer.from(`${JSON.stringify({ sequence, ...summary })}\n`), body]);
  return Buffer.concat([Buffer.from(`synacor-save ${FORMAT_VERSION} ${crc32(payload)}\n`), payload]);
}

export function decodeSave(bytes: Buffer): SaveFile {
  const [header = '', version, checksum] =
    /^synacor-save (\d+) (.*)\n/.exec(bytes.toString('latin1', 0, 200)) ?? [];
  if (Number(version) > FORMAT_VERSION) return { kind: 'newer' };
  const payload = bytes.subarray(header.length);
  if (!(Number(version) >= 1) || checksum !== String(crc32(payload))) return { kind: 'damaged' };
  try {
    const newlineIndex = payload.indexOf('\n');
    const summary = summarySchema.parse(JSON.parse(payload.toString('utf8', 0, newlineIndex)));
    return { kind: 'valid', version: Number(version), summary, body: payload.subarray(newlineIndex + 1) };
  } catch {
    return { kind: 'damaged' };
  }
}

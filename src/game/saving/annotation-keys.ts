// Identifies annotations by their content. The keys are written to save files, in `AnnotationLog`.
import { crc32 } from 'node:zlib';
import { isPlainObject, pick } from 'es-toolkit';
import type { SerializedDebugMetadata } from '../../debugger/debug-metadata.ts';
import type { Fact } from '../facts.ts';
import type { PlayerRecord } from '../player-record.ts';

/** Lists the keys of the labels, comments, breakpoints and watchpoints in `metadata`. */
export function listMetadataKeys(metadata: SerializedDebugMetadata): string[] {
  return Object.entries(metadata).flatMap(([field, items = []]) =>
    items.map((item) => formatMetadataKey(field, item)),
  );
}

/** Returns a copy of `metadata` with only the items whose keys `shouldKeep` accepts. */
export function filterMetadata(
  metadata: SerializedDebugMetadata,
  shouldKeep: (key: string) => boolean,
): SerializedDebugMetadata {
  return Object.fromEntries(
    Object.entries(metadata).map(([field, items = []]) => [
      field,
      items.filter((item) => shouldKeep(formatMetadataKey(field, item))),
    ]),
  ) as SerializedDebugMetadata;
}

/** Lists the keys of the notes in `playerRecord`, or only of those on the room at `roomAddress`. */
export function listNoteKeys({ image, roomGraph }: PlayerRecord, roomAddress?: number): string[] {
  return roomGraph.rooms
    .filter(({ address }) => address === (roomAddress ?? address))
    .flatMap(({ address, notes }) => notes.map((note) => formatNoteKey(image, address, note)));
}

/** Maps the key of each hint step that has been read in `playerRecord` to its fact. */
export function indexReadHints({ image, facts }: PlayerRecord): Map<string, Fact> {
  const checksum = crc32(image);
  return new Map(
    facts.listByKind('hintRead').map((fact) => [`hints ${checksum} ${fact.obstacle} ${fact.stepId}`, fact]),
  );
}

/** Removes from `playerRecord` the notes whose keys `shouldKeep` rejects. */
export function retainNotes({ image, roomGraph }: PlayerRecord, shouldKeep: (key: string) => boolean): void {
  for (const room of roomGraph.rooms)
    room.notes = room.notes.filter((note) => shouldKeep(formatNoteKey(image, room.address, note)));
}

/** Sorts properties by name, because parsing a save may reorder them. */
function formatMetadataKey(field: string, item: unknown): string {
  const sortProperties = (_: string, value: unknown): unknown =>
    isPlainObject(value) ? pick(value, Object.keys(value).sort()) : value;
  return `${field} ${JSON.stringify(item, sortProperties)}`;
}

/** Includes the checksum of `image`, because each version of the bundled game has its own room addresses. */
function formatNoteKey(image: Uint16Array, roomAddress: number, note: string): string {
  return `notes ${crc32(image)} ${roomAddress} ${note}`;
}

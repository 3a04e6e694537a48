// Serialises a game to and from the parts of a save file. See docs/saves.md.

import type * as z from 'zod/mini';
import type { SerializedDebugMetadata } from '../../debugger/debug-metadata.ts';
import { packParts, unpackParts } from '../../storage/save-file.ts';
import { toBytes, toWords } from '../../storage/words.ts';
import { MEMORY_SIZE, REGISTER_COUNT } from '../../vm/words.ts';
import { RoomGraph } from '../../world/room-graph.ts';
import { FactSet } from '../facts.ts';
import type { HistoryEntry } from '../history-entry.ts';
import { listPlayerRecords, restoreWorldState } from '../history-entry.ts';
import type { Milestones } from '../milestones.ts';
import { PlayerRecord } from '../player-record.ts';
import type { Transcript, TranscriptEntry } from '../transcript.ts';
import { listMetadataKeys, listNoteKeys } from './annotation-keys.ts';
import { AnnotationLog } from './annotation-log.ts';
import {
  type historyEntrySchema,
  indexSchema,
  memorySchema,
  milestonesSchema,
  pageSchema,
} from './schema.ts';

export interface SavedAnnotations {
  readonly debugMetadata: SerializedDebugMetadata;
  readonly annotationLog: AnnotationLog;
}

export interface SavedGame extends SavedAnnotations {
  /** The first entry is an origin, and the last is the current entry. */
  readonly entries: readonly HistoryEntry[];
  /** The redo stack, with the next entry to redo last. */
  readonly redoEntries: readonly HistoryEntry[];
}

/** Returns the player record of the current entry of `savedGame`. */
export function getSavedRecord({ entries }: SavedGame): PlayerRecord {
  return entries[entries.length - 1].playerRecord;
}

const encodeWords = (words: Uint16Array): string => toBytes(words).toString('base64');
const decodeWords = (text: string): Uint16Array => toWords(Buffer.from(text, 'base64'));

/** Caches one part object per memory array, so that each array is compressed only once. */
const memoryParts = new WeakMap<Uint16Array, object>();

/** Caches one part object per transcript page, so that each page is compressed only once. */
const pageParts = new WeakMap<readonly TranscriptEntry[], object>();

/** The file format's key for `TranscriptEntry.source` is `voice`. */
function packPage(page: readonly TranscriptEntry[]): object {
  const part = pageParts.get(page) ?? page.map(({ source, ...content }) => ({ voice: source, ...content }));
  pageParts.set(page, part);
  return part;
}

function unpackPage(part: unknown): TranscriptEntry[] {
  return pageSchema
    .parse(part)
    .map((entry) =>
      'text' in entry
        ? { source: entry.voice, text: entry.text }
        : { source: entry.voice, lines: entry.lines },
    );
}

/** Returns the room title and turn that the slot list shows for a save ending at `entry`. */
export function summarizeEntry(entry: HistoryEntry): { room: string; turn: number } {
  return { room: restoreWorldState(entry)?.room.title ?? '', turn: entry.turn };
}

export function packGame({ entries, redoEntries, debugMetadata, annotationLog }: SavedGame): Buffer {
  const playerRecords = listPlayerRecords({ entries, redoEntries });

  const partIndexes = new Map<object, number>();
  const getPartIndex = (part: object): number => {
    if (!partIndexes.has(part)) partIndexes.set(part, partIndexes.size + 1);
    return partIndexes.get(part) as number;
  };
  const getMemoryPartIndex = (memory: Uint16Array): number => {
    const part = memoryParts.get(memory) ?? { words: encodeWords(memory) };
    memoryParts.set(memory, part);
    return getPartIndex(part);
  };

  const packEntry = ({
    playerRecord,
    snapshot,
    commands,
    milestones,
    replay: _replay,
    move: _move,
    ...otherFields
  }: HistoryEntry): z.infer<typeof historyEntrySchema> => ({
    journal: playerRecords.indexOf(playerRecord),
    base: getMemoryPartIndex(snapshot.base),
    changes: encodeWords(snapshot.changes),
    stack: encodeWords(snapshot.stack),
    input: encodeWords(snapshot.input),
    pc: snapshot.pc,
    commands: [...commands],
    milestones: getPartIndex(milestones),
    ...otherFields,
  });

  const index: z.infer<typeof indexSchema> = {
    marks: debugMetadata,
    annotations: annotationLog.toJSON(),
    journals: playerRecords.map(({ image, transcript, addresses, roomGraph, codes, counters, facts }) => ({
      image: getMemoryPartIndex(image),
      pages: transcript.listPages().map(packPage).map(getPartIndex),
      landmarks: addresses,
      atlas: roomGraph.toJSON(),
      codes,
      counters,
      facts: facts.toJSON(),
    })),
    moments: entries.map(packEntry),
    future: redoEntries.map(packEntry),
  };
  return packParts([index, ...partIndexes.keys()]);
}

interface UnpackOptions {
  /** Set to false to skip the transcripts, which are most of a save's size. */
  readonly includeTranscripts?: boolean;
  /** A transcript that probably shares a prefix with the saved one. Matching pages are reused instead of parsed. */
  readonly referenceTranscript?: Transcript;
}

/** Returns undefined if `body` is not a valid game, which a correct checksum does not guarantee. */
export function unpackGame(body: Buffer, options: UnpackOptions = {}): SavedGame | undefined {
  try {
    return readParts(unpackParts(body), options);
  } catch {
    return undefined;
  }
}

function readParts(
  getPartJson: (partIndex: number) => string,
  { includeTranscripts = true, referenceTranscript }: UnpackOptions,
): SavedGame {
  const parsePart = (partIndex: number): unknown => JSON.parse(getPartJson(partIndex));
  const index = indexSchema.parse(parsePart(0));
  const memoryCache: Uint16Array[] = [];
  const readMemoryPart = (partIndex: number): Uint16Array => {
    memoryCache[partIndex] ??= decodeWords(memorySchema.parse(parsePart(partIndex)).words);
    if (memoryCache[partIndex].length > MEMORY_SIZE + REGISTER_COUNT)
      throw new RangeError(
        `Memory part ${partIndex} has ${memoryCache[partIndex].length} words; the maximum is ${MEMORY_SIZE + REGISTER_COUNT}.`,
      );
    return memoryCache[partIndex];
  };

  const milestonesCache: Milestones[] = [];
  const readMilestonesPart = (partIndex: number): Milestones => {
    milestonesCache[partIndex] ??= milestonesSchema.parse(parsePart(partIndex));
    return milestonesCache[partIndex];
  };

  const referencePages = referenceTranscript?.listPages() ?? [];
  const playerRecords = index.journals.map(
    ({ image, pages, landmarks: addresses, atlas: roomGraphData, codes, counters, facts }) => {
      const playerRecord = new PlayerRecord(
        readMemoryPart(image),
        addresses,
        new RoomGraph(roomGraphData),
        codes,
        counters,
        new FactSet(facts),
      );
      for (const [pageIndex, partIndex] of [...new Set(includeTranscripts ? pages : [])].entries()) {
        const isSharedPage =
          pageIndex < referencePages.length &&
          JSON.stringify(packPage(referencePages[pageIndex])) === getPartJson(partIndex);
        playerRecord.transcript.addPage(
          isSharedPage ? referencePages[pageIndex] : unpackPage(parsePart(partIndex)),
        );
      }
      return playerRecord;
    },
  );

  const unpackEntry = ({
    journal: recordIndex,
    base,
    changes,
    stack,
    input,
    pc,
    milestones: milestonesIndex,
    ...otherFields
  }: z.infer<typeof historyEntrySchema>): HistoryEntry => {
    if (recordIndex >= playerRecords.length)
      throw new RangeError(`Player record index ${recordIndex} is out of range.`);
    const snapshot = {
      base: readMemoryPart(base),
      changes: decodeWords(changes),
      stack: decodeWords(stack),
      input: decodeWords(input),
      pc,
    };
    const milestones =
      milestonesIndex === undefined
        ? estimateMilestones(playerRecords[recordIndex], otherFields.turn)
        : readMilestonesPart(milestonesIndex);
    return { playerRecord: playerRecords[recordIndex], snapshot, milestones, ...otherFields };
  };
  if (!index.moments[0].isOrigin) throw new RangeError('The first history entry is not an origin.');
  return {
    entries: index.moments.map(unpackEntry),
    redoEntries: index.future.map(unpackEntry),
    debugMetadata: index.marks,
    annotationLog: new AnnotationLog(index.annotations, [
      ...listMetadataKeys(index.marks),
      ...playerRecords.flatMap((playerRecord) => listNoteKeys(playerRecord)),
    ]),
  };
}

/** Format 1 stores no milestones, so they are estimated from the player record. */
function estimateMilestones({ codes, roomGraph }: PlayerRecord, turn: number): Milestones {
  const printedCodes = codes.filter((observedCode) => observedCode.turn <= turn);
  return {
    codes: printedCodes.map(({ code }) => code),
    discoveries: roomGraph.rooms.slice(0, turn + 1).map(({ address }) => address),
    hasWon: printedCodes.some(({ mirrored }) => mirrored),
  };
}

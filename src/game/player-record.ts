import { toBytes } from '../storage/words.ts';
import { readCodes } from '../world/format.ts';
import { RoomGraph } from '../world/room-graph.ts';
import type { WorldAddresses } from '../world/world-addresses.ts';
import { FactSet } from './facts.ts';
import { MAX_CODES } from './milestones.ts';
import { Transcript } from './transcript.ts';

/** A code that the game printed, with its context. Written to save files as is. */
export interface ObservedCode {
  /** The code in submittable form. If `mirrored` is set, this differs from the printed text. */
  readonly code: string;
  readonly mirrored: boolean;
  /** The room title, or an empty string if there was no room. */
  readonly place: string;
  /** The command that produced the code. Empty for a code printed at start-up. */
  readonly command: string;
  readonly turn: number;
  readonly r7: number;
}

/** The numbers of hint and solve requests. */
export interface HelpCounters {
  hints: number;
  solves: number;
}

/** Player state that neither undo nor load reverts: the transcript, room graph, codes, counters and facts. */
export class PlayerRecord {
  constructor(
    /** The program's initial memory image. */
    readonly image: Uint16Array,
    /** Undefined until the program is detected to be an adventure. */
    public addresses?: WorldAddresses,
    readonly roomGraph: RoomGraph = new RoomGraph(),
    readonly codes: ObservedCode[] = [],
    readonly counters: HelpCounters = { hints: 0, solves: 0 },
    readonly facts: FactSet = new FactSet(),
    readonly transcript: Transcript = new Transcript(),
  ) {}

  recordCodes(output: string, context: Omit<ObservedCode, 'code' | 'mirrored'>): void {
    for (const parsedCode of readCodes(output)) this.addCode({ ...parsedCode, ...context });
  }

  /** Compares images. A save of the bundled game may contain another version, with different room addresses. */
  hasSameProgram({ image }: PlayerRecord): boolean {
    return image === this.image || Buffer.compare(toBytes(image), toBytes(this.image)) === 0;
  }

  /** Merges everything except the transcript from `otherRecord`, if it has the same program image. */
  mergeFrom(otherRecord: PlayerRecord): void {
    if (otherRecord === this || !this.hasSameProgram(otherRecord)) return;
    this.addresses ??= otherRecord.addresses;
    this.roomGraph.merge(otherRecord.roomGraph);
    for (const observedCode of otherRecord.codes) this.addCode(observedCode);
    for (const name of ['hints', 'solves'] as const)
      this.counters[name] = Math.max(this.counters[name], otherRecord.counters[name]);
    for (const fact of otherRecord.facts.toJSON()) this.facts.add(fact);
  }

  /**
   * Returns a merged record with the transcript of `loadedRecord`. This record's rooms are added first, so their
   * letters are stable.
   */
  mergeWithLoaded(loadedRecord: PlayerRecord): PlayerRecord {
    const mergedRecord = new PlayerRecord(
      this.image,
      undefined,
      new RoomGraph(),
      [],
      undefined,
      undefined,
      loadedRecord.transcript,
    );
    mergedRecord.mergeFrom(this);
    mergedRecord.mergeFrom(loadedRecord);
    return mergedRecord;
  }

  private addCode(observedCode: ObservedCode): void {
    const isNew = !this.codes.some(({ code }) => code === observedCode.code);
    if (isNew && this.codes.length < MAX_CODES) this.codes.push(observedCode);
  }
}

import { normalizeSlotName, type Slot, type Slots } from '../../storage/slots.ts';
import { listMetadataKeys } from './annotation-keys.ts';
import type { AnnotationLog } from './annotation-log.ts';
import { type BranchSummary, compareProgress, summarizeBranch } from './branch-summary.ts';
import { type SavedGame, unpackGame } from './format.ts';

/** The data by which slots are compared. */
export interface SlotSummary {
  readonly branch: BranchSummary;
  readonly annotationLog: AnnotationLog;
  /** The keys of the slot's debug metadata and current notes. */
  readonly annotationKeys: readonly string[];
}

/** Reads slot summaries. Reading one is expensive, so it is cached until the file's fingerprint changes. */
export class SlotSummaries {
  private readonly cache = new Map<
    string,
    { readonly fingerprint: string; readonly summary?: SlotSummary }
  >();

  constructor(private readonly slots: Slots) {}

  /** Returns undefined if the slot is missing or damaged. */
  read(name: string): SlotSummary | undefined {
    const fingerprint = this.slots.getFingerprint(name);
    if (fingerprint === undefined) return undefined;
    const cached = this.cache.get(normalizeSlotName(name));
    if (cached?.fingerprint === fingerprint) return cached.summary;
    const file = this.slots.read(name)?.file;
    const savedGame =
      file?.kind === 'valid' ? unpackGame(file.body, { includeTranscripts: false }) : undefined;
    const summary = savedGame && summarizeSavedGame(savedGame);
    this.cache.set(normalizeSlotName(name), { fingerprint, summary });
    return summary;
  }

  /** Returns the slot with the most progress, or the first such slot if several are equal. */
  findFurthestSlot(slots: readonly Slot[]): Slot | undefined {
    return slots
      .flatMap((slot) => {
        const branch = this.read(slot.name)?.branch;
        return branch ? { slot, branch } : [];
      })
      .sort((a, b) => compareProgress(b.branch, a.branch))[0]?.slot;
  }
}

function summarizeSavedGame({ entries, debugMetadata, annotationLog }: SavedGame): SlotSummary {
  const branch = summarizeBranch(entries);
  return { branch, annotationLog, annotationKeys: [...listMetadataKeys(debugMetadata), ...branch.noteKeys] };
}

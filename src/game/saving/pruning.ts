import { compact, difference, partition } from 'es-toolkit';
import { getBaseSlotName, isPreviousCopyName, type Slot, type Slots } from '../../storage/slots.ts';
import { isAutomatic, isAutosave } from './names.ts';
import type { SlotSummaries } from './slot-summaries.ts';

const MAX_AUTOMATIC_SLOTS = 20;

/** Deletes the oldest unprotected automatic slots beyond `MAX_AUTOMATIC_SLOTS`. The caller must hold the lock. */
export function pruneAutomaticSlots(slots: Slots, summaries: SlotSummaries): void {
  const names = slots.listNames();
  if (names.length <= MAX_AUTOMATIC_SLOTS) return;
  const isCopyOfExistingSlot = (name: string): boolean =>
    isPreviousCopyName(name) && names.includes(getBaseSlotName(name));
  // Format 1 guaranteed that its copies are permanent, so they are never pruned.
  const automaticSlots = slots
    .list((name) => !isCopyOfExistingSlot(name))
    .filter((slot) => isAutomatic(slot) && slot.file.kind === 'valid' && slot.file.version > 1);
  const excessCount = automaticSlots.length - MAX_AUTOMATIC_SLOTS;
  if (excessCount <= 0) return;
  const oldestFirst = difference(automaticSlots, listProtectedSlots(automaticSlots, summaries)).reverse();
  for (const { name } of oldestFirst.slice(0, excessCount)) slots.remove(name);
}

/** `slots` is ordered newest first. */
function listProtectedSlots(slots: readonly Slot[], summaries: SlotSummaries): Slot[] {
  const [[resumedSlot, ...otherAutosaves], backups] = partition(slots, ({ name }) => isAutosave(name));
  const resumedLog = resumedSlot && summaries.read(resumedSlot.name)?.annotationLog;
  const hasUnmergedAnnotations = ({ name }: Slot): boolean => {
    const summary = summaries.read(name);
    return summary !== undefined && !resumedLog?.includes(summary.annotationLog, summary.annotationKeys);
  };
  return compact([
    slots[0],
    resumedSlot,
    ...otherAutosaves.filter(hasUnmergedAnnotations),
    summaries.findFurthestSlot(slots),
    // An autosave can be overwritten at any time, so the furthest backup is protected too.
    summaries.findFurthestSlot(backups),
  ]);
}

// Names of the slots that the client creates automatically.
import { isPreviousCopyName, type Slot } from '../../storage/slots.ts';

export const AUTOSAVE_NAME = 'autosave';
export const BACKUP_SLOT_NAME = 'earlier game';

export function isAutosave(name: string): boolean {
  return /^autosave( \d+)?$/i.test(name);
}

/** Whether the slot is an autosave, a previous copy or a backup, as opposed to a manual save. */
export function isAutomatic({ name, file }: Slot): boolean {
  return (
    isAutosave(name) ||
    isPreviousCopyName(name) ||
    (file.kind === 'valid' && file.summary.isAutomatic === true)
  );
}

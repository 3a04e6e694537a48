import stringWidth from 'fast-string-width';
import {
  createLine,
  createSpan,
  formatTable,
  type Line,
  type LinePart,
  toPlainText,
} from '../../common/text.ts';
import { isAutomatic } from '../../game/saving/names.ts';
import type { Slot } from '../../storage/slots.ts';

/** Renders one row per slot if the table fits `width`, and otherwise several lines per slot. */
export function renderSlotTable(slots: readonly Slot[], width: number): Line[] {
  const isWithinWidth = (line: Line): boolean => stringWidth(toPlainText(line)) <= width;
  const table = formatTable(slots.map((slot) => [renderSlotName(slot), ...formatSlotCells(slot)]));
  if (table.every(isWithinWidth)) return table;
  return slots.flatMap((slot) => {
    const [room, turn, time] = formatSlotCells(slot);
    const name = createLine(renderSlotName(slot));
    const location = createLine('  ', [room, turn].filter(Boolean).join(', '));
    if (!time) return [name, location];
    const timeSpan = createSpan('dim', `  ${time}`);
    const heading = createLine(name, timeSpan);
    return isWithinWidth(heading) ? [heading, location] : [name, location, [timeSpan]];
  });
}

/** Formats the room, turn and save time of each of `slots`, in aligned columns. */
export function formatSlotDetails(slots: readonly Slot[]): string[] {
  return formatTable(slots.map(formatSlotCells)).map(toPlainText);
}

function renderSlotName(slot: Slot): LinePart {
  return isAutomatic(slot) ? slot.name : createSpan('strong', slot.name);
}

/** Returns the room, turn and save time, or one cell with the reason that the slot is unreadable. */
function formatSlotCells({ file }: Slot): string[] {
  if (file.kind !== 'valid') return [file.kind === 'newer' ? 'from a newer version' : 'damaged'];
  const { room, turn, savedAt } = file.summary;
  const time = new Date(savedAt);
  const [month, day, hour, minute] = [
    time.getMonth() + 1,
    time.getDate(),
    time.getHours(),
    time.getMinutes(),
  ].map((part) => String(part).padStart(2, '0'));
  return [room, `turn ${turn}`, `${time.getFullYear()}-${month}-${day} ${hour}:${minute}`];
}

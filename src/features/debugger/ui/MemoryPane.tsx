import { type ReactNode, useState } from 'react';
import type { Size } from '../../../common/pane.ts';
import type { Radix } from '../../../debugger/radix.ts';
import { Lines } from '../../../tui/components/Lines.tsx';
import { Pane } from '../../../tui/components/Pane.tsx';
import { useKeys } from '../../../tui/hooks/use-input.ts';
import { getOperandByRole } from '../../../vm/instruction.ts';
import type { Machine } from '../../../vm/machine.ts';
import { listChangedAddresses } from '../../../vm/snapshot.ts';
import { LAST_REGISTER, MEMORY_SIZE } from '../../../vm/words.ts';
import { renderMemory } from '../data-lines.ts';
import { DEBUGGER_KEYS } from '../keys.ts';
import type { DebugSession } from '../session.ts';

/** Columns beside the address: a colon, and a space on each side of the words. */
const ADDRESS_PADDING = 3;
/** Columns beside a word's digits: the change marker and the character. */
const WORD_PADDING = 2;
const PANE_MARGINS = 2;

/** Returns the outer width of a pane with `columnCount` words per line. */
export function computeMemoryPaneWidth(columnCount: number, { width }: Radix): number {
  return PANE_MARGINS + width + ADDRESS_PADDING + columnCount * (width + WORD_PADDING);
}

interface MemoryPaneProps {
  readonly session: DebugSession;
  readonly rows: number;
}

export function MemoryPane({ session, rows }: MemoryPaneProps): ReactNode {
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  const wordWidth = session.radix.width;
  const columnCount = Math.max(
    1,
    Math.floor((size.width - wordWidth - ADDRESS_PADDING) / (wordWidth + WORD_PADDING)),
  );
  const startAddress = computeStartAddress(session);
  function scrollRows(rowOffset: number): void {
    const address = startAddress + rowOffset * columnCount;
    if (address <= LAST_REGISTER) session.focusMemory(Math.max(0, address));
  }
  useKeys(DEBUGGER_KEYS, {
    scrollMemory: (pageOffset) => scrollRows(pageOffset * Math.max(1, size.height - 1)),
  });

  const { label, hint } = DEBUGGER_KEYS.bindings.scrollMemory;
  // The header is level with that of the Output pane, so the two rules cross the divider.
  return (
    <Pane
      title="Memory"
      note={`${label} ${hint}`}
      rows={rows}
      junction="┼"
      onResize={setSize}
      onScroll={scrollRows}
    >
      <Lines lines={renderMemory(session, startAddress, columnCount * size.height, columnCount)} />
    </Pane>
  );
}

/** Returns `memoryFocus` if set; otherwise the address about to be accessed, the first changed address, or pc. */
function computeStartAddress({ game, memoryFocus, previousMemory }: DebugSession): number {
  const { machine } = game.history;
  const memory = machine.memory.subarray(0, MEMORY_SIZE);
  return (
    memoryFocus ??
    findAccessedAddress(machine) ??
    listChangedAddresses(previousMemory, memory, 1).at(0) ??
    machine.pc
  );
}

function findAccessedAddress(machine: Machine): number | undefined {
  const { instruction } = machine;
  const operand =
    instruction && (getOperandByRole(instruction, 'source') ?? getOperandByRole(instruction, 'sink'));
  return operand === undefined ? undefined : machine.evaluate(operand);
}

import { readList } from '../../../debugger/analysis/strings.ts';
import type { Listing } from '../../../debugger/listing/listing.ts';
import type { ListingRow } from '../../../debugger/listing/rows.ts';
import { decodeInstruction, getOperandByRole } from '../../../vm/instruction.ts';
import type { Machine } from '../../../vm/machine.ts';
import { renderRow, renderRowHeader } from '../code-lines.ts';
import type { DebugSession } from '../session.ts';
import type { CodeDocument, CodeLine } from './code-document.ts';

/** Creates a document of the selected row, and `rowCount` rows on each side of it. */
export function createDisassemblyDocument(
  session: DebugSession,
  listing: Listing,
  rowCount: number,
): CodeDocument {
  const { debugMetadata, history } = session.game;
  const selectedRow = listing.getRow(session.selectedAddress);
  const rows = [
    ...takeRows(listing.iterateRowsBefore(selectedRow.address), rowCount).reverse(),
    ...takeRows(listing.iterateRowsFrom(selectedRow.address), rowCount + 1),
  ];
  const lines = rows.flatMap((row): CodeLine[] => [
    ...renderRowHeader(listing, row).map((spans, index) => ({
      key: `header ${row.address} ${index}`,
      breakpoints: [],
      render: () => spans,
    })),
    {
      key: `row ${row.address}`,
      address: row.address,
      breakpoints: debugMetadata.breakpoints.has(row.address) ? [row.address] : [],
      render: (isSelected) => renderRow(session, listing, row, isSelected),
      findTarget: () => findRowTarget(listing, row, history.machine),
    },
  ]);
  return {
    title: listing.findRoutineName(session.selectedAddress),
    lines,
    addressIndex: lines.findIndex(({ address }) => address === selectedRow.address),
  };
}

function takeRows(rows: Iterable<ListingRow>, rowCount: number): ListingRow[] {
  const takenRows: ListingRow[] = [];
  for (const row of rows) if (takenRows.push(row) >= rowCount) break;
  return takenRows;
}

/** Returns a row's jump or call target, or else the first named address among its values. */
function findRowTarget(
  listing: Listing,
  { kind, address, endAddress }: ListingRow,
  machine: Machine,
): number | undefined {
  const findNamedAddress = (words: Iterable<number>): number | undefined =>
    [...words].find((word) => word > 0 && listing.getName(word));
  if (kind === 'list') return findNamedAddress(readList(machine.memory, address));
  if (kind === 'field' || kind === 'words')
    return findNamedAddress(machine.memory.subarray(address, endAddress));
  const instruction = kind === 'instruction' ? decodeInstruction(machine.memory, address) : undefined;
  return instruction && (findDestination(machine, address) ?? findNamedAddress(instruction.operands));
}

/** Returns the address that the instruction at `address` would now jump to or call. */
export function findDestination(machine: Machine, address: number): number | undefined {
  const instruction = decodeInstruction(machine.memory, address);
  const destination = instruction && getOperandByRole(instruction, 'destination');
  return destination === undefined ? undefined : machine.evaluate(destination);
}

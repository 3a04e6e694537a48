// The `/xref` and `/routines` commands.
import { createLine, createSpan, formatTable, type Line, type LinePart } from '../../common/text.ts';
import type { Reference, ReferenceKind } from '../../debugger/analysis/references.ts';
import type { Routine } from '../../debugger/analysis/routines.ts';
import type { Listing } from '../../debugger/listing/listing.ts';
import { renderInstructionSource } from '../../debugger/listing/source.ts';
import { decodeInstruction, type Instruction } from '../../vm/instruction.ts';
import type { Command } from '../command.ts';
import { listLabelNames, parseLocation } from './arguments.ts';
import { renderAddressLink } from './code-lines.ts';
import { formatTruncatedList, MAX_LIST_ROWS, renderCountHeading } from './list-output.ts';
import type { DebugSession } from './session.ts';

const VERB_BY_REFERENCE_KIND: Record<ReferenceKind, string> = {
  call: 'calls',
  jump: 'jumps',
  read: 'reads',
  write: 'writes',
  mention: 'mentions',
  pointer: 'holds',
};

export function createReferenceCommands(session: DebugSession): Command[] {
  return [
    {
      name: 'xref',
      usage: 'ADDRESS|REGISTER',
      summary: 'List what calls, jumps to, reads, writes or mentions it',
      details: [
        'The analysis is static, so it omits an address that is computed in a register. `/watch` detects those accesses.',
      ],
      complete: () => listLabelNames(session),
      run: (argument) => renderCrossReferences(session, parseLocation(session, argument)),
    },
    {
      name: 'routines',
      summary: 'List the routines, with their sizes and callers',
      run() {
        const listing = session.createListing();
        const rows = listing.analysis.routines.map((routine) => renderRoutineRow(listing, routine));
        const columnHeaders = ['start', 'name', 'words', 'callers'].map((title) => createSpan('dim', title));
        return [
          renderCountHeading(rows.length, 'routine', 'found'),
          ...formatTable([columnHeaders, ...rows]),
        ];
      },
    },
  ];
}

function renderCrossReferences(session: DebugSession, target: number): Line[] {
  const listing = session.createListing();
  // One instruction may both read and write a register.
  const verbsByAddress = new Map<number, Set<string>>();
  for (const { from, kind } of listing.analysis.getReferencesTo(target)) {
    verbsByAddress.set(
      from,
      (verbsByAddress.get(from) ?? new Set<string>()).add(VERB_BY_REFERENCE_KIND[kind]),
    );
  }
  const rows = [...verbsByAddress].slice(0, MAX_LIST_ROWS).map(([from, verbs]): LinePart[] => {
    const verb = createSpan('dim', [...verbs].sort().join(', '));
    const routine = listing.findRoutineName(from);
    if (!routine) return [renderAddressLink(listing, from), '', verb, listing.describeAddress(from) ?? ''];
    const { source } = renderInstructionSource(
      listing,
      decodeInstruction(listing.memory, from) as Instruction,
    );
    return [renderAddressLink(listing, from), createSpan('exit', routine), verb, source];
  });
  return [
    renderCountHeading(verbsByAddress.size, 'reference', `to ${session.formatAddress(target)}`, rows.length),
    ...formatTable(rows),
  ];
}

function renderRoutineRow(listing: Listing, { address, endAddress }: Routine): LinePart[] {
  const describeCaller = ({ kind, from }: Reference): string => {
    const routine = listing.findRoutineName(from);
    if (!routine) return `(${listing.describeAddress(from)})`;
    return kind === 'call' || kind === 'jump' ? routine : `(mentioned in ${routine})`;
  };
  const isInternalJump = ({ kind, from }: Reference): boolean =>
    kind === 'jump' && from >= address && from < endAddress;
  const callers = listing.analysis
    .getReferencesTo(address)
    .filter((reference) => reference.isAddress && !isInternalJump(reference));
  return [
    renderAddressLink(listing, address),
    createSpan('exit', listing.getRoutineName(address)),
    String(endAddress - address).padStart(5),
    createLine(formatTruncatedList(callers.map(describeCaller), 4)),
  ];
}

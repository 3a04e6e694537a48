// Entry points that generate code for display. `standalone.ts` generates executable code, and `pipeline.ts` lists the
// passes.
import { minBy } from 'es-toolkit';
import type { Task } from '../../common/task.ts';
import { UserError } from '../../common/user-error.ts';
import { decodeInstruction, describeDecodeError } from '../../vm/instruction.ts';
import type { Analysis } from '../analysis/analysis.ts';
import type { Listing } from '../listing/listing.ts';
import { type FlowGraph, listInstructions, listWordAddresses } from './control-flow.ts';
import { Identifiers } from './identifiers.ts';
import { analyzeProgram, decompileRoutine, type Program } from './pipeline.ts';
import { type DecompiledLine, printRoutine } from './printer.ts';
import { DECOMPILE_PROGRESS } from './routines.ts';

export type { DecompiledLine };

const programsByAnalysis = new WeakMap<Analysis, Program>();

/**
 * Decompiles the routine that contains `address`. The first call for an analysis examines the whole program. A later call
 * for the same routine does not yield: it only repeats the printing, which applies the labels and comments of `listing`.
 */
export function* decompileToLines(listing: Listing, address: number): Task<DecompiledLine[]> {
  const { program, start } = yield* resolveRoutine(listing, address);
  return printRoutine(
    { program, listing, identifiers: new Identifiers(listing) },
    yield* decompileRoutine(program, start),
  );
}

/** Finds the routine that executes the word at `address`. If none does, its instruction starts a new routine. */
export function* resolveRoutine(
  listing: Listing,
  address: number,
): Task<{ program: Program; start: number }> {
  const { analysis, memory } = listing;
  const instructionAddress = analysis.findInstruction(address)?.address ?? address;
  if (!decodeInstruction(memory, instructionAddress))
    throw new UserError(
      `There is no routine at ${listing.radix.format(address)}: ${describeDecodeError(memory, instructionAddress)}.`,
    );

  let program = programsByAnalysis.get(analysis) ?? (yield* analyzeProgram(listing));
  const graphs = [...program.routines.values()]
    .map(({ graph }) => graph)
    .filter(({ nodes }) => nodes.get(instructionAddress)?.instruction);
  const listedStart = analysis.findRoutine(address)?.address;
  const graph =
    program.routines.get(instructionAddress)?.graph ??
    graphs.find((candidate) => candidate.address === listedStart) ??
    minBy(graphs, ({ nodes }) => nodes.size);
  const start = graph?.address ?? instructionAddress;
  if (!graph || hasChanged(graph, program.memory, memory)) program = yield* analyzeProgram(listing, start);
  programsByAnalysis.set(analysis, program);
  return { program, start };
}

/** Decompiles every routine in address order, separated by blank lines. */
export function* decompileAllToLines(listing: Listing): Task<DecompiledLine[]> {
  const program = yield* analyzeProgram(listing);
  if (program.routines.size === 0)
    throw new UserError('There is no code to decompile: no routine was found.');
  const context = { program, listing, identifiers: new Identifiers(listing) };
  const routines: DecompiledLine[][] = [];
  for (const address of [...program.routines.keys()].sort((a, b) => a - b)) {
    routines.push([
      { text: [], addresses: [] },
      ...printRoutine(context, yield* decompileRoutine(program, address)),
    ]);
    yield DECOMPILE_PROGRESS;
  }
  return routines.flat().slice(1);
}

function hasChanged({ nodes }: FlowGraph, oldMemory: Uint16Array, newMemory: Uint16Array): boolean {
  return listInstructions(nodes)
    .flatMap(listWordAddresses)
    .some((word) => oldMemory[word] !== (newMemory[word] ?? 0));
}

// Infers the format of a trace by matching its first lines against a run of the reference machine.
//
// Every number on the first lines is a candidate for the address, in each radix and notation. The candidate that
// follows the reference run for the most lines wins. The registers are then found in the same way, on those lines alone.

import { maxBy, range, uniqBy } from 'es-toolkit';
import { formatTraceInstruction } from '../../debugger/trace-lines.ts';
import type { Instruction } from '../../vm/instruction.ts';
import type { Machine } from '../../vm/machine.ts';
import { findOpcodeByName } from '../../vm/opcodes.ts';
import {
  ADDRESS_NOTATIONS,
  type AddressField,
  type Field,
  findMnemonic,
  findToken,
  findWrongRegister,
  NATIVE_FORMAT,
  parseAddress,
  parseInstructionText,
  parseRegisters,
  parseTraceLine,
  type RegisterFormat,
  type RegisterLayout,
  type TraceFormat,
  tokenizeLine,
} from './format.ts';
import { MixedOutput } from './mixed-output.ts';

/** The original game first writes a register after about 300 instructions. */
export const SAMPLE_LINE_COUNT = 2000;
/** Maximum number of lines that are searched for the first instruction. */
const MAX_PREAMBLE_LINES = 100;
/** Minimum number of matching addresses, unless the trace is shorter. Fewer could match by coincidence. */
const MIN_MATCH_COUNT = 3;
/** Minimum match count for the less common notations: 0 and 2 may be byte offsets, or a `noop` that skips a word. */
const MIN_NOTATION_MATCH_COUNT = 8;
/**
 * Maximum lines between a wrong instruction and a state difference. An earlier text difference indicates another
 * notation.
 */
const MAX_LINES_AFTER_WRONG_INSTRUCTION = 2;
/** The distance in tokens between two register values: 1 in `5 6`, 3 in `a=5 b=6`, and 5 in JSON with names. */
const MAX_REGISTER_STRIDE = 5;
const RADIXES = [10, 16] as const;

interface ReferenceStep {
  readonly instruction: Instruction;
  readonly before: Uint16Array;
  readonly after: Uint16Array;
}

interface MatchedLine extends ReferenceStep {
  readonly tokens: readonly string[];
}

export interface InferredFormat extends TraceFormat {
  /** The index of the first instruction's line. Earlier lines are a preamble. */
  readonly firstLineIndex: number;
}

/** Returns undefined if no number on `lines` follows the addresses that `machine` executes. */
export function inferTraceFormat(lines: readonly string[], machine: Machine): InferredFormat | undefined {
  const output = new MixedOutput();
  const steps = runReferenceMachine(machine.clone(), output);
  // Each line has one list of tokens for each prefix that could be program output.
  const tokenizations = lines.map((line) => [...output.generateSuffixes(line)].map(tokenizeLine));
  const candidates = tokenizations.slice(0, MAX_PREAMBLE_LINES).flatMap((lineTokenizations, firstLineIndex) =>
    lineTokenizations
      .flatMap(listAddressFields)
      .filter((address) => lineTokenizations.some((tokens) => parseAddress(tokens, address) === machine.pc))
      .map((address) => ({ address, firstLineIndex, matches: matchAddresses(address, firstLineIndex) })),
  );
  const bestCandidate = candidates
    .filter(
      ({ address, matches }) =>
        address.notation === 'word' || matches.length >= Math.min(MIN_NOTATION_MATCH_COUNT, steps.length),
    )
    .sort((a, b) => b.matches.length - a.matches.length)
    .find((candidate) => !isInstructionCounter(candidate));
  const requiredCount = Math.min(
    MIN_MATCH_COUNT,
    steps.length,
    lines.filter((line) => line.trim() !== '').length,
  );
  if (!bestCandidate || bestCandidate.matches.length < Math.max(1, requiredCount)) {
    const firstLineIndex = lines.findIndex((line) => parseTraceLine(line, NATIVE_FORMAT));
    return firstLineIndex < 0 ? undefined : { ...NATIVE_FORMAT, firstLineIndex };
  }

  const { address, firstLineIndex, matches } = bestCandidate;
  const { registers, matchCount } = inferRegisters(matches) ?? { matchCount: matches.length };
  const trustedLines = matches.slice(0, Math.max(0, matchCount - MAX_LINES_AFTER_WRONG_INSTRUCTION));
  const hasOperands =
    matches.every(({ tokens }) => tokens.includes('|') && findMnemonic(tokens) === tokens[1]) &&
    trustedLines.every(
      ({ tokens, instruction }) => parseInstructionText(tokens) === formatTraceInstruction(instruction),
    );
  // A `0x` prefix is read in either radix, so record which one the trace uses.
  const radix = matches.every(({ tokens }) => findToken(tokens, address)?.startsWith('0x'))
    ? 16
    : address.radix;
  return {
    address: { ...address, radix },
    registers,
    firstLineIndex,
    hasOperands,
    mnemonics: findStandardMnemonics(trustedLines),
  };

  /** Pairs lines with reference steps until `field` holds another address. Lines without the field are skipped. */
  function matchAddresses(field: AddressField, firstLineIndex: number): MatchedLine[] {
    const matchedLines: MatchedLine[] = [];
    for (let index = firstLineIndex; index < lines.length && matchedLines.length < steps.length; index++) {
      const step = steps[matchedLines.length];
      const addresses = tokenizations[index].map((tokens) => parseAddress(tokens, field));
      const tokens = tokenizations[index][addresses.indexOf(step.instruction.address)];
      if (tokens) matchedLines.push({ ...step, tokens });
      else if (addresses[0] !== undefined && !output.hasLine(lines[index])) break;
    }
    return matchedLines;
  }

  /** A count of instructions equals the address for as long as every instruction is one word long. */
  function isInstructionCounter({
    address: field,
    firstLineIndex,
    matches,
  }: (typeof candidates)[number]): boolean {
    const values = tokenizations
      .slice(firstLineIndex)
      .flatMap(([tokens = []]) => parseAddress(tokens, field) ?? []);
    return (
      values.length > Math.max(MIN_MATCH_COUNT, matches.length) &&
      values.every((value, index) => value === index)
    );
  }
}

/** Runs until `machine` stops or needs input, after which the run depends on what the user's VM read. */
function runReferenceMachine(machine: Machine, output: MixedOutput): ReferenceStep[] {
  const steps: ReferenceStep[] = [];
  for (
    let { instruction } = machine;
    instruction && steps.length < SAMPLE_LINE_COUNT;
    { instruction } = machine
  ) {
    const registersBefore = machine.registers.slice();
    output.recordNext(machine);
    const stop = machine.run(1);
    steps.push({ instruction, before: registersBefore, after: machine.registers.slice() });
    if (stop.kind !== 'budget') break;
  }
  return steps;
}

/**
 * Lists every `Field` that locates one of `tokens`: after a label, from the start, and from the end. The order breaks
 * ties, so the first token, which is usually the address, is listed first.
 */
function listFields(tokens: readonly string[]): Field[] {
  const locations = tokens.flatMap((_, index) => [
    ...[2, 1].flatMap((offset) => {
      const label = tokens[index - offset] ?? '';
      return isLabel(label) ? { label, offset } : [];
    }),
    { offset: index },
    { offset: index - tokens.length },
  ]);
  return RADIXES.flatMap((radix) =>
    [{ offset: 0 }, ...locations].map((location) => ({ ...location, radix })),
  );
}

function listAddressFields(tokens: readonly string[]): AddressField[] {
  const fields = listFields(tokens);
  const notations = Object.keys(ADDRESS_NOTATIONS) as AddressField['notation'][];
  return notations.flatMap((notation) => fields.map((field) => ({ ...field, notation })));
}

function listRegisterLayouts(tokens: readonly string[]): RegisterLayout[] {
  const fields = uniqBy(listFields(tokens), (field) => JSON.stringify(field));
  return [
    ...range(1, MAX_REGISTER_STRIDE + 1).flatMap((stride) =>
      fields.map((start) => ({ kind: 'list', start, stride }) as const),
    ),
    ...RADIXES.map((radix) => ({ kind: 'named', radix }) as const),
  ];
}

/** A number, a mnemonic or a register name varies between lines, so it cannot locate a field. */
function isLabel(token: string): boolean {
  return /^\D+$/.test(token) && !findOpcodeByName(token);
}

function inferRegisters(
  lines: readonly MatchedLine[],
): { registers: RegisterFormat; matchCount: number } | undefined {
  const candidates = listRegisterLayouts(lines[0].tokens).flatMap((layout) => {
    if (!lines.every(({ tokens }) => parseRegisters(tokens, layout))) return [];
    const values = lines.map(({ tokens }) => parseRegisters(tokens, layout) ?? []);
    const [beforeCount, afterCount] = (['before', 'after'] as const).map((timing) => {
      const index = lines.findIndex(
        (line, lineIndex) => findWrongRegister(values[lineIndex], line[timing]) >= 0,
      );
      return index < 0 ? lines.length : index;
    });
    // If both timings fail on the line of the first write, that line already shows a result, so `timing` is `after`.
    const isFirstWriteWrong = afterCount === beforeCount && lines[afterCount]?.after.some(Boolean);
    const timing = afterCount > beforeCount || isFirstWriteWrong ? 'after' : 'before';
    const matchCount = Math.max(beforeCount, afterCount);
    // Names may be numbered from 1, and scattered numbers may not be registers at all. So only a plain list is trusted
    // before it has shown a correct value other than 0.
    const isConfirmed =
      (layout.kind === 'list' && layout.stride === 1) ||
      values.slice(0, matchCount).some((row) => row.some((value) => Number(value) > 0));
    return isConfirmed ? { registers: { layout, timing } as const, matchCount } : [];
  });
  return maxBy(candidates, ({ matchCount }) => matchCount);
}

/** Returns the mnemonics that every one of their `lines` spells as the specification does. */
function findStandardMnemonics(lines: readonly MatchedLine[]): Set<string> {
  const mnemonics = new Set<string>(lines.map(({ instruction }) => instruction.opcode.name));
  for (const { tokens, instruction } of lines)
    if (findMnemonic(tokens) !== instruction.opcode.name) mnemonics.delete(instruction.opcode.name);
  return mnemonics;
}

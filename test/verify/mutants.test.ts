// Mutates one instruction of a correct VM at a time. Every mutant must produce one failure, in that instruction.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { toJson } from '../../src/verify/report.ts';
import { OPCODES, type Opcode } from '../../src/vm/opcodes.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { verifyToyVm } from './toy-runner.ts';

/** A value that an instruction handles: an operand, its result, or an address that it pops or pushes. */
type Slot = 0 | 1 | 2 | 'result' | 'destination' | 'return address';

/** `mutate` returns the faulty value, or undefined to ignore the value: a result is not stored, a jump is not taken. */
type Fault = { name: string; value?: number; mutate: (value: number) => number | undefined };

const listFaults = (values: number[], bitCounts: number[]): Fault[] => [
  ...values.flatMap((value) => [
    {
      name: `changes ${value}`,
      value,
      mutate: (actual) => (actual === value ? Number(value === 0) : actual),
    },
    { name: `ignores ${value}`, value, mutate: (actual) => (actual === value ? undefined : actual) },
  ]),
  ...bitCounts.map((bitCount) => ({
    name: `keeps ${bitCount} bits`,
    mutate: (value) => value % 2 ** bitCount,
  })),
];

const WORD_FAULTS = listFaults([0, 1, 32767], [8, 14]);
/** Input is typed text, so its boundary values are a newline, a space, a digit and a letter. */
const INPUT_FAULTS = listFaults([...Buffer.from('\n 7z')], [5, 6]);

function listSlots({ name, roles }: Opcode): Slot[] {
  const slots = roles.map((role, index) =>
    role === 'target' ? 'result' : role === 'destination' ? role : index,
  );
  return [
    ...slots,
    ...(name === 'ret' ? ['destination'] : []),
    ...(name === 'call' ? ['return address'] : []),
  ];
}

/** Whether no program with specified behaviour can tell the mutant from a correct VM. */
function isEquivalent(name: string, slot: Slot, { name: faultName, value }: Fault) {
  const isLargeValueFault = value === undefined || value === 32767;
  if (name === 'out') return isLargeValueFault;
  if (slot === 'return address') return value !== undefined;
  if (slot === 'result')
    return ['eq', 'gt'].includes(name) ? isLargeValueFault : name === 'mod' && value === 32767;
  if (name === 'mod' && slot === 2) return value === 0;
  // Ignoring the condition means not jumping, which is correct for one value of each branch.
  if (name === 'jt' && slot === 0) return faultName === 'ignores 0';
  return name === 'jf' && slot === 0 && faultName.startsWith('ignores') && value !== 0;
}

const MUTANTS = OPCODES.flatMap((opcode) => [
  ...listSlots(opcode).flatMap((slot) =>
    (opcode.name === 'in' ? INPUT_FAULTS : WORD_FAULTS)
      .filter((fault) => !isEquivalent(opcode.name, slot, fault))
      .map(({ name, mutate }) => ({
        name: `${opcode.name} ${name} in ${slot}`,
        mutation: { instruction: opcode.name, slot, mutate },
      })),
  ),
  ...[1, 2]
    .filter((operandIndex) => opcode.roles[0] === 'target' && operandIndex < opcode.roles.length)
    .map((aliasedOperand) => ({
      name: `${opcode.name} clears its target before it reads operand ${aliasedOperand}`,
      mutation: { instruction: opcode.name, aliasedOperand },
    })),
]);

/** Mutants that earlier versions of the suite missed, which always run. */
const KNOWN_MUTANTS = [
  'set ignores 0 in 1',
  'jmp ignores 1 in destination',
  ...['jt', 'jf', 'call', 'ret'].map((name) => `${name} ignores 0 in destination`),
  'gt keeps 14 bits in 1',
  'gt keeps 14 bits in 2',
  'ret keeps 14 bits in destination',
  'in changes 55 in result',
];

const [sampledMutants] = fc.sample(
  fc.shuffledSubarray(MUTANTS, {
    minLength: getIterationCount(10, MUTANTS.length),
    maxLength: getIterationCount(10, MUTANTS.length),
  }),
  1,
);
const selectedNames = new Set([...KNOWN_MUTANTS, ...sampledMutants.map(({ name }) => name)]);

it.each([...selectedNames])('detects that %s', async (name) => {
  const { mutation } = MUTANTS.find((mutant) => mutant.name === name);
  const { failures, unknown } = toJson(await verifyToyVm([], { mutation }));
  expect(
    [...failures, ...unknown].map(({ instruction, severity }) =>
      severity === 'unknown' ? severity : instruction,
    ),
  ).toEqual([mutation.instruction]);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STACK_LIMIT } from '../../src/vm/interpreter.ts';
import { Machine } from '../../src/vm/machine.ts';
import { OPCODES } from '../../src/vm/opcodes.ts';
import { listChangedAddresses, restoreSnapshot, takeSnapshot } from '../../src/vm/snapshot.ts';
import { assembleImage } from '../support/assembly.ts';

/** Assembles `program`, in which ` / ` separates lines, and loads it into a new machine. */
const loadMachine = (program: string) => new Machine(assembleImage(program.replaceAll(' / ', '\n')));

/** Returns the full 16-bit words written by `out`. */
const getOutputWords = (machine: Machine) => [...machine.output.getView()];

// biome-ignore format: a table
const PROGRAMS: [name: string, program: string, output: number[]][] = [
  ['halt', 'out 1 / halt / out 2', [1]],
  ['set', 'set r0 5 / set r7 r0 / out r7', [5]],
  ['push', 'set r0 1 / push r0 / set r0 2 / pop r0 / out r0', [1]],
  ['pop', 'push 1 / push 2 / pop r0 / pop r1 / out r0 / out r1', [2, 1]],
  ['eq', 'eq r0 4 4 / out r0 / eq r0 4 5 / out r0', [1, 0]],
  ['gt', 'gt r0 32767 4 / out r0 / gt r0 4 4 / out r0 / gt r0 3 4 / out r0', [1, 0, 0]],
  ['jmp', 'jmp a / out 1 / a: set r0 b / jmp r0 / out 2 / b: out 3', [3]],
  ['jt', 'jt 0 a / out 1 / a: jt 2 b / out 2 / b: out 3', [1, 3]],
  ['jf', 'jf 2 a / out 1 / a: jf 0 b / out 2 / b: out 3', [1, 3]],
  ['add', 'add r0 2 3 / out r0 / add r0 32758 15 / out r0', [5, 5]],
  ['mult', 'mult r0 6 7 / out r0 / mult r0 32767 32767 / out r0', [42, 1]],
  ['mod', 'mod r0 17 5 / out r0 / mod r0 0 5 / out r0', [2, 0]],
  ['and', 'and r0 0b1100 0b1010 / out r0', [0b1000]],
  ['or', 'or r0 0b1100 0b1010 / out r0', [0b1110]],
  ['not', 'not r0 0 / out r0 / not r0 0x5555 / out r0', [32767, 0x2aaa]],
  ['rmem', 'rmem r0 a / out r0 / add r0 r0 1 / out r0 / halt / a: .word 40000', [40000, 7233]],
  ['wmem', 'set r0 32767 / wmem r0 9 / rmem r1 32767 / out r1', [9]],
  ['call', 'call a / halt / a: pop r0 / out r0', [2]],
  ['ret', 'call a / out 2 / ret / a: out 1 / ret / out 3', [1, 2]],
  ['out', 'out "ok"', [111, 107]],
  ['in', 'in r0 / in r1 / out r1 / out r0', [10, 65]],
  ['noop', 'noop / noop / out 1', [1]],
  ['a rewritten operand', 'wmem a+1 7 / a: out 1', [7]],
  ['a rewritten opcode', 'wmem a 19 / a: push 5', [5]],
  ['a loop that rewrites itself', 'a: add r0 r0 1 / wmem a+3 r0 / out r0 / gt r1 9 r0 / jt r1 a', [1, 2, 4, 8, 16]],
  ['a rewritten return address', 'call a / out 1 / b: out 2 / halt / a: pop r0 / push b / ret', [2]],
  ['the last word of memory', 'out 1 / jmp 32767', [1]],
];

describe('programs', () => {
  it.each(PROGRAMS)('%s', (_, program, output) => {
    const machine = loadMachine(program);
    machine.feed('A\n');
    expect([machine.run(1000), getOutputWords(machine)]).toEqual([{ kind: 'halt' }, output]);
  });

  it('cover every instruction', () => {
    expect(PROGRAMS.map(([name]) => name)).toEqual(expect.arrayContaining(OPCODES.map(({ name }) => name)));
  });
});

describe('faults', () => {
  const LOAD_OUT_OF_RANGE_VALUE = 'rmem r0 big / jmp go / big: .word 40000 / go:';

  it.each([
    ['noop / .word 22', 1, '22 is not an opcode'],
    ['.word 19 32776', 0, '32776 is not a valid operand'],
    ['push 1 / .word 3 5', 2, 'it writes to 5, which is not a register'],
    ['pop r0', 0, 'pop from an empty stack'],
    ['mod r0 1 r1', 0, 'mod by zero'],
    [`${LOAD_OUT_OF_RANGE_VALUE} call r0`, 6, 'address 40000 is outside memory'],
    [`${LOAD_OUT_OF_RANGE_VALUE} wmem r0 1`, 6, 'address 40000 is outside memory'],
    [`${LOAD_OUT_OF_RANGE_VALUE} push r0 / ret`, 8, 'address 40000 is outside memory'],
    ['wmem 32767 19 / jmp 32767', 32767, 'it runs past the end of memory'],
  ])('%s', (program, address, cause) => {
    const machine = loadMachine(program);
    expect(machine.run(100)).toEqual({ kind: 'fault', address, cause });

    const machineBeforeFault = loadMachine(program);
    machineBeforeFault.run(machine.steps);
    expect(takeSnapshot(machine), 'the faulty instruction changes nothing').toEqual(
      takeSnapshot(machineBeforeFault),
    );
  });

  it('faults on stack overflow', () => {
    const machine = loadMachine('a: call a');
    expect(machine.run(2 * STACK_LIMIT)).toMatchObject({ cause: expect.stringContaining('stack is full') });
  });
});

describe('running', () => {
  it('stops when the budget is exhausted, and resumes from the same state', () => {
    const machine = loadMachine('a: add r0 r0 1 / jmp a');
    expect([machine.run(0), machine.run(5)]).toEqual([{ kind: 'budget' }, { kind: 'budget' }]);
    expect([machine.steps, machine.pc, machine.registers[0]]).toEqual([5, 4, 3]);
    machine.run(1_999_995);
    expect([machine.steps, machine.registers[0]]).toEqual([2_000_000, 1_000_000 % 32768]);
  });

  it('waits for input, and reads it in the order fed', () => {
    const machine = loadMachine('a: in r0 / out r0 / jmp a');
    expect([machine.run(100), machine.steps]).toEqual([{ kind: 'input' }, 0]);
    machine.feed('ab');
    machine.run(1);
    machine.feed('é');
    expect([machine.run(100), machine.takeOutput().toString()]).toEqual([{ kind: 'input' }, 'abé']);
  });

  it('stays halted, and returns the low bytes of its output only once', () => {
    const machine = loadMachine('out 0x141');
    expect([machine.run(9), machine.run(9)]).toEqual([{ kind: 'halt' }, { kind: 'halt' }]);
    expect([machine.takeOutput(), machine.takeOutput()].map(String)).toEqual(['A', '']);
  });
});

describe.each([
  ['a clone', (machine: Machine) => machine.clone()],
  ['a snapshot', (machine: Machine) => restoreSnapshot(takeSnapshot(machine))],
  [
    'a later snapshot',
    (machine: Machine) => restoreSnapshot(takeSnapshot(machine, takeSnapshot(loadMachine('noop')))),
  ],
])('%s', (_, copyMachine) => {
  it('copies the registers, memory, stack and input without sharing them', () => {
    const machine = loadMachine(`set r0 1 / wmem 99 2 / push 3
      out r0 / rmem r0 99 / out r0 / pop r0 / out r0 / in r0 / out r0 / wmem 99 0 / push 0`);
    machine.feed('\x04');
    machine.run(3);
    for (const instance of [copyMachine(machine), machine]) {
      instance.run(100);
      expect(getOutputWords(instance)).toEqual([1, 2, 3, 4]);
    }
  });
});

it('reuses the snapshot base for few changes, and creates a new base for many', () => {
  const machine = loadMachine('wmem 99 1');
  const firstSnapshot = takeSnapshot(machine);
  machine.run(1);
  const secondSnapshot = takeSnapshot(machine, firstSnapshot);
  expect([secondSnapshot.base === firstSnapshot.base, [...secondSnapshot.changes]]).toEqual([true, [99, 1]]);
  machine.memory.fill(7);
  expect(takeSnapshot(machine, secondSnapshot).changes).toHaveLength(0);
});

it('lists changed addresses in order up to maxCount, at any position in memory', () => {
  const addressArbitrary = fc.oneof(fc.nat(32775), fc.constantFrom(0, 511, 512, 32767, 32768, 32775));
  fc.assert(
    fc.property(fc.uniqueArray(addressArbitrary), fc.nat(12), (changedAddresses, maxCount) => {
      const [memoryBefore, memoryAfter] = [loadMachine('noop').memory, loadMachine('noop').memory];
      for (const changedAddress of changedAddresses) memoryAfter[changedAddress] ^= 256;
      const sortedAddresses = changedAddresses.toSorted((a, b) => a - b);
      expect(listChangedAddresses(memoryBefore, memoryAfter)).toEqual(sortedAddresses);
      expect(listChangedAddresses(memoryBefore, memoryAfter, maxCount)).toEqual(
        sortedAddresses.slice(0, maxCount),
      );
      expect(listChangedAddresses(memoryBefore, memoryAfter.subarray(0, 600))).toEqual(
        sortedAddresses.filter((changedAddress) => changedAddress < 600),
      );
    }),
  );
});

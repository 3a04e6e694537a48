// Tests r7 separately from the other registers, because many VMs force its value to solve the teleporter.
import { addTest } from './arithmetic.ts';
import { distinctRegistersTest } from './registers.ts';
import type { Test } from './test.ts';

const r7Test: Test = {
  name: 'r7',
  dependencies: [distinctRegistersTest, addTest],
  checks: [
    {
      expectation: 'The operand 32775 names r7, a register like the others.',
      code: `set r0 0
             add r1 r7 0
             set r7 1234
             jt r0 wrong
             eq r3 r7 1234
             jt r3 .done
             jf r1 wrong
             eq r3 r7 r1   ; If it is held at one value, that is a patch and no mistake.
             jf r3 wrong
      .done:`,
      failureMessage: 'It did not store the value in r7, or it also changed another register.',
      likelyCause:
        'There are only seven registers, the range of registers is off by one, or r7 shares its storage with pc.',
    },
  ],
};

export const r7InitialValueTest: Test = {
  name: 'r7-at-start',
  severity: 'note',
  dependencies: [r7Test],
  checks: [
    {
      expectation: "The game's self-test requires r7 to start at 0.",
      code: '; Nothing has been written to r7.',
      expectedRegister: ['r7', 0],
      likelyCause: 'Is that a teleporter patch? If not, r7 is not initialised.',
    },
  ],
};

export const R7_TESTS = [r7Test, r7InitialValueTest];

// Tests writing, reading and comparing registers. Every later test uses these operations to check its results.
import { createBranchNotTakenCheck, createBranchTakenCheck, jfTest, jtTest } from './control.ts';
import {
  type Assertion,
  BOUNDARY_VALUES,
  createInstructionLengthCheck,
  createSuspect,
  describeBoundaryBug,
  describeDereferencedTargetBug,
  describeRawOperandBug,
  type Test,
} from './test.ts';

const REGISTER_DECODING_HINT =
  'If `set` looks right, check that the words 32768 to 32775 load as unsigned, and are read as registers.';

export const setTest: Test = {
  name: 'set',
  instruction: 'set',
  dependencies: [jtTest, jfTest],
  checks: [
    createInstructionLengthCheck('set', 'r1 19', REGISTER_DECODING_HINT),
    {
      expectation: '`set r1 5` puts 5 in r1, where later instructions find it.',
      code: `set r1 5
             jf r1 wrong
             set r1 0
             jt r1 wrong`,
      failureMessage: 'It did not read back the value that was set, with either `jt` or `out`.',
      likelyCause: `${describeDereferencedTargetBug('r1')} ${REGISTER_DECODING_HINT}`,
      alternative: {
        expectation: '`set` replaces what a register holds.',
        code: `set r1 1
           set r1 'k'
           out "zv"
           out r1`,
        expectedOutput: 'zvk',
      },
    },
  ],
};

const RAW_CONDITION_CAUSE = describeRawOperandBug('r1', 'the condition');

/** Runs `check` after `set r1 0`. If it passes with the initial value of r1 instead, the fault is in `set`. */
const addInitialZeroAlternative = (check: Assertion): Assertion => ({
  ...check,
  code: `set r1 0\n${check.code}`,
  alternative: check,
});

const jtRegisterTest: Test = {
  name: 'jt-register',
  instruction: 'jt',
  family: 'jumps',
  dependencies: [setTest],
  checks: [
    addInitialZeroAlternative(
      createBranchNotTakenCheck('jt r1 wrong', '`jt r1` does not jump when r1 holds 0.', RAW_CONDITION_CAUSE),
    ),
    createBranchTakenCheck(
      'jt r1 .there',
      '`jt r1` jumps when r1 holds 5.',
      'It reads the wrong register.',
      'set r1 5',
    ),
  ],
};

const jfRegisterTest: Test = {
  name: 'jf-register',
  instruction: 'jf',
  family: 'jumps',
  dependencies: [setTest],
  checks: [
    addInitialZeroAlternative(
      createBranchTakenCheck('jf r1 .there', '`jf r1` jumps when r1 holds 0.', RAW_CONDITION_CAUSE),
    ),
    createBranchNotTakenCheck(
      'jf r1 wrong',
      '`jf r1` does not jump when r1 holds 5.',
      'It reads the wrong register.',
      'set r1 5',
    ),
  ],
};

const registerWidthTest: Test = {
  name: 'register-width',
  dependencies: [jtRegisterTest, jfRegisterTest],
  checks: [
    {
      instruction: 'set',
      expectation: '`set` stores 0 like any other value.',
      code: 'set r1 5\nset r1 0\njt r1 wrong',
      failureMessage: 'It did not leave 0 in r1.',
      likelyCause: describeBoundaryBug(0),
    },
    ...[1, 256, 16384].map((value) => ({
      expectation: 'A register holds any value of 15 bits.',
      code: `set r1 0\nset r1 ${value}\njf r1 wrong`,
      failureMessage: `It lost the value ${value}.`,
      likelyCause: 'The registers are too narrow, or values are masked with too few bits.',
      suspects: [createSuspect('set', { code: `add r1 ${value} 0\njf r1 wrong` })],
    })),
  ],
};

/** Initialises r3 to the opposite of `isEqual`, so that a VM that does not write the result also fails. */
function createEqualityCheck(
  operands: string,
  isEqual: boolean,
  likelyCause: string,
  setupCode = '',
): Assertion {
  return {
    expectation: `\`eq\` gives ${isEqual ? '1 for equal' : '0 for different'} values.`,
    code: `${setupCode}
           set r3 ${isEqual ? 0 : 1}
           eq r3 ${operands}
           ${isEqual ? 'jf' : 'jt'} r3 wrong`,
    failureMessage: `It left ${isEqual ? '0' : 'something other than 0'} in r3.`,
    likelyCause,
  };
}

/** Creates checks that compare `value` with itself and, in both orders, with each of `otherValues`. */
const createBoundaryEqualityChecks = (value: number, otherValues: readonly number[]): Assertion[] => [
  createEqualityCheck(`${value} ${value}`, true, describeBoundaryBug(value)),
  ...otherValues
    .flatMap((otherValue) => [`${value} ${otherValue}`, `${otherValue} ${value}`])
    .map((operands) => createEqualityCheck(operands, false, describeBoundaryBug(value))),
];

const createSetValueCheck = (value: number): Assertion => ({
  instruction: 'set',
  expectation: `\`set\` stores ${value} like any other value.`,
  code: `set r1 5\nset r1 ${value}`,
  expectedRegister: ['r1', value],
  likelyCause: describeBoundaryBug(value),
});

export const eqTest: Test = {
  name: 'eq',
  instruction: 'eq',
  dependencies: [registerWidthTest],
  checks: [
    createInstructionLengthCheck('eq', 'r1 5 19'),
    createEqualityCheck('5 5', true, 'Its result is inverted, or it writes to the wrong location.'),
    createEqualityCheck('5 6', false, 'It writes nothing when the values differ, or it tests "at most".'),
    createEqualityCheck('6 5', false, 'It tests "at least".'),
    createEqualityCheck('261 5', false, 'It compares only the low bytes.'),
    createEqualityCheck('r1 5', true, describeRawOperandBug('r1', 'a number'), 'set r1 5'),
    createEqualityCheck('5 r2', true, describeRawOperandBug('r2', 'a number'), 'set r2 5'),
    createEqualityCheck('r1 r2', false, 'It reads the same register twice.', 'set r1 5\nset r2 6'),
    createEqualityCheck(
      'r1 r2',
      true,
      'It compares objects by identity, and not by value.',
      'set r1 1000\nset r2 1000',
    ),
    ...createBoundaryEqualityChecks(0, [1]),
    ...createBoundaryEqualityChecks(1, []),
    ...createBoundaryEqualityChecks(16384, [0]),
    {
      expectation: '`eq` gives exactly 1 for equal values.',
      code: 'eq r1 5 5',
      expectedRegister: ['r1', 1],
      likelyCause: 'It stores its own representation of true, and not the number 1.',
    },
    ...['r1 5', '5 r1'].map(
      (operands): Assertion => ({
        expectation: '`eq` reads its operands before it writes its result.',
        code: `set r1 5\neq r1 ${operands}`,
        expectedRegister: ['r1', 1],
        likelyCause: 'It clears its target first.',
      }),
    ),
    createSetValueCheck(1),
  ],
};

export const largestLiteralTest: Test = {
  name: 'largest-literal',
  dependencies: [eqTest],
  checks: [
    {
      expectation: '32767 is the largest literal, and a register can hold it.',
      code: 'set r1 32767\njf r1 wrong',
      failureMessage: 'It treated 32767 as 0.',
      likelyCause:
        'Registers are taken to begin at 32767, or values are reduced modulo 32767. Both should be 32768.',
      suspects: [
        createSuspect('set', { code: 'add r1 32767 0\njf r1 wrong' }),
        createSuspect('jf', { code: 'set r1 32767\njt r1 .there\njmp wrong\n.there:' }),
      ],
    },
    {
      ...createBranchTakenCheck(
        'jt 32767 .there',
        '`jt` jumps on any value but 0.',
        describeBoundaryBug(32767),
      ),
      instruction: 'jt',
    },
    ...createBoundaryEqualityChecks(32767, [...BOUNDARY_VALUES.slice(0, 2), 32766]).map(
      (check): Assertion => ({ ...check, instruction: 'eq' }),
    ),
    createSetValueCheck(32767),
  ],
};

const REGISTER_INDICES = [0, 1, 2, 3, 4, 5, 6];

export const distinctRegistersTest: Test = {
  name: 'registers',
  dependencies: [eqTest],
  checks: REGISTER_INDICES.map((register) => ({
    expectation: `The operand ${32768 + register} names r${register}, a register of its own.`,
    code: REGISTER_INDICES.map((index) => `set r${index} ${100 + index}`).join('\n'),
    expectedRegister: [`r${register}`, 100 + register],
    likelyCause:
      register === 0
        ? 'The test for a register is off by one (32768 is already r0), or there are fewer than eight.'
        : 'There are fewer than eight registers, or two of them share storage.',
  })),
};

const initialRegistersTest: Test = {
  name: 'registers-at-start',
  dependencies: [distinctRegistersTest],
  checks: [
    {
      expectation: "The registers start at 0, as the game's self-test requires.",
      code: REGISTER_INDICES.map((register) => `jt r${register} wrong`).join('\n'),
      failureMessage: 'It started with a nonzero value in one of them.',
      likelyCause: 'The registers are not initialised.',
    },
  ],
};

const setRegisterTest: Test = {
  name: 'set-register',
  instruction: 'set',
  dependencies: [eqTest],
  checks: [
    {
      expectation: '`set r1 r2` copies the value that r2 holds at that moment.',
      code: 'set r2 1234\nset r1 r2\nset r2 0',
      expectedRegister: ['r1', 1234],
      likelyCause: describeRawOperandBug('r2', 'the value'),
    },
    {
      expectation: '`set r1 r1` changes nothing.',
      code: 'set r1 1234\nset r1 r1',
      expectedRegister: ['r1', 1234],
      likelyCause: 'It clears its target first.',
    },
  ],
};

const registerDestinationTests = (['jmp', 'jt 1', 'jf 0'] as const).map((branch): Test => {
  const instruction = branch === 'jmp' ? branch : branch === 'jt 1' ? 'jt' : 'jf';
  const expectation = `\`${branch} r2\` jumps to the address that r2 holds.`;
  return {
    name: `${instruction}-register-target`,
    instruction,
    // The game jumps through a register only with `call`.
    severity: 'edge',
    family: 'jumps',
    dependencies: [setTest],
    checks: [
      createBranchTakenCheck(
        `${branch} r2`,
        expectation,
        describeRawOperandBug('r2', 'an address'),
        'set r2 .there',
      ),
    ],
  };
});

export const REGISTER_TESTS = [
  setTest,
  jtRegisterTest,
  jfRegisterTest,
  registerWidthTest,
  eqTest,
  largestLiteralTest,
  distinctRegistersTest,
  initialRegistersTest,
  setRegisterTest,
  ...registerDestinationTests,
];

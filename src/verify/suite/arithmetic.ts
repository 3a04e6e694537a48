// Tests the arithmetic and bitwise instructions, with a literal and a register in every operand position.
import type { Mnemonic } from '../../vm/opcodes.ts';
import { MAX_VALUE, MEMORY_SIZE } from '../../vm/words.ts';
import { largestLiteralTest } from './registers.ts';
import {
  type Assertion,
  BOUNDARY_VALUES,
  createInstructionLengthCheck,
  describeBoundaryBug,
  describeRawOperandBug,
  SENTINEL_VALUE,
  type Test,
} from './test.ts';

/** Operations that a faulty VM may compute instead of the specified one. */
const INCORRECT_OPERATIONS: Record<string, (b: number, c: number) => number> = {
  'the sum': (b, c) => b + c,
  'the product': (b, c) => b * c,
  'the quotient': (b, c) => Math.floor(b / c),
  'the remainder of c divided by b': (b, c) => c % b,
  'the bitwise and': (b, c) => b & c,
  'the bitwise or': (b, c) => b | c,
  'the exclusive or': (b, c) => b ^ c,
  'a logical result, and not a bitwise one': () => 1,
};

type OperationExample = readonly [b: number, c: number, result: number];

/** The result of each operation before it is reduced modulo 32768. NaN if it is unspecified. */
const OPERATIONS = {
  gt: (b, c) => Number(b > c),
  add: (b, c) => b + c,
  mult: (b, c) => b * c,
  mod: (b, c) => b % c,
  and: (b, c) => b & c,
  or: (b, c) => b | c,
} satisfies Partial<Record<Mnemonic, (b: number, c: number) => number>>;

type OperationName = keyof typeof OPERATIONS;

const BOUNDARY_OPERANDS = [
  ...BOUNDARY_VALUES.flatMap((b) => BOUNDARY_VALUES.map((c) => [b, c])),
  [32767, 45],
  [16384, 45],
  [45, 16384],
  [20000, 30000],
];

/**
 * Lists the `BOUNDARY_OPERANDS` examples whose result depends on the modulus if `shouldWrap`, or is independent of it
 * otherwise.
 */
function listBoundaryExamples(name: OperationName, shouldWrap: boolean): OperationExample[] {
  return BOUNDARY_OPERANDS.flatMap(([b, c]): OperationExample[] => {
    const result = OPERATIONS[name](b, c);
    const dependsOnModulus = (name === 'add' || name === 'mult') && result >= MAX_VALUE;
    return dependsOnModulus === shouldWrap && !Number.isNaN(result) ? [[b, c, result % MEMORY_SIZE]] : [];
  });
}

function createResultCheck(
  name: Mnemonic,
  rule: string,
  [b, c, result]: OperationExample,
  likelyCause?: string,
): Assertion {
  return {
    expectation: `\`${name}\` gives ${rule}: ${result} for ${b} and ${c}.`,
    code: `set r1 ${SENTINEL_VALUE}\n${name} r1 ${b} ${c}`,
    expectedRegister: ['r1', result],
    likelyCause,
    diagnoseValue(actual) {
      if (actual === SENTINEL_VALUE) return 'It writes nothing here, or it writes to the wrong location.';
      const incorrectOperation = Object.entries(INCORRECT_OPERATIONS).find(
        ([, computeResult]) => computeResult(b, c) === actual,
      );
      return incorrectOperation && !likelyCause ? `It computes ${incorrectOperation[0]}.` : undefined;
    },
  };
}

/** Creates checks that run one example with register operands instead of literals. */
function createRegisterOperandChecks(name: Mnemonic, [b, c, result]: OperationExample): Assertion[] {
  const createCheck = (
    expectation: string,
    code: string,
    likelyCause: string,
    expectedRegister: Assertion['expectedRegister'] = ['r1', result],
  ): Assertion => ({
    expectation: `\`${name}\` ${expectation}.`,
    code,
    expectedRegister,
    likelyCause,
  });
  const twoRegisterCode = `set r2 ${b}\nset r4 ${c}\n${name} r1 r2 r4`;
  // biome-ignore format: a table
  return [
    createCheck('takes a register as b', `set r2 ${b}\n${name} r1 r2 ${c}`, describeRawOperandBug('r2', 'a number')),
    createCheck('takes a register as c', `set r2 ${c}\n${name} r1 ${b} r2`, describeRawOperandBug('r2', 'a number')),
    createCheck('takes registers as both b and c', twoRegisterCode, 'It reads the same register twice.'),
    createCheck('changes only its target', twoRegisterCode, 'It works in place, in its second operand.', ['r2', b]),
    createCheck('reads its operands before it writes', `set r1 ${c}\n${name} r1 ${b} r1`, 'It writes to its target too early.'),
    createCheck('reads its operands before it writes', `set r1 ${b}\n${name} r1 r1 ${c}`, 'It writes to its target too early.'),
  ];
}

/** Each of `examples` is paired with the bug that its failure indicates. The first also runs with register operands. */
function createOperationTest(
  name: OperationName,
  rule: string,
  ...examples: [OperationExample, string?][]
): Test {
  const [[firstExample]] = examples;
  return {
    name,
    instruction: name,
    family: 'arithmetic',
    dependencies: [largestLiteralTest],
    checks: [
      createInstructionLengthCheck(name, 'r1 5 19'),
      ...examples.map(([example, likelyCause]) => createResultCheck(name, rule, example, likelyCause)),
      ...createRegisterOperandChecks(name, firstExample),
      ...listBoundaryExamples(name, false).map((example) =>
        createResultCheck(
          name,
          rule,
          example,
          'It mishandles an operand or result of 0 or 1, or loses the high bits.',
        ),
      ),
    ],
  };
}

const TRUNCATION_CAUSE = 'It loses the high bits.';

const gtBaseTest = createOperationTest(
  'gt',
  '1 if b is greater than c, and otherwise 0',
  [[300, 45, 1], 'Its comparison is reversed.'],
  [[45, 300, 0], 'It tests for "different", or writes nothing when the answer is 0.'],
  [[45, 45, 0], 'It tests "at least", and not "greater than".'],
  [[20000, 45, 1], 'It treats large values as negative.'],
);

export const gtTest: Test = {
  ...gtBaseTest,
  checks: [
    ...gtBaseTest.checks,
    // An unresolved register operand is greater than any literal, so that bug is visible only when the result is 0.
    // The same applies to a target that is cleared before it is read as c.
    ...createRegisterOperandChecks('gt', [45, 300, 0]),
  ],
};

export const addTest = createOperationTest(
  'add',
  'the sum',
  [[1100, 115, 1215]],
  [[16384, 0, 16384], TRUNCATION_CAUSE],
);
const multTest = createOperationTest(
  'mult',
  'the product',
  [[123, 45, 5535]],
  [[16384, 1, 16384], TRUNCATION_CAUSE],
  [[123, 0, 0], 'It writes nothing when the result is 0.'],
);
export const andTest = createOperationTest(
  'and',
  'the bitwise and',
  [[1365, 455, 325]],
  [[21845, 28672, 20480], TRUNCATION_CAUSE],
);
export const orTest = createOperationTest(
  'or',
  'the bitwise or',
  [[1365, 455, 1495]],
  [[21845, 10240, 32085], TRUNCATION_CAUSE],
);
const modTest = createOperationTest(
  'mod',
  'the remainder of b divided by c',
  [[1234, 100, 34]],
  [[5, 300, 5], 'It subtracts c even when b is smaller.'],
  [[300, 300, 0], 'It stops subtracting c one step early.'],
  [[30000, 7, 5], 'It treats large values as negative.'],
);

function createOverflowTest(
  baseTest: Test,
  name: OperationName,
  rule: string,
  examples: OperationExample[],
): Test {
  const diagnoseValue = (actual: number, expected: number): string | undefined => {
    if (actual > 32767 || actual < 0) return 'It does not reduce the result modulo 32768.';
    if (actual === 32767) return 'It saturates at 32767 instead of wrapping.';
    return actual === expected + 1 ? 'It reduces the result modulo 32767, and not 32768.' : undefined;
  };
  const likelyCause = 'It does not reduce the whole result modulo 32768.';
  return {
    name: `${name}-wraps`,
    instruction: name,
    family: 'arithmetic',
    dependencies: [baseTest],
    checks: [...examples, ...listBoundaryExamples(name, true)].map((example) => ({
      ...createResultCheck(name, `${rule} modulo 32768`, example, likelyCause),
      diagnoseValue,
    })),
  };
}

const createNotCheck = (value: number, code = `set r1 ${SENTINEL_VALUE}\nnot r1 ${value}`): Assertion => ({
  expectation: `\`not\` inverts 15 bits, so ${value} becomes ${32767 - value}.`,
  code,
  expectedRegister: ['r1', 32767 - value],
  diagnoseValue(actual, expected) {
    if ((actual & 32767) === expected) return 'It inverts more than 15 bits. Mask the result with 32767.';
    return actual === expected + 1 ? 'It negates, so the result is too large by 1.' : undefined;
  },
});

const notTest: Test = {
  name: 'not',
  instruction: 'not',
  family: 'arithmetic',
  dependencies: [largestLiteralTest],
  checks: [
    createInstructionLengthCheck('not', 'r1 19'),
    { ...createNotCheck(21845), likelyCause: 'It is a logical not, or masks with the wrong number.' },
    {
      ...createNotCheck(0),
      likelyCause: 'It inverts only the bits up to the highest 1, or reduces modulo 32767.',
    },
    ...[1, 32766, 32767].map((value) => ({
      ...createNotCheck(value),
      likelyCause: describeBoundaryBug(value),
    })),
    {
      ...createNotCheck(1234, 'set r2 1234\nnot r1 r2'),
      likelyCause: describeRawOperandBug('r2', 'a number'),
    },
    {
      ...createNotCheck(1234, 'set r1 1234\nnot r1 r1'),
      likelyCause: 'It writes to its target too early.',
    },
  ],
};

export const ARITHMETIC_TESTS = [
  gtTest,
  addTest,
  createOverflowTest(addTest, 'add', 'the sum', [
    [32758, 15, 5],
    [32766, 1, 32767],
  ]),
  multTest,
  createOverflowTest(multTest, 'mult', 'the product', [
    [200, 200, 7232],
    [16384, 2, 0],
    [12345, 32123, 99],
  ]),
  modTest,
  andTest,
  orTest,
  notTest,
];

// Tests output, halting and jumps with literal operands only. All other tests depend on the tests in this file.
import {
  type Assertion,
  createInstructionLengthCheck,
  createSuspect,
  LOW_BYTE_PADDING,
  type Test,
} from './test.ts';

/** Also the first program that a VM runs, to detect its delivery method and how it terminates. */
export const HALT_CHECK: Assertion = {
  expectation: '`halt` stops the program.',
  code: 'halt',
  expectedStop: 'any',
  likelyCause: '`halt` leaves only a `switch` or a function, and not the main loop.',
};

const haltTest: Test = { name: 'halt', instruction: 'halt', dependencies: [], checks: [HALT_CHECK] };

export const outTest: Test = {
  name: 'out',
  instruction: 'out',
  dependencies: [],
  checks: [
    {
      expectation: '`out` writes one character, and the next instruction is two words later.',
      code: 'out "zvw\\nzvk\\n"',
      expectedOutput: 'zvw\n',
      likelyCause: 'It omits the newline, or advances pc by the wrong number of words.',
    },
  ],
};

export const noopTest: Test = {
  name: 'noop',
  instruction: 'noop',
  dependencies: [outTest],
  checks: [
    {
      expectation: '`noop` does nothing, and is one word long.',
      code: 'noop',
      likelyCause: 'It is missing, or does not advance pc by 1 word.',
    },
  ],
};

export const jmpTest: Test = {
  name: 'jmp',
  instruction: 'jmp',
  dependencies: [outTest],
  checks: [
    {
      expectation: '`jmp` goes to exactly the address that it is given.',
      code: `jmp .there
             halt
             halt
     .there:`,
      likelyCause:
        'It is missing, or it advances pc again after the jump, or takes the address as an offset.',
    },
    {
      expectation: '`jmp` goes backwards too.',
      code: `jmp .ahead
      .back: jmp .done
     .ahead: jmp .back
      .done:`,
      likelyCause: 'It skips ahead to the address, in place of setting pc.',
    },
    {
      expectation: '`jmp` skips the instructions before its destination.',
      code: 'jmp .there\nout "{wrong}"\n.there:',
      failureMessage: 'It did not jump.',
      likelyCause: 'It is missing.',
    },
  ],
};

const formatJumpOver = (skippedCode: string): string => `jmp .far\n${skippedCode}\n.far:`;

export const loaderTest: Test = {
  name: 'loading',
  dependencies: [jmpTest],
  checks: [
    {
      expectation: 'A word is its low byte plus 256 times its high byte, even if the low byte is above 127.',
      code: formatJumpOver('.zero 120'),
      likelyCause: 'The loader treats bytes as signed. Mask each with 255 before joining them.',
    },
    {
      expectation: 'A word is its low byte plus 256 times its high byte.',
      code: formatJumpOver(LOW_BYTE_PADDING),
      suspects: [createSuspect('jmp', { code: `jt 1 .far\n${LOW_BYTE_PADDING}\n.far:` })],
      likelyCause: 'The loader drops the high byte or scales it wrongly, or pc has only 8 bits.',
    },
    {
      expectation: 'A program is binary, and may hold any bytes.',
      code: formatJumpOver('.word 0x0a0d 0x001a'),
      likelyCause: 'The file is opened as text, which changes the bytes 13 and 26.',
    },
  ],
};

/** Creates a check that `branch` is taken. `setupCode` initialises the registers that it reads. */
export function createBranchTakenCheck(
  branch: string,
  expectation: string,
  likelyCause: string,
  setupCode = '',
): Assertion {
  return {
    expectation,
    code: `${setupCode}\n${branch}\njmp wrong\n.there:`,
    failureMessage: 'It did not jump.',
    likelyCause,
  };
}

export function createBranchNotTakenCheck(
  branch: string,
  expectation: string,
  likelyCause: string,
  setupCode = '',
): Assertion {
  return { expectation, code: `${setupCode}\n${branch}`, failureMessage: 'It jumped.', likelyCause };
}

/** Uses the destination 0, which is `halt` if the VM wrongly executes it as an opcode. */
const createOperandSkipCheck = (branch: string): Assertion =>
  createBranchNotTakenCheck(
    `${branch} 0`,
    'After a jump that is not taken, the next instruction is three words later.',
    'When it does not jump, it does not step over its second operand, and runs that as an instruction.',
  );

const createFarBranchCheck = (branch: string): Assertion => ({
  expectation: 'A destination has 15 bits.',
  code: `${branch} .far\n${LOW_BYTE_PADDING}\n.far:`,
  likelyCause: 'It keeps only the low byte of the address.',
});

const INVERTED_CONDITION_CAUSE = 'Its condition is inverted, or its operands are swapped.';
const WRONG_DESTINATION_CAUSE = 'It never jumps, or it advances pc again after the jump.';

export const jtTest: Test = {
  name: 'jt',
  instruction: 'jt',
  family: 'jumps',
  dependencies: [loaderTest],
  checks: [
    createInstructionLengthCheck('jt', '0 .next'),
    createBranchNotTakenCheck(
      'jt 0 wrong',
      '`jt` does not jump when its first operand is 0.',
      INVERTED_CONDITION_CAUSE,
    ),
    createOperandSkipCheck('jt 0'),
    createBranchTakenCheck(
      'jt 1 .there',
      '`jt` jumps to exactly its second operand when the first is not 0.',
      WRONG_DESTINATION_CAUSE,
    ),
    createFarBranchCheck('jt 1'),
    ...[2, 256, 16384].map((value) =>
      createBranchTakenCheck(
        `jt ${value} .there`,
        '`jt` jumps on any value but 0.',
        'It jumps only on 1, or tests only some bits.',
      ),
    ),
  ],
};

export const jfTest: Test = {
  name: 'jf',
  instruction: 'jf',
  family: 'jumps',
  dependencies: [loaderTest],
  checks: [
    createInstructionLengthCheck('jf', '1 .next'),
    createBranchNotTakenCheck(
      'jf 1 wrong',
      '`jf` does not jump when its first operand is not 0.',
      INVERTED_CONDITION_CAUSE,
    ),
    createOperandSkipCheck('jf 1'),
    createBranchTakenCheck(
      'jf 0 .there',
      '`jf` jumps to exactly its second operand when the first is 0.',
      WRONG_DESTINATION_CAUSE,
    ),
    createFarBranchCheck('jf 0'),
    ...[2, 256, 16384].map((value) =>
      createBranchNotTakenCheck(
        `jf ${value} wrong`,
        '`jf` jumps only on 0.',
        'It jumps on all but 1, or tests only some bits.',
      ),
    ),
  ],
};

export const CONTROL_TESTS = [haltTest, outTest, noopTest, jmpTest, loaderTest, jtTest, jfTest];

// Tests `out` and `in`.
//
// All input is meaningless lower-case words, because many VMs intercept `save`, `!` or a single letter as a debugger
// command. Some read a built-in walkthrough first, so each check discards input until it has read `zv`.
import { addTest } from './arithmetic.ts';
import { outTest } from './control.ts';
import { distinctRegistersTest, setTest } from './registers.ts';
import {
  type Assertion,
  createInstructionLengthCheck,
  describeDereferencedTargetBug,
  describeRawOperandBug,
  type Test,
} from './test.ts';

const PRINTABLE_ASCII = String.fromCharCode(...Array.from({ length: 95 }, (_, offset) => 32 + offset));

const outAsciiTest: Test = {
  name: 'out-ascii',
  instruction: 'out',
  dependencies: [outTest],
  // Short lines, in case the VM wraps long ones.
  checks: [PRINTABLE_ASCII.slice(0, 48), PRINTABLE_ASCII.slice(48)].map((text) => ({
    expectation: '`out` writes any ASCII character as it is.',
    code: `out ${JSON.stringify(`zv${text}\n`)}`,
    expectedOutput: `zv${text}`,
    likelyCause: 'It changes or drops some characters, perhaps by using them as a format string.',
  })),
};

const outControlCharactersTest: Test = {
  name: 'out-control-characters',
  instruction: 'out',
  severity: 'edge',
  dependencies: [outAsciiTest],
  checks: [0, 1].map((code) => ({
    expectation: `\`out\` writes any ASCII character, including code ${code}.`,
    code: `out "zv"\nout ${code}\nout "k\\n"`,
    expectedOutput: `zv${String.fromCharCode(code)}k`,
    likelyCause: 'It filters control characters, or treats its output as a C string.',
  })),
};

const outRegisterTest: Test = {
  name: 'out-register',
  instruction: 'out',
  dependencies: [setTest],
  checks: [
    {
      expectation: '`out r2` writes the character whose code r2 holds.',
      code: `set r2 'k'\nout "zv"\nout r2\nout '\\n'`,
      expectedOutput: 'zvk',
      likelyCause: describeRawOperandBug('r2', 'the character'),
    },
  ],
};

const specificationExampleTest: Test = {
  name: 'example',
  dependencies: [outRegisterTest, addTest, distinctRegistersTest],
  checks: [
    {
      expectation: "The specification's example stores r1 plus 4 in r0, and writes that character.",
      code: `set r1 'a'\nout "zv"\n.word 9 32768 32769 4 19 32768\nout '\\n'`,
      expectedOutput: 'zve',
    },
  ],
};

/** Discards input through `zv`. Fails after 20,000 characters, so that it terminates even if `in` reads nothing. */
const SKIP_TO_MARKER_CODE = `set r4 0
             .skip: in r1
            .check: add r4 r4 1
                    eq r3 r4 20000
                    jt r3 wrong
                    eq r3 r1 'z'
                    jf r3 .skip
                    in r1
                    eq r3 r1 'v'
                    jf r3 .check`;

/** Creates a check of the last character of `text`. The input is `zv`, `text` and `remainingInput`. */
export function createInputCheck(
  text: string,
  remainingInput: string,
  expectation: string,
  likelyCause?: string,
): Assertion {
  return {
    expectation,
    setup: SKIP_TO_MARKER_CODE,
    code: `; The input goes on with ${JSON.stringify(text + remainingInput)}.\n${'in r2\n'.repeat(text.length)}`,
    input: `zv${text}${remainingInput}`,
    expectedRegister: ['r2', text.charCodeAt(text.length - 1)],
    failureMessage: 'It never gave the first two characters of the line, one after the other.',
    likelyCause,
  };
}

const inTest: Test = {
  name: 'in',
  instruction: 'in',
  dependencies: [addTest],
  checks: [
    {
      ...createInstructionLengthCheck('in', 'r2', 'Or it reads from somewhere other than standard input.'),
      input: 'ywkyw\n',
    },
    {
      expectation: '`in` reads a character from standard input, and puts its code in a register.',
      code: 'set r2 0\nin r2\njf r2 wrong',
      input: 'ywkyw\n',
      failureMessage: 'It left the register at 0.',
      likelyCause: describeDereferencedTargetBug('r2'),
    },
    createInputCheck(
      'wk',
      'y\n',
      '`in` gives the characters of a line one at a time, in order.',
      'It reads a whole line for each `in` and drops the rest, takes the wrong end of the line, or stores the character and not its code.',
    ),
  ],
};

export const inLinesTest: Test = {
  name: 'in-lines',
  instruction: 'in',
  dependencies: [inTest],
  checks: [
    {
      ...createInputCheck('wk\n', 'ywkyw\n', '`in` gives a newline, 10, at the end of each line.'),
      likelyCause: 'It reads lines with a function that strips the newline, and does not put it back.',
      diagnoseValue: (actual) => (actual === 13 ? 'It ends lines with a carriage return.' : undefined),
    },
    createInputCheck(
      'wk\ny',
      'wkyw\n',
      'After the newline, `in` continues with the next line.',
      'It adds a second newline, or loses input that it read ahead.',
    ),
    createInputCheck(
      'w ',
      'kyw\n',
      '`in` gives spaces like any other character.',
      'It reads words, and not lines.',
    ),
  ],
};

const LONG_LINE_LENGTH = 200;

const inUnusualLinesTest: Test = {
  name: 'in-unusual-lines',
  instruction: 'in',
  severity: 'edge',
  dependencies: [inLinesTest],
  checks: [
    createInputCheck(
      'wk\n\n',
      'ywkyw\n',
      'An empty line is a newline.',
      'It skips empty lines, or fails on them.',
    ),
    createInputCheck(
      'w7',
      'kyw\n',
      '`in` gives the code of a digit, like that of any other character.',
      'It converts digits to numbers, or accepts only letters.',
    ),
    {
      ...createInputCheck(
        '',
        `${'w'.repeat(LONG_LINE_LENGTH)}k\n`,
        `A line may have any length, such as ${LONG_LINE_LENGTH}.`,
      ),
      code: `set r4 0
      .next: in r2
             add r4 r4 1
             eq r3 r2 'w'
             jt r3 .next`,
      expectedRegister: ['r4', LONG_LINE_LENGTH + 1],
      likelyCause: 'Its line buffer has a fixed size.',
    },
  ],
};

export const TERMINAL_TESTS = [
  outAsciiTest,
  outControlCharactersTest,
  outRegisterTest,
  specificationExampleTest,
  inTest,
  inLinesTest,
  inUnusualLinesTest,
];

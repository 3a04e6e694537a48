// Tests unspecified behaviour. A difference from the reference VM produces a note, not a failure.
import { gtTest } from './arithmetic.ts';
import { outTest } from './control.ts';
import { fullAddressRangeTest, rmemTest } from './memory.ts';
import { eqTest } from './registers.ts';
import { createInputCheck, inLinesTest } from './terminal.ts';
import type { Assertion, Test } from './test.ts';

function createNoteTest(
  name: string,
  instruction: Test['instruction'],
  dependencies: Test[],
  check: Assertion,
): Test {
  return { name, instruction, severity: 'note', dependencies, checks: [check] };
}

const createFaultCheck = (operation: string, code: string): Assertion => ({
  expectation: `The specification does not say what ${operation} does. \`synacor run\` stops with an error.`,
  code,
  expectedStop: 'any',
});

const VERBATIM_INPUT_PREFIX =
  'The specification does not say that a line may be normalised. `synacor run` keeps';

export const builtInInputTest = createNoteTest('own-input', 'in', [inLinesTest], {
  expectation: '`synacor run` gives a program only what is on standard input.',
  code: 'in r1',
  input: 'ywkyw\n',
  expectedRegister: ['r1', 'y'.charCodeAt(0)],
  likelyCause: 'Does it play a built-in walkthrough first? The other tests skipped that input.',
});

export const NOTE_TESTS = [
  createNoteTest('mod-by-zero', 'mod', [eqTest], createFaultCheck('`mod` by zero', 'mod r1 5 0')),
  createNoteTest(
    'write-to-literal',
    undefined,
    [eqTest],
    createFaultCheck('writing to a literal', '.word 1 1000 5   ; set 1000 5'),
  ),
  createNoteTest('invalid-operand', undefined, [eqTest], {
    ...createFaultCheck('', '.word 1 32769 32776   ; set r1 32776'),
    expectation: 'The specification calls operands above 32775 invalid. `synacor run` stops with an error.',
  }),
  createNoteTest('unknown-opcode', undefined, [eqTest], createFaultCheck('an unknown opcode', '.word 22')),
  createNoteTest('rmem-whole-word', 'rmem', [rmemTest, gtTest], {
    expectation:
      'The specification does not say how `rmem` handles a word above 32767. `synacor run` copies it whole.',
    code: `jmp .start
    .data: .word 32770
   .start: rmem r1 .data
           gt r3 r1 32766
           jf r3 wrong`,
    failureMessage: 'It truncated the word to 15 bits, or read it as a register.',
  }),
  createNoteTest('unwritten-memory', undefined, [fullAddressRangeTest], {
    expectation:
      'The specification does not say what memory holds beyond the program. `synacor run` has zeros there.',
    code: 'rmem r1 25000',
    expectedRegister: ['r1', 0],
  }),
  createNoteTest('out-above-127', 'out', [outTest], {
    expectation: 'The specification has only ASCII. `synacor run` writes the low byte of any other code.',
    code: `out "zv"\nout 233\nout '\\n'`,
    expectedOutput: 'zv\xe9',
  }),
  createNoteTest('end-of-input', 'in', [inLinesTest], {
    ...createInputCheck(
      'wk\n',
      '',
      'The specification does not say what `in` does when input ends. `synacor run` stops.',
    ),
    code: 'in r1\nin r1\nin r1   ; The last newline.\nin r1',
    expectedRegister: undefined,
    expectedStop: 'any',
  }),
  createNoteTest(
    'in-trailing-space',
    'in',
    [inLinesTest],
    createInputCheck('wk ', '\n', `${VERBATIM_INPUT_PREFIX} spaces at its end.`),
  ),
  createNoteTest(
    'in-capitals',
    'in',
    [inLinesTest],
    createInputCheck('wK', 'y\n', `${VERBATIM_INPUT_PREFIX} its capitals.`),
  ),
  builtInInputTest,
];

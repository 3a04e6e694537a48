// Tests the stack, which `push`, `pop`, `call` and `ret` share.
import { formatCount } from '../../common/text.ts';
import { addTest } from './arithmetic.ts';
import { eqTest, largestLiteralTest } from './registers.ts';
import {
  type Assertion,
  BOUNDARY_VALUES,
  createInstructionLengthCheck,
  createSuspect,
  describeBoundaryBug,
  describeDereferencedTargetBug,
  describeRawOperandBug,
  formatLandingCode,
  LOW_BYTE_PADDING,
  SENTINEL_VALUE,
  type Test,
} from './test.ts';

const pushTest: Test = {
  name: 'push',
  instruction: 'push',
  dependencies: [eqTest],
  checks: [
    {
      ...createInstructionLengthCheck('push', '19'),
      suspects: [
        {
          ...createSuspect('push', { code: 'set r2 1111\npush r2\npop r1', expectedRegister: ['r1', 1111] }),
          likelyCause: 'It takes only registers, and rejects a literal.',
          // The game pushes only registers.
          severity: 'edge',
        },
      ],
    },
    {
      expectation: '`push` puts a literal on top of the stack.',
      code: 'push 1111\npush 2222\npop r1',
      expectedRegister: ['r1', 2222],
      likelyCause: 'It takes only registers, or pushes nothing. Neither `pop` nor `ret` finds the value.',
      diagnoseValue: (actual) =>
        actual === 1111
          ? 'Values go in at one end and come out at the other, as in a queue, or the stack pointer is off by one.'
          : undefined,
      alternative: {
        expectation: '`ret` finds the address that was pushed last.',
        code: `push wrong
           push .there
           ret
           jmp wrong
           ${LOW_BYTE_PADDING}
   .there:`,
      },
    },
  ],
};

const popTest: Test = {
  name: 'pop',
  instruction: 'pop',
  dependencies: [pushTest],
  checks: [
    { ...createInstructionLengthCheck('pop', 'r2'), setup: 'push 1111' },
    {
      expectation: '`pop` takes the top of the stack into a register.',
      code: 'push 1111\npush 2222\npop r2',
      expectedRegister: ['r2', 2222],
      likelyCause: `${describeDereferencedTargetBug('r2')} Or the stack pointer is off by one.`,
      diagnoseValue: (actual) =>
        actual === 1111 ? 'It takes from the bottom of the stack, and not the top.' : undefined,
    },
    {
      expectation: '`pop` removes what it takes.',
      code: 'push 1111\npush 2222\npop r1\npop r1',
      expectedRegister: ['r1', 1111],
      likelyCause: 'It only peeks at the top of the stack.',
    },
  ],
};

const pushRegisterTest: Test = {
  name: 'push-register',
  instruction: 'push',
  dependencies: [popTest],
  checks: [
    {
      expectation: '`push r2` pushes the value that r2 holds at that moment.',
      code: 'set r2 1234\npush r2\nset r2 0\npop r1',
      expectedRegister: ['r1', 1234],
      likelyCause: describeRawOperandBug('r2', 'the value'),
    },
  ],
};

/** Creates a check that `ret` jumps to `value`, which shows that `push` stored `value`. */
function createReturnControl(value: number): Omit<Assertion, 'expectation'> {
  const transfer = `push wrong\npush ${value}\nret`;
  // The last address has no space for a jump, and holds `halt`.
  return value === 32767
    ? { code: transfer, expectedStop: 'any' }
    : { code: formatLandingCode(value, transfer) };
}

export const stackValuesTest: Test = {
  name: 'stack-values',
  instruction: 'push',
  dependencies: [pushRegisterTest, largestLiteralTest],
  checks: [20000, ...BOUNDARY_VALUES].map((value) => ({
    expectation: `The stack holds ${value} like any other value.`,
    code: `set r1 ${SENTINEL_VALUE}\npush 1111\npush ${value}\npop r1`,
    expectedRegister: ['r1', value],
    likelyCause: `${describeBoundaryBug(value)} The fault may also be in \`pop\`, or in the stack itself.`,
    suspects: [createSuspect('pop', createReturnControl(value))],
  })),
};

const callTest: Test = {
  name: 'call',
  instruction: 'call',
  dependencies: [popTest],
  checks: [
    {
      expectation: '`call` pushes the address of the next instruction, and jumps.',
      code: `push 1111
             call .there
      .next: jmp wrong
     .there: pop r1`,
      expectedRegister: ['r1', '.next'],
      failureMessage: 'It did not jump.',
      likelyCause: 'It is missing, or it advances pc again after the jump.',
      diagnoseValue: (actual) =>
        actual === 1111
          ? 'It pushes nothing, or has a stack of its own. There is only one, which `push` and `pop` use too.'
          : 'The address to push is that of the `call` plus 2.',
    },
    {
      expectation: '`call r2` jumps to the address that r2 holds.',
      code: `set r2 .there
             call r2
             jmp wrong
     .there:`,
      failureMessage: 'It did not jump.',
      likelyCause: describeRawOperandBug('r2', 'an address'),
    },
    {
      expectation: 'A destination and a return address have 15 bits.',
      code: `call .far\n${LOW_BYTE_PADDING}\n.far: call .next\n.next: pop r1`,
      expectedRegister: ['r1', '.next'],
      likelyCause: 'It keeps only the low byte of the address.',
    },
  ],
};

export const retTest: Test = {
  name: 'ret',
  instruction: 'ret',
  dependencies: [callTest],
  checks: [
    {
      expectation: '`ret` jumps to exactly the address on top of the stack.',
      code: `push wrong
             push .there
             ret
             jmp wrong
     .there:`,
      failureMessage: 'It did not jump there.',
      likelyCause:
        'It is missing, or it advances pc again after the jump, or takes from the bottom of the stack.',
    },
    {
      expectation: '`ret` removes the address that it returns to.',
      code: `push 1111
             call .there
             jmp .done
     .there: ret
      .done: pop r1`,
      expectedRegister: ['r1', 1111],
      likelyCause: 'It only peeks at the top of the stack.',
    },
    {
      expectation: 'A return address has 15 bits.',
      code: `push .far\nret\n${LOW_BYTE_PADDING}\n.far:`,
      likelyCause: 'It keeps only the low byte of the address.',
    },
  ],
};

const retEmptyStackTest: Test = {
  name: 'ret-empty-stack',
  instruction: 'ret',
  severity: 'edge',
  dependencies: [retTest],
  checks: [
    {
      expectation: '`ret` on an empty stack halts, just as `halt` does.',
      code: 'ret',
      expectedStop: 'as halt',
      likelyCause: 'It pops without first checking whether the stack is empty.',
    },
  ],
};

const popEmptyStackTest: Test = {
  name: 'pop-empty-stack',
  instruction: 'pop',
  severity: 'edge',
  dependencies: [popTest],
  checks: [
    {
      expectation: '`pop` on an empty stack is an error, which stops the program.',
      code: 'pop r1',
      expectedStop: 'any',
      likelyCause: 'It does not check whether the stack is empty, or only warns.',
    },
  ],
};

/** The loops are unrolled so that stack operations, not loop counting, dominate the run time on a slow VM. */
const UNROLL_FACTOR = 10;
const unrollLine = (line: string): string => `${line}\n`.repeat(UNROLL_FACTOR);

const createStackDepthCheck = (depth: number): Assertion => ({
  expectation: `The stack is unbounded, so it can hold ${formatCount(depth, 'word')}.`,
  code: `set r1 0
    .fill: add r1 r1 1
           ${unrollLine('push r1')}
           eq r3 r1 ${depth / UNROLL_FACTOR}
           jf r3 .fill
           set r1 0
   .drain: add r1 r1 1
           ${unrollLine('pop r2')}
           add r2 r2 r1
           eq r3 r2 ${depth / UNROLL_FACTOR + 1}
           jf r3 wrong
           eq r3 r1 ${depth / UNROLL_FACTOR}
           jf r3 .drain`,
  failureMessage: 'It popped something other than what was pushed.',
  likelyCause: 'The stack has a fixed size, or its pointer has 16 bits. Let it grow.',
});

const stackDepthTest: Test = {
  name: 'stack-depth',
  instruction: 'push',
  dependencies: [stackValuesTest, addTest],
  checks: [createStackDepthCheck(100)],
};

const deepStackTest: Test = {
  name: 'deep-stack',
  instruction: 'push',
  severity: 'edge',
  isLongRunning: true,
  dependencies: [stackDepthTest],
  checks: [createStackDepthCheck(2000), createStackDepthCheck(100_000)],
};

export const STACK_TESTS = [
  pushTest,
  popTest,
  pushRegisterTest,
  stackValuesTest,
  callTest,
  retTest,
  retEmptyStackTest,
  popEmptyStackTest,
  stackDepthTest,
  deepStackTest,
];

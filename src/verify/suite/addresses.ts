// Tests the boundary destinations of every instruction that transfers control. The game's code uses none of them.
import type { Mnemonic } from '../../vm/opcodes.ts';
import {
  FULL_SIZE_PADDING,
  fullAddressRangeTest,
  highAddressWriteTest,
  lastWordTest,
  lowAddressTest,
  selfModifyingCodeTest,
} from './memory.ts';
import { retTest, stackValuesTest } from './stack.ts';
import { type Assertion, formatLandingCode, type Test } from './test.ts';

/** Pairs each instruction with a function that returns assembly for a jump to `address`. */
const CONTROL_TRANSFERS: readonly (readonly [Mnemonic, (address: number) => string])[] = [
  ['jmp', (address) => `jmp ${address}`],
  ['jt', (address) => `jt 1 ${address}`],
  ['jf', (address) => `jf 0 ${address}`],
  ['call', (address) => `call ${address}`],
  ['ret', (address) => `push ${address}\nret`],
];

const HIGH_ADDRESS = 20000;
const LARGE_PADDING = '.zero 29000';
const MASKED_ADDRESS_CAUSE = 'It masks the address with too few bits.';

function createDestinationChecks(address: number, likelyCause: string, data?: string): Assertion[] {
  return CONTROL_TRANSFERS.map(([instruction, formatTransfer]) => ({
    instruction,
    expectation: `${address} is a destination like any other for \`${instruction}\`.`,
    code: formatLandingCode(address, formatTransfer(address)),
    data,
    failureMessage: 'It did not jump.',
    likelyCause,
  }));
}

const jumpToZeroTest: Test = {
  name: 'jump-to-zero',
  severity: 'edge',
  dependencies: [selfModifyingCodeTest, lowAddressTest, retTest, stackValuesTest],
  checks: createDestinationChecks(
    0,
    'It takes a destination of 0 to mean that there is no jump, or an empty stack.',
  ),
};

const jumpToOneTest: Test = {
  name: 'jump-to-one',
  severity: 'edge',
  dependencies: [jumpToZeroTest],
  checks: createDestinationChecks(
    1,
    'It subtracts 1 from the destination, and takes 0 to mean that there is no jump.',
  ),
};

const jumpToHighAddressTest: Test = {
  name: 'jump-to-high-address',
  severity: 'edge',
  dependencies: [selfModifyingCodeTest, highAddressWriteTest, retTest, stackValuesTest],
  checks: [
    ...createDestinationChecks(HIGH_ADDRESS, MASKED_ADDRESS_CAUSE, LARGE_PADDING),
    {
      instruction: 'call',
      expectation: '`call` pushes all 15 bits of its return address.',
      code: `wmem ${HIGH_ADDRESS} 17   ; The opcode of call.
             wmem ${HIGH_ADDRESS + 1} .there
             jmp ${HIGH_ADDRESS}
     .there: pop r1`,
      data: LARGE_PADDING,
      expectedRegister: ['r1', HIGH_ADDRESS + 2],
      likelyCause: MASKED_ADDRESS_CAUSE,
    },
  ],
};

const codePastFileTest: Test = {
  name: 'code-past-file',
  severity: 'edge',
  dependencies: [jumpToHighAddressTest, fullAddressRangeTest],
  checks: [
    {
      expectation: 'Code runs at any address, including past the end of the file.',
      code: formatLandingCode(HIGH_ADDRESS, `jmp ${HIGH_ADDRESS}`),
      likelyCause: 'The main loop compares pc with the length of the file, and not with the size of memory.',
    },
  ],
};

const fullSizeFileTest: Test = {
  name: 'full-size-file',
  severity: 'edge',
  dependencies: [lastWordTest, fullAddressRangeTest, jumpToHighAddressTest],
  checks: [
    {
      expectation:
        'A program may fill all of memory, which is a file of 65,536 bytes, and run at the highest addresses.',
      code: 'jmp far\nback: rmem r1 last',
      data: '.zero 32760 - end\nfar: jmp back\n.zero 5\nlast: .word 1234',
      expectedRegister: ['r1', 1234],
      likelyCause:
        'The loader has too small a buffer, counts bytes in 16 bits, or rejects a file of exactly that size.',
    },
  ],
};

/** Any termination passes, because many VMs fetch operands before they decode, which fails in the last word. */
const lastAddressTests = CONTROL_TRANSFERS.map(
  ([instruction, formatTransfer]): Test => ({
    name: `${instruction}-last-address`,
    instruction,
    severity: 'edge',
    family: 'jumps',
    dependencies: [fullSizeFileTest],
    checks: [
      {
        expectation: `\`${instruction}\` can jump to 32767, which holds \`halt\` here.`,
        code: formatTransfer(32767),
        data: FULL_SIZE_PADDING,
        expectedStop: 'any',
        likelyCause: 'It reduces the address modulo 32767, or its range check is off by one.',
      },
    ],
  }),
);

export const ADDRESS_TESTS = [
  jumpToZeroTest,
  jumpToOneTest,
  jumpToHighAddressTest,
  codePastFileTest,
  fullSizeFileTest,
  ...lastAddressTests,
];

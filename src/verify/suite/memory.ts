// Tests reads and writes across the whole address range, including the program's own code.
import { largestLiteralTest } from './registers.ts';
import {
  type Assertion,
  BOUNDARY_VALUES,
  createInstructionLengthCheck,
  createSuspect,
  describeBoundaryBug,
  describeRawOperandBug,
  SENTINEL_VALUE,
  type Test,
} from './test.ts';

/** Prepends a data word at `.data` to `code`, followed by a second word that reveals an off-by-one address. */
const prependDataWords = (code: string): string => `jmp .start\n.data: .word 1111 2222\n.start: ${code}`;

export const FULL_SIZE_PADDING = '.zero 32768 - end';

const createWriteCheck = (address: number, likelyCause?: string): Assertion => ({
  expectation: `Memory has 32,768 words, however short the program is, so ${address} is an address.`,
  setup: `set r2 ${SENTINEL_VALUE}`,
  code: `wmem ${address} 1234\nrmem r2 ${address}`,
  expectedRegister: ['r2', 1234],
  likelyCause,
});

export const rmemTest: Test = {
  name: 'rmem',
  instruction: 'rmem',
  dependencies: [largestLiteralTest],
  checks: [
    createInstructionLengthCheck('rmem', 'r1 19'),
    {
      expectation: '`rmem r1 b` copies the word at address b into r1.',
      code: prependDataWords('rmem r1 .data'),
      expectedRegister: ['r1', 1111],
      likelyCause:
        'It copies the address itself, counts addresses in bytes, or writes to the wrong location.',
      diagnoseValue: (actual) => (actual === 2222 ? 'Its address is off by one.' : undefined),
    },
    {
      expectation: '`rmem r1 r2` reads the word at the address that r2 holds.',
      code: prependDataWords('set r2 .data\nrmem r1 r2'),
      expectedRegister: ['r1', 1111],
      likelyCause: describeRawOperandBug('r2', 'an address'),
    },
    {
      expectation: '`rmem` reads its address before it writes its target.',
      code: prependDataWords('set r1 .data\nrmem r1 r1'),
      expectedRegister: ['r1', 1111],
      likelyCause: 'It writes to its target too early.',
    },
    ...BOUNDARY_VALUES.map(
      (value): Assertion => ({
        expectation: `\`rmem\` reads ${value} like any other value.`,
        code: `jmp .start\n.data: .word ${value}\n.start: set r1 ${SENTINEL_VALUE}\nrmem r1 .data`,
        expectedRegister: ['r1', value],
        likelyCause: describeBoundaryBug(value),
      }),
    ),
    {
      expectation: 'An address has more than 8 bits.',
      code: 'rmem r1 far',
      data: '.zero 1000 - end\nfar: .word 1234\n.zero 8192 - far',
      expectedRegister: ['r1', 1234],
      likelyCause: 'It keeps only the low byte of the address.',
    },
  ],
};

const wmemTest: Test = {
  name: 'wmem',
  instruction: 'wmem',
  dependencies: [rmemTest],
  checks: [
    createInstructionLengthCheck('wmem', '500 500', 'Or it expects a register as its address.'),
    {
      expectation: '`wmem a b` writes b to the word at address a.',
      code: prependDataWords('wmem .data 1234\nrmem r1 .data'),
      expectedRegister: ['r1', 1234],
      likelyCause:
        'It writes nothing, or writes the word at address b, or has its operands swapped, or counts addresses in bytes.',
    },
    ...BOUNDARY_VALUES.map(
      (value): Assertion => ({
        expectation: `\`wmem\` writes ${value} like any other value.`,
        code: prependDataWords(`wmem .data ${value}\nrmem r1 .data`),
        expectedRegister: ['r1', value],
        likelyCause: describeBoundaryBug(value),
      }),
    ),
    {
      expectation: 'An address has more than 8 bits.',
      code: 'wmem 1000 1234\nrmem r1 1000',
      expectedRegister: ['r1', 1234],
      likelyCause: 'It keeps only the low byte of the address.',
    },
    {
      expectation: '`wmem r2 b` writes to the address that r2 holds.',
      code: prependDataWords('set r2 .data\nwmem r2 1234\nrmem r1 .data'),
      expectedRegister: ['r1', 1234],
      likelyCause: describeRawOperandBug('r2', 'an address'),
    },
    {
      expectation: '`wmem a r2` writes the value that r2 holds at that moment.',
      code: prependDataWords('set r2 1234\nwmem .data r2\nset r2 0\nrmem r1 .data'),
      expectedRegister: ['r1', 1234],
      likelyCause: describeRawOperandBug('r2', 'the value'),
    },
  ],
};

export const selfModifyingCodeTest: Test = {
  name: 'self-modifying-code',
  instruction: 'wmem',
  dependencies: [wmemTest],
  checks: [
    {
      expectation: 'Code is memory, so `wmem` can change an instruction before it runs.',
      code: `wmem .later+2 2222
     .later: set r1 1111`,
      expectedRegister: ['r1', 2222],
      likelyCause: 'Instructions are decoded in advance, or fetched from a copy of the program.',
    },
    {
      expectation: '`wmem` can change an operand of an instruction that has already run.',
      code: `set r2 0
     .again: set r1 1111
             jt r2 .done
             wmem .again+2 2222
             set r2 1
             jmp .again
      .done:`,
      expectedRegister: ['r1', 2222],
      likelyCause: 'Decoded instructions are cached, and not invalidated when any of their words is written.',
    },
    {
      expectation: '`wmem` can change the opcode of an instruction that has already run.',
      code: `set r2 0
     .again: jt 0 .done
             jt r2 wrong
             wmem .again 8   ; The opcode of jf.
             set r2 1
             jmp .again
      .done:`,
      failureMessage: 'It ran the old instruction.',
      likelyCause: 'Decoded instructions are cached, and not invalidated when any of their words is written.',
    },
  ],
};

export const lowAddressTest: Test = {
  name: 'memory-and-registers',
  dependencies: [wmemTest],
  checks: [
    // Every program starts with `out '{'`.
    ...[19, '{'.charCodeAt(0)].map(
      (word, address): Assertion => ({
        instruction: 'rmem',
        expectation: `\`rmem\` reads address ${address} like any other.`,
        code: `rmem r2 ${address}`,
        expectedRegister: ['r2', word],
        likelyCause: describeBoundaryBug(address),
      }),
    ),
    ...[0, 1].map(
      (address): Assertion => ({
        ...createWriteCheck(address, describeBoundaryBug(address)),
        instruction: 'wmem',
      }),
    ),
    {
      expectation: 'Address 1 is a word of memory, which is independent of r1.',
      code: 'wmem 1 1111\nset r1 2222\nrmem r2 1',
      expectedRegister: ['r2', 1111],
      likelyCause:
        'The registers are kept in the first words of memory, or a low address is mistaken for a register.',
    },
  ],
};

const largeFileTest: Test = {
  name: 'large-file',
  dependencies: [rmemTest],
  checks: [
    {
      expectation: 'A program may be as large as the game, which is about 30,000 words.',
      code: 'rmem r1 far',
      data: '.zero 29000\nfar: .word 1234 0',
      expectedRegister: ['r1', 1234],
      likelyCause: 'Memory is too small, or the loader stops after a single read, or counts bytes as words.',
      suspects: [
        createSuspect('rmem', { code: 'jmp far\nback:', data: '.zero 29000\nfar: jmp back\n.zero 4' }),
      ],
    },
  ],
};

export const highAddressWriteTest: Test = {
  name: 'wmem-high-address',
  instruction: 'wmem',
  dependencies: [wmemTest, largeFileTest],
  checks: [
    {
      expectation: '`wmem` reaches every word of a program as large as the game.',
      code: 'wmem far 1234\nrmem r1 far',
      data: '.zero 29000\nfar: .word 1111 0',
      expectedRegister: ['r1', 1234],
      likelyCause: 'It masks the address with too few bits.',
    },
  ],
};

export const lastWordTest: Test = {
  name: 'last-word',
  severity: 'edge',
  dependencies: [largeFileTest],
  checks: [
    {
      expectation: 'The whole file is loaded, up to its last word.',
      code: 'rmem r1 last',
      data: '.zero 8000\nlast: .word 1234',
      expectedRegister: ['r1', 1234],
      likelyCause: 'The loader stops one word short.',
    },
  ],
};

export const fullAddressRangeTest: Test = {
  name: 'all-of-memory',
  severity: 'edge',
  dependencies: [highAddressWriteTest],
  checks: [
    ...[20000, 32000].map((address) =>
      createWriteCheck(address, 'Memory is only as large as the file, or has too small a fixed size.'),
    ),
    {
      ...createWriteCheck(32767, 'Memory is one word too small.'),
      suspects: [
        createSuspect('rmem', { code: 'wmem 32767 18\npush .there\njmp 32767\njmp wrong\n.there:' }),
        {
          ...createSuspect('wmem', {
            code: 'rmem r1 32767',
            data: '.zero 32767 - end\n.word 1234',
            expectedRegister: ['r1', 1234],
          }),
          reproduction: { ...createWriteCheck(32767), data: FULL_SIZE_PADDING },
        },
      ],
    },
    {
      expectation: 'Every address refers to a distinct word.',
      code: 'wmem 30000 1234\nwmem 30000-16384 2222\nrmem r1 30000',
      expectedRegister: ['r1', 1234],
      likelyCause: 'Addresses are masked with too few bits.',
    },
  ],
};

export const MEMORY_TESTS = [
  rmemTest,
  wmemTest,
  selfModifyingCodeTest,
  lowAddressTest,
  largeFileTest,
  highAddressWriteTest,
  lastWordTest,
  fullAddressRangeTest,
];

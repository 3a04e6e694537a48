import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Analysis } from '../../src/debugger/analysis/analysis.ts';
import { findStrings, readString } from '../../src/debugger/analysis/strings.ts';
import { DebugMetadata } from '../../src/debugger/debug-metadata.ts';
import { LabelResolver } from '../../src/debugger/labels.ts';
import { disassembleImage } from '../../src/debugger/listing/disassemble.ts';
import { Machine } from '../../src/vm/machine.ts';
import { assembleImage } from '../support/assembly.ts';
import { adventure } from '../support/bundled.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { describeShared, listOfficialGames, readSharedImage } from '../support/shared.ts';
import { ENCRYPTED_TEXT_PROGRAM } from './programs.ts';

/** Assembles and disassembles `source`. Returns the lines without address comments or indentation. */
const listDisassemblyLines = (source: string) =>
  disassembleImage(assembleImage(source))
    .replace(/ +; \d+$/gm, '')
    .trim()
    .split(/\s*\n\s*/);

function expectRoundTrip(words: Uint16Array, annotations = {}) {
  const source = disassembleImage(words, annotations);
  expect(source).not.toMatch(/[^\n -~]/);
  expect(assembleImage(source).join()).toBe(words.join());
}

function getMemoryAfterBoot(words: Uint16Array) {
  const machine = new Machine(words);
  machine.run(1e7);
  return machine.memory.slice(0, 32768);
}

describe('disassembleImage', () => {
  it('labels call, jump, read and write targets, and prints addresses', () => {
    expect(disassembleImage(assembleImage('a: call f\njmp a\nf: rmem r0 v\nret\nv: .word 9 32768'))).toBe(
      `at_0:
        call fn_4                                       ; 0
        jmp at_0                                        ; 2

fn_4:
        rmem r0 var_8                                   ; 4
        ret                                             ; 7

var_8:
        .word 9 32768                                   ; 8
`,
    );
  });

  it('merges out instructions per line of output, but not across a label', () => {
    expect(listDisassemblyLines('out "Hi\\nyo"\na: out "u\\""\nout 7\nout \'!\'\njmp a')).toEqual([
      'out "Hi\\n"',
      'out "yo"',
      'at_10:',
      'out "u\\""',
      'out 7',
      "out '!'",
      'jmp at_10',
    ]);
  });

  it('treats words skipped by a jump as data', () => {
    expect(
      listDisassemblyLines('jmp a\n.word 19 65\n.string "noop"\n.zero 9\n.word "plain words"\na: halt').slice(
        1,
        -2,
      ),
    ).toEqual(['.word 19 65', '.string "noop"', '.zero 9', '.word "plain words"']);
  });

  it('finds a routine that is called only through a register', () => {
    expect(listDisassemblyLines('set r0 f\ncall r0\nhalt\nf: add r0 r0 1\nret').slice(3)).toEqual([
      'fn_6:',
      'add r0 r0 1',
      'ret',
    ]);
  });

  it('keeps a numeric operand for an address that cannot have a label', () => {
    expect(listDisassemblyLines('wmem 1 5\njmp 900')).toEqual(['wmem 1 5', 'jmp 900']);
  });

  it("finds the bundled game's routines that are referenced only by records", () => {
    const source = disassembleImage(adventure.image);
    for (const routine of ['teleport', 'check', 'place_coin', 'enter_sign', 'take', 'help']) {
      expect(source).toContain(`\nfn_${adventure.getAddress(routine)}:\n`);
    }
  });
});

describe('pointer descriptions', () => {
  const source = disassembleImage(getMemoryAfterBoot(adventure.image)).replace(/ +/g, ' ');
  const getAddress = adventure.getAddress;

  it('describe a string operand, and a variable that points to a room', () => {
    expect(source).toMatch(
      new RegExp(`set r0 str_${getAddress('line.check_failed')} ; \\d+ "The window says`),
    );
    expect(source).toContain(
      `var_${getAddress('here')}:\n .word room_${getAddress('room.quay')} ; ${getAddress('here')} room "The Quay"`,
    );
  });

  it('name each field of room and item records', () => {
    const [room, item] = [getAddress('room.quay'), getAddress('item.teleporter')];
    expect(source).toMatch(
      new RegExp(`room_${room}:\\n .word str_\\d+ ; ${room} title: "The Quay"\\n.* description: "`),
    );
    expect(source).toContain(`.word fn_${getAddress('teleport')} ; ${item + 3} callback`);
    expect(source).toContain(`wmem var_${item + 2} 32767 ; `);
    expect(source).toContain('location of item "teleporter"');
  });

  it('are omitted for an add that only obfuscates a constant', () => {
    expect(
      listDisassemblyLines('add r0 s 300\nadd r0 s 1\nhalt\n.zero 200\ns: .string "text"').slice(0, 2),
    ).toEqual(['add r0 209 300', expect.stringMatching(/^add r0 str_209 1 +; 4 "text"$/)]);
  });
});

describe('hidden text', () => {
  it('is recovered independently of the cipher and calling convention', () => {
    expect(new Analysis(ENCRYPTED_TEXT_PROGRAM).hiddenTexts.map(({ text }) => text)).toEqual([
      'Open  sesame\n',
    ]);
    expect(disassembleImage(ENCRYPTED_TEXT_PROGRAM)).toMatch(/call fn_\d+ +; \d+ prints "Open {2}sesame\\n"/);
  });

  it.each([
    ['never returns', 'f: jmp f'],
    ['prints for ever', "f: out 'a'\njmp f"],
    ['prints what it does not read', 'f: out "hello"\nret'],
  ])('is not detected in a call that %s', (_, routine) => {
    const program = assembleImage(
      `set r0 data\ncall f\nhalt\n${routine}\ndata: .word 900 901 902 903 904 905`,
    );
    expect(new Analysis(program).hiddenTexts).toEqual([]);
  });
});

describe('stored strings', () => {
  const extractStrings = (source: string) =>
    findStrings(assembleImage(source)).map((address) => readString(assembleImage(source), address));
  const longText = 'a line whose length is a printable character';

  it('are found with their addresses', () => {
    expect(findStrings(assembleImage('.word 500\n.string "up"\n.string "down"'))).toEqual([1, 4]);
  });

  it('are delimited correctly when a length word is a printable character', () => {
    expect(extractStrings(`.word ' '\n.string "${longText}"\n.string "${longText}!"`)).toEqual([
      longText,
      `${longText}!`,
    ]);
    expect(extractStrings(`.string "up"\n.string "${longText}"\n.word 'x'`)).toEqual(['up', longText]);
  });

  it('are not detected in code, or when the length exceeds the remaining memory', () => {
    expect(extractStrings('push \'a\'\nmult r0 r0 2\nout "hello"\n.word 9 "short"')).toEqual([]);
  });
});

describe('disassembly round trip', () => {
  it('preserves any image, with any labels and comments', () => {
    const chunkArbitrary = fc.oneof(
      { weight: 8, arbitrary: fc.nat(21).map((word) => [word]) },
      { weight: 4, arbitrary: fc.integer({ min: 32766, max: 32777 }).map((word) => [word]) },
      fc.nat(130).map((word) => [word]),
      fc.nat(65535).map((word) => [word]),
      fc.nat(20).map((length) => Array(length).fill(0)),
      fc.string().map((text) => [text.length, ...Buffer.from(text)]),
      fc.string().map((text) => [...Buffer.from(text)].flatMap((byte) => [19, byte])),
    );
    // Some labels collide with the generated names of other addresses.
    const nameArbitrary = fc.oneof(
      fc.constantFrom('a', 'A', 'b.c', 'add'),
      fc.nat(20).map((address) => `at_${address}`),
    );
    const annotationsArbitrary = fc.array(fc.tuple(fc.nat(150), nameArbitrary, fc.string()), {
      maxLength: 12,
    });
    fc.assert(
      fc.property(
        fc.array(chunkArbitrary, { maxLength: 80, size: 'max' }),
        annotationsArbitrary,
        (chunks, annotations) => {
          const debugMetadata = new DebugMetadata();
          for (const [address, label, comment] of annotations) {
            debugMetadata.setLabel(address, label);
            debugMetadata.comments.set(address + 1, comment);
          }
          expectRoundTrip(Uint16Array.from(chunks.flat()), {
            labels: new LabelResolver(debugMetadata),
            comments: debugMetadata.comments,
          });
        },
      ),
      { numRuns: getIterationCount(200, 20_000), seed: 1 },
    );
  });

  it.each([0, 6, 17, 19, 21, 92, 65535])('preserves a memory filled with %i', (word) => {
    expectRoundTrip(new Uint16Array(getIterationCount(4096, 32768)).fill(word));
  });

  it('preserves the bundled game, before and after boot', () => {
    expectRoundTrip(adventure.image);
    expectRoundTrip(getMemoryAfterBoot(adventure.image));
  });
});

describeShared('real games', () => {
  // The first two binaries cover both memory layouts.
  const paths = listOfficialGames()
    .map(([path]) => path)
    .sort()
    .slice(0, getIterationCount(2, Infinity));

  it.each(paths)('%s round-trips through disassembly, before and after boot', (path) => {
    expectRoundTrip(readSharedImage(path));
    expectRoundTrip(getMemoryAfterBoot(readSharedImage(path)));
  });

  it.each(paths)('the disassembly of %s contains all rooms, items and hidden texts', (path) => {
    const source = disassembleImage(getMemoryAfterBoot(readSharedImage(path)));
    const counts = [/^room_\d+:/gm, /^item_\d+:/gm, /call fn_\d+ +; \d+ prints "/g].map(
      (pattern) => source.match(pattern).length,
    );
    expect(counts).toEqual([70, 16, 36]);
  });
});

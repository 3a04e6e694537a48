import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, vi } from 'vitest';
import { Screen } from '../../../src/app/screen.tsx';
import { AnalysisCache } from '../../../src/debugger/analysis/analysis-cache.ts';
import { foldStack } from '../../../src/debugger/stack.ts';
import { ENCRYPTED_TEXT_PROGRAM, RECURSIVE_PROGRAM, UPPERCASE_PROGRAM } from '../../debugger/programs.ts';
import { assembleImage } from '../../support/assembly.ts';
import { adventure } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { getIterationCount } from '../../support/iteration-count.ts';

const getAddress = adventure.getAddress;

describe('/disasm', () => {
  it('separates and names routines, and marks pc, breakpoints and jump targets', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/label fn_6 shout', '/break 2', '/comment 4 for ever; really');
    expect((await driver.type('/disasm 0 4')).split('\n').map((line) => line.trimEnd())).toEqual([
      '> /disasm 0 4',
      '|  ▶    0: in r0',
      '| ●     2  call shout',
      '|          ; for ever; really',
      '|       4  jmp at_0',
      '|',
      '| shout:',
      '|       6  call fn_22',
      '',
    ]);
  });

  it('lists all of a routine, and nothing after it', async () => {
    const driver = await createClientDriver(
      assembleImage(`in r0\ncall 5\nhalt\n${'push r0\n'.repeat(40)}ret\n.word 99`),
    );
    const output = await driver.type('/disasm fn_5');
    expect(output.match(/push r0/g)).toHaveLength(40);
    expect(output).toMatch(/85 {2}ret\n$/);
  });

  it('merges out instructions, but not across pc or a breakpoint', async () => {
    const driver = await createClientDriver(ENCRYPTED_TEXT_PROGRAM);
    expect(await driver.type('/disasm 10 1')).toContain('10  out "Bye now\\n"');
    expect(await driver.type('/break 18', '/disasm 10 2')).toMatch(
      /10 {2}out "Bye "\n.*● +18 {2}out "now\\n"/,
    );
  });

  it('reflects changes to memory and pc', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type('/patch 200 .string "new text"', '/disasm 200 1')).toContain(
      '.string "new text"',
    );
    expect(await driver.type('/patch 2 call 22', '/xref 22')).toContain('2 references');
    expect(await driver.type('/poke 300 19 65', '/set pc 300', '/disasm')).toContain("▶  300  out 'A'");
  });

  it('substitutes a label for a literal operand that equals its address', async () => {
    const driver = await createClientDriver();
    await driver.type(`/label room_${getAddress('room.beach')} moon`);
    expect(await driver.type(`/disasm ${getAddress('teleport')} 30`)).toMatch(/set r1 moon +; room "/);
  });
});

it('shows addresses and words in hex after /settings hex, and accepts them as input', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  await driver.type('/settings hex on');
  for (const [line, expected] of [
    ['/break 0x13 if r0 > 64', 'Breakpoint at 0x13 if r0 > 0x40.'],
    ['a', 'breakpoint at 0x13'],
    ['/disasm 8 1', '0x0008  gt r1 r0 0x60'],
    ['/regs', 'r0 0x0041'],
    ['/peek 0x64', '0x0064: 0x0001'],
    ['/stack', '0x0004  call fn_6 at 0x2'],
    ['/xref 100', '0x0016'],
    ['/print r0', "r0 = 0x41 (65, 'A')"],
    ['/set r0 255', 'r0: 0x41 → 0xff'],
  ])
    expect(await driver.type(line)).toContain(expected);
});

describe('pointer descriptions', () => {
  it('are shown by /peek, /regs and /stack', async () => {
    const driver = await createClientDriver();
    expect(await driver.type(`/peek ${getAddress('here')}`)).toContain('room "The Quay"');
    expect(await driver.type(`/set r4 ${getAddress('item.teleporter')}`, '/regs')).toContain(
      'r4 → item "teleporter"',
    );
    expect(await driver.type('/patch pc push r4', '/step', '/stack')).toMatch(
      /stack\n\| +\d+ {2}item "teleporter"/,
    );
  });
});

describe('searching', () => {
  it('finds hidden text and out sequences, with the instruction that prints them', async () => {
    const driver = await createClientDriver(ENCRYPTED_TEXT_PROGRAM);
    expect(await driver.type('/strings OPEN sesame')).toContain(
      '51  hidden, printed at 8 in fn_0  "Open  sesame\\n"',
    );
    expect(await driver.type('/find sesame')).toContain('51  sesame  hidden, printed at 8 in fn_0');
    expect(await driver.type('/find now')).toContain('18  now  printed at 18 in fn_0');
    expect(await driver.type('/disasm 8 1')).toContain('; prints "Open  sesame\\n"');
  });

  it('finds values, word sequences, instructions and stored text, and describes each match', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    await driver.type('/poke 0x200 5 "Hello"');
    expect(await driver.type('/find hello')).toMatch(
      /1 occurrence found\n\| +513 +Hello +in the string at 512/,
    );
    expect(await driver.type('/find 108')).toContain('2 occurrences');
    expect(await driver.type('/find r2 100')).toMatch(
      /1 occurrence found\n\| +23 +rmem r2 var_100 +in fn_22/,
    );
    expect(await driver.type('/find add r0 r0 -32')).toMatch(/1 occurrence found\n\| +15 /);
    expect(await driver.type('/strings')).toMatch(/512 +"Hello"/);
  });

  it('cross-references addresses and registers', async () => {
    const driver = await createClientDriver(UPPERCASE_PROGRAM);
    expect(await driver.type('/xref 100')).toMatch(/22 +fn_22 +reads +rmem r2 var_100\n.*29 +fn_22 +writes/);
    expect(await driver.type('/xref r2')).toMatch(/3 references.*25 +fn_22 +reads, writes +add r2 r2 1/s);
    expect(await driver.type('/xref at_19')).toMatch(/12 +fn_6 +jumps/);
    expect(await driver.type('/xref 96')).toMatch(/8 +fn_6 +mentions/);
  });

  it('lists routines, including callbacks, with their sizes and callers', async () => {
    expect(await (await createClientDriver(UPPERCASE_PROGRAM)).type('/routines')).toMatch(
      /3 routines.* 6 +fn_6 +16 +fn_0\n.*22 +fn_22 +11 +fn_6/s,
    );
    expect(await (await createClientDriver()).type('/routines')).toMatch(
      new RegExp(`fn_${getAddress('teleport')} .*callback of item "teleporter"`),
    );
  });
});

describe('recursion', () => {
  it('is run-length encoded by /stack', async () => {
    const driver = await createClientDriver(RECURSIVE_PROGRAM);
    await driver.type('/break 6', 'x', '/unbreak', '/step 14000');
    expect((await driver.type('/stack')).split('\n').slice(1, -1)).toEqual([
      '| 14,001 words on the stack',
      '|    10  call fn_6 at 8 in fn_6',
      '|   500',
      '|     ↑  these 2, 7,000 times',
      '|     4  call fn_6 at 2 in fn_0',
    ]);
  });

  it('round-trips through foldStack for any stack', () => {
    const runArbitrary = fc.tuple(fc.array(fc.nat(2), { maxLength: 4 }), fc.nat(7));
    fc.assert(
      fc.property(fc.array(runArbitrary), (runs) => {
        const repeatWords = (words: readonly number[], repeatCount: number) =>
          Array(repeatCount).fill(words).flat();
        const stack = runs.flatMap(([words, repeatCount]) => repeatWords(words, repeatCount));
        const unfoldedStack = [...foldStack(Uint16Array.from(stack))].flatMap(({ words, repeatCount }) =>
          repeatWords(words, repeatCount),
        );
        expect(unfoldedStack.reverse()).toEqual(stack);
      }),
      { seed: 1 },
    );
  });

  it('is attributed to its routine by /trace, even when the replay starts inside it', async () => {
    const driver = await createClientDriver(
      assembleImage('in r0\ncall f\nhalt\nf: jf r1 g\nadd r1 r1 -1\ncall f\ng: add r2 r2 1\nret'),
    );
    await driver.type('/set r1 500', '/break 12 if r1 = 0', 'x', '/set r3 1', '/step 900');
    const text = await driver.type('/trace');
    expect(text).toMatch(/└ fn_5 +1 +900\n.*\n\| fn_5 +100% +900/);
    expect(text).not.toContain('outside');
  });
});

it('lists the words that a turn changed, and its call tree', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  expect(await driver.type('a', '/set r7 1', '/changed')).toMatch(/100 +0 → +2/);
  const text = await driver.type('/label 22 tally', '/trace');
  expect(text).toContain('25 instructions');
  expect(text).toMatch(/└ fn_6 +2 +19\n\| +└ tally +2 +8/);
});

it('exports a listing with labels and comments that assembles to the live memory', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  const path = join(driver.home, 'out.asm');
  await driver.type(
    'hi',
    '/label 100 letters',
    '/label 17 operand',
    '/comment 6 Shouts "it"',
    `/export listing ${path}`,
  );
  const source = readFileSync(path, 'utf8');
  expect(source).toMatch(/^operand = 17\n.*fn_6:\n +; Shouts "it"\n.*wmem letters r2/s);
  expect(assembleImage(source)).toEqual(driver.game.history.machine.memory.slice(0, 101));
});

it('inspects a game with corrupted code and records without errors', async () => {
  const driver = await createClientDriver();
  const locationArbitrary = fc.tuple(
    fc.constantFrom('teleport', 'here', 'room.quay', 'item.teleporter', 'items', 'prose'),
    fc.nat(8),
  );
  const wordArbitrary = fc.oneof(
    fc.nat(22),
    fc.nat(65535),
    fc.constantFrom(32767, 32768, getAddress('room.quay')),
  );
  await fc.assert(
    fc.asyncProperty(locationArbitrary, wordArbitrary, async ([label, offset], value) => {
      const address = getAddress(label) + offset;
      const inspectionCommands = [
        `/disasm ${address}`,
        `/peek ${address} 6`,
        `/xref ${address}`,
        '/find the',
        '/routines',
        '/stack',
      ];
      expect(await driver.type(`/poke ${address} ${value}`, ...inspectionCommands)).not.toMatch(
        /^!|undefined/m,
      );
    }),
    { numRuns: getIterationCount(15, 1000), seed: 1 },
  );
});

it('runs no analysis at start-up or during ordinary play', async () => {
  const spies = [
    vi.spyOn(AnalysisCache.prototype, 'getExact'),
    vi.spyOn(AnalysisCache.prototype, 'getRecent'),
  ];
  const countAnalysisCalls = () => spies.flatMap((spy) => spy.mock.calls).length;
  const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
  const screen = new Screen(driver.client);
  await driver.type('take tablet', 'north', '/undo');
  screen.renderFrame({ width: 120, height: 40 });
  expect(countAnalysisCalls()).toBe(0);
  await driver.type('/routines');
  expect(countAnalysisCalls()).toBe(1);
  vi.restoreAllMocks();
});

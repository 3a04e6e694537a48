import { describe, expect, it } from 'vitest';
import { buildStackProgram } from '../../../../src/features/monad/core/stack.ts';
import { createClientDriver } from '../../../support/client-driver.ts';
import { createTempFile } from '../../../support/temp-files.ts';
import { formatProgram, SMALL_MONAD } from '../core/programs.ts';
import { createArcadeDriver, createWorkbenchDriver, IDLE_GAME } from '../drivers.ts';

const stripEchoAndMargin = (output: string) => output.replace(/^> .*\n|^\| ?/gm, '');

describe('the workbench, in line mode', () => {
  it('initially shows decimal values, and reports the first invalid digit', async () => {
    expect(stripEchoAndMargin(await (await createWorkbenchDriver()).type('9799'))).toMatchInlineSnapshot(`
      "small.alu
      block    1      ✗2     3      4
      digit   ▸9◂     7      9      9
      z after each block
      1  15
      2  409
      3  403
      4  409
      ✗ Rejected: z ends at 409.
      ▸ ◂ the selected dial   ✗ where it goes wrong, after Enter
      It goes wrong at d2: no accepted number starts 97.
      "
    `);
  });

  it('renders the stack after the stack hint', async () => {
    const driver = await createWorkbenchDriver();
    await driver.type('/hint 7');
    expect(stripEchoAndMargin(await driver.type('9699'))).toMatchInlineSnapshot(`
      "small.alu
                    [ 18 ]   ✓
      z      [ 15 ] [ 15 ] [ 15 ] { 19 }
            ━━━━━━━━━━━━━━━━━━━━━━━━━━━━
                      ╭──────╮
      block    1      2      3      ✗4
      digit   ▸9◂     6      9      9
      div z    1      1      26     26
      add x    11     13     -9     -8
      add y    6      12     4      10
      kind    push   push   pop    pop
      pair    free    d3     d2    tied
      ✗ Rejected: z ends at 19.
        d1 pushes 9 + 6 = 15.
      [7] a plate  {7} pushed by a miss  ✓ a match  ✗ where it goes wrong
      It goes wrong at d4: no accepted number starts 9699.
      d4 pops 15, wants 15 - 8 = 7, not 9.
      "
    `);
  });

  it('ranks an accepted number as largest, smallest or neither, then hints which digit can change', async () => {
    const driver = await createWorkbenchDriver();
    expect(await driver.type('9697')).toContain('9697 is the largest.');
    expect(await driver.type('/run 3141')).toMatch(/z after.*Accepted.*3141 is the smallest/s);
    expect(await driver.type('9587')).toContain('neither');
    expect(await driver.type('/hint')).toMatch(/d2 can go up.*d1 can go down/);
    expect(await driver.type('/hint')).toContain('Hint 1 of 8');
  });

  it('runs one block on a range of z with every digit, and multiple blocks with the dial values', async () => {
    const driver = await createWorkbenchDriver();
    const grid = await driver.type('/run 4 9..17');
    expect(grid).toMatch(/\| 9 +0 +12 +13 .* 19\n/);
    expect(grid).toMatch(/\| 17 +11 .* 18 +0\n/);
    expect(await driver.type('9697', '/run 3-4 408..409')).toMatch(/z in +digits +z out\n.*408 +97 +0\n/);
    expect(await driver.type('/run 4 10000000..10000000')).toMatch(/z in +digit +z out/);
  });

  it('lists the backward analysis values, and explains why there are more than 81', async () => {
    const driver = await createWorkbenchDriver();
    expect(await driver.type('/backward')).toMatch(/3 +107 +81 .*9, 81, 729/s);
    expect(await driver.type('/backward 3')).toMatch(/107 of the values.*\n.*0\.\.25, 244\.\.252/);
  });

  it.each([
    ['/run 969', 'reads 4 digits, not 3'],
    ['969', 'Expected 4 digits, not 3'],
    ['9607', 'd3 is 0'],
    ['/run 9097', 'd2 is 0'],
    ['/run 1,2,x,4', '"x" is not an integer'],
    ['/run 4 9..1', 'from low to high'],
    ['/hint 9', 'has 8 hints'],
  ])('rejects %s', async (input, expectedMessage) => {
    expect(await (await createWorkbenchDriver()).type(input)).toContain(expectedMessage);
  });

  it('reports an unsatisfiable equation', async () => {
    const blockParameters = [
      { pops: false, check: 12, offset: 14 },
      { pops: true, check: -5, offset: 1 },
    ];
    const driver = await createWorkbenchDriver(
      formatProgram(buildStackProgram({ base: 26, blockParameters })),
    );
    expect(await driver.type('/explain')).toContain('only if d2 = d1 + 9');
  });

  it('reports the digit domains of a program that is not a stack machine', async () => {
    const driver = await createWorkbenchDriver('inp x\ninp w\nmul x w\neql x 12\neql x 0\nadd z x');
    expect(await driver.type('/explain')).toMatch(/2-4, 6 +d1 d2.*come from the search/s);
  });

  it('opens a program pasted in the Adventure tab without playing turns', async () => {
    const driver = await createClientDriver();
    expect(await driver.paste(formatProgram(SMALL_MONAD))).toContain('z after each block');
    expect(driver.turn).toBe(0);
    expect(await driver.type('/solve')).toContain('Largest   9697');
  });

  it('accepts bare numbers as block headings in a pasted program', async () => {
    const blocks = Array.from({ length: 12 }, (_, block) => `${block + 1}\ninp w\nadd z w`);
    const driver = await createArcadeDriver();
    await driver.paste(`${blocks.join('\n')}\nadd z -12`);
    expect(await driver.type('/solve')).toContain('Largest   111111111111');
  });

  it('restores the program and hint count in the next session, unless input is piped', async () => {
    const firstSession = await createClientDriver(IDLE_GAME);
    await firstSession.type(
      `/monad ${createTempFile('mine.alu', formatProgram(SMALL_MONAD))}`,
      '/hint',
      '/hint',
    );
    const secondSession = await createClientDriver(IDLE_GAME, { home: firstSession.home });
    expect(await secondSession.type('/monad', '/hint')).toMatch(/mine\.alu.*Hint 3 of 8/s);
    expect(await (await createArcadeDriver({ home: firstSession.home })).type('/monad')).not.toContain(
      'mine.alu',
    );
  });

  it('connects constrained digit pairs with arcs', async () => {
    expect(stripEchoAndMargin(await (await createWorkbenchDriver()).type('/solve'))).toMatchInlineSnapshot(`
      "           ╭───────────╮
                 │   ╭───╮   │
      largest    9   6   9   7
      smallest   3   1   4   1
      digit      1   2   3   4

      Largest   9697
      Smallest  3141
      Count     42
      "
    `);
  });

  it('steps forwards and back, and stops at a crash', async () => {
    const driver = await createWorkbenchDriver('inp w\nadd z w\nadd w -5\ndiv z w\n');
    expect(await driver.type('/step 2')).toContain('After 2, add z w:  w = 5   x = 0   y = 0   z = 5');
    expect(await driver.type('/back')).toContain('After 1, inp w');
    expect(await driver.type('/step 99')).toContain('crashed at instruction 4, div z w: division by zero');
  });

  it('runs a range of blocks from a chosen z, or the program on any integers', async () => {
    const driver = await createWorkbenchDriver();
    expect(await driver.type('9697', '/run 3-4 408')).toMatch(
      /block 3 +d3 = 9 +z = 15\n.*block 4 +d4 = 7 +z = 0/,
    );
    expect(await driver.type('/run 4-9')).toContain('not a block from 1 to 4');
    expect(await driver.type('/run 0,0,0,0')).toContain('Not a model number');
  });

  it('traces one block as formulas', async () => {
    const output = await (await createWorkbenchDriver()).type('/trace 3');
    expect(output).toMatch(/mod x 26 +d3 +d2\+12 +d2\+12 +\[d1\+6, d2\+12\]/);
    expect(output).toContain('because d3 = d2 + 3');
    expect(output).not.toContain('Block 4');
  });

  it('accepts a program line by line, and reports a syntax error with its line number', async () => {
    const driver = await createArcadeDriver();
    expect(await driver.type(...formatProgram(SMALL_MONAD).split('\n'), 'a note', '/solve')).toContain(
      'Largest   9697',
    );
    expect(await driver.type('inp w', 'mull z 3', '/solve')).toContain('The pasted program, line 2');
  });

  it('retains its state after an invalid file and after mode and tab switches', async () => {
    const driver = await createWorkbenchDriver();
    await driver.type('3141');
    expect(await driver.type(`/monad ${createTempFile('game.bin', IDLE_GAME)}`)).toContain(
      'is a Synacor game',
    );
    expect(await driver.type('/arcade', '/adventure', '/monad', '/workbench')).toContain('Accepted');
  });

  it('opens a sample program when none is loaded', async () => {
    expect(await (await createArcadeDriver()).type('/workbench', '/explain')).toContain(
      'Nothing else connects the digits',
    );
  });
});

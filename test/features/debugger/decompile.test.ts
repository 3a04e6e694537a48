import { expect, it } from 'vitest';
import { UPPERCASE_PROGRAM } from '../../debugger/programs.ts';
import { createClientDriver } from '../../support/client-driver.ts';

it('decompiles a routine with the labels and comments of the user', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  await driver.type('/label 22 tally', '/label 100 count', '/comment 25 one more */ character');
  expect(await driver.type('/decompile tally')).toContain(
    '| function tally() {\n|   // one more */ character\n|   memory[count] = (memory[count] + 1) % 32768;\n| }',
  );
  expect(await driver.type('/decompile 12')).toContain('function fn_6(r0) {\n|   tally();');
});

it('decompiles the routine at pc by default, and shows a patch', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  expect(await driver.type('/decompile')).toContain('fn_6(input());');
  expect(await driver.type('/decompile 6')).toContain('if (r0 > 96) r0 -= 32;');
  await driver.type('/poke 11 20');
  expect(await driver.type('/decompile 6')).toContain('if (r0 > 20) r0 = (r0 - 32) & 32767;');
});

it('names the reason that an address holds no routine', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  await driver.type('/poke 100 99');
  expect(await driver.type('/decompile 100')).toContain('There is no routine at 100: 99 is not an opcode.');
});

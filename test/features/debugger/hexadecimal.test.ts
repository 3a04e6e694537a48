import { expect, it } from 'vitest';
import { assembleImage } from '../../support/assembly.ts';
import { createClientDriver } from '../../support/client-driver.ts';

it('shows faults, patch warnings and decompiled code in hexadecimal', async () => {
  const driver = await createClientDriver(assembleImage('in r0\nset r1 255\njmp 20\n.zero 13\n.word 99'));
  await driver.type('/settings hex on');
  expect(await driver.type('/patch 2 noop')).toContain('"set r1 0xff" at 0x2');
  await driver.type('/undo');
  expect(await driver.type('/decompile 0')).toContain('invalidCode(0x14)');
  for (const line of ['/call 2', 'first', 'second'])
    expect(await driver.type(line)).toContain('faulted at address 0x14: 0x63 is not an opcode');
});

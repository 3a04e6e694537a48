import type { Adventure } from '../../challenge/build.ts';
import type { Machine } from '../../src/vm/machine.ts';
import { assembleImage } from './assembly.ts';

/** Applies the teleporter solution to `machine`: sets `r7`, and patches the check routine to return immediately. */
export function patchTeleporter(
  machine: Machine,
  { answers, getAddress }: Adventure,
  r7 = answers.teleporter.r7,
) {
  machine.registers[7] = r7;
  machine.memory.set(assembleImage(`set r0 ${answers.teleporter.expected}\nret`), getAddress('check'));
}

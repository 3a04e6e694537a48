import { describe, expect, it } from 'vitest';
import { Alu } from '../../../../src/features/monad/core/alu.ts';
import { parseAluProgram } from './programs.ts';

describe('the ALU', () => {
  it.each([
    ['inp z, mul z -1', [7], -7n],
    ['inp z, div z 2', [-7], -3n],
    ['inp z, inp x, div z x', [7, -2], -3n],
    ['inp z, mod z 4', [7], 3n],
    ['inp z, inp x, mul z 3, eql z x', [3, 9], 1n],
    ['inp z, mul z z, add z 1', [2n ** 64n], 2n ** 128n + 1n],
  ])('runs %s', (text, inputs, expectedZ) => {
    expect(new Alu(parseAluProgram(text), inputs).run().registers[3]).toBe(expectedZ);
  });

  it.each([
    ['inp x, div x y', 'division by zero'],
    ['add x -1, mod x 5', 'negative'],
    ['inp x, mod x 0', 'not positive'],
  ])('crashes on %s and does not accept', (text, cause) => {
    const machine = new Alu(parseAluProgram(text), [1]).run();
    expect(machine).toMatchObject({
      instructionIndex: 1,
      accepted: false,
      halt: { cause: expect.stringContaining(cause) },
    });
  });

  it('halts when a value exceeds the size limit', () => {
    expect(new Alu(parseAluProgram(`inp z${',mul z z'.repeat(200)}`), [2]).run().halt.kind).toBe('limit');
  });
});

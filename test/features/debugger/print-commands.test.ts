import fc from 'fast-check';
import { expect, it } from 'vitest';
import { evaluateExpression } from '../../../src/debugger/expression/evaluate.ts';
import { formatExpression } from '../../../src/debugger/expression/format.ts';
import { parseExpression } from '../../../src/debugger/expression/parse.ts';
import { UPPERCASE_PROGRAM } from '../../debugger/programs.ts';
import { createClientDriver } from '../../support/client-driver.ts';

it.each([
  ['1 + 2 * 3', '= 7\n'],
  ["(r0 + 'a') * 1", "= 98 (0x62, 'b')"],
  ['r0 - 2', '= -1 (wraps to 32767)'],
  ['-7 / 2', '= -3 '],
  ['[r0 + 1] == *2', '= 1\n'],
  ['r1 == -1', 'r1 == 32767 = 1'],
  ['r0 || 1 / 0', '= 1\n'],
  ['&start + pc', 'start + pc = 2\n'],
  ['start', 'start = 2 (holds 17)'],
  ['1 % 0', '! Division by zero.'],
  ['[40000]', '! Address 40000 is outside memory.'],
  ['(1', '! The closing ) is missing.'],
  ['1 2', '! Expected an operator, not "2".'],
  ['old', '! "old" is not a label'],
  ['constructor', '! "constructor" is not a label'],
  ['$sp', '! The only $ variables'],
  ['4294967296', '! 4294967296 is above the maximum'],
  ['('.repeat(5000), '! The expression has 5000 tokens'],
])('evaluates expression %# with /print', async (text, expected) => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  await driver.type('/set r0 1', '/set r1 r0 - 2', '/label 2 start');
  expect(await driver.type(`/print ${text}`)).toContain(expected);
});

it('shows each display at every pause until it is removed', async () => {
  const driver = await createClientDriver(UPPERCASE_PROGRAM);
  await driver.type('/display [100] * 2', '/display 6 / r2', '/break 2');
  expect(await driver.type('a')).toMatch(/1: \[100\] \* 2 = 0\n.*2: 6 \/ r2 = <Division by zero>\n$/);
  expect(await driver.type('/undisplay 1', '/next')).toMatch(/jmp at_0\n\| 2: 6 \/ r2 = 6\n$/);
  expect(await driver.type('/undisplay 1', '/undisplay', '/display')).toMatch(/no display 1.*no displays/s);
});

it('agrees with JavaScript on precedence, and formats to an equal expression', () => {
  const operators = ['+', '-', '*', '&', '|', '^', '<', '<=', '>', '>=', '==', '!='];
  const { text } = fc.letrec((getArbitrary) => ({
    text: fc.oneof(
      { maxDepth: 3 },
      fc.nat(9).map(String),
      getArbitrary('text').map((operand) => `(${operand})`),
      fc.tuple(fc.constantFrom('- ', '~', '!'), getArbitrary('text')).map((parts) => parts.join('')),
      fc
        .tuple(getArbitrary('text'), fc.constantFrom(...operators), getArbitrary('text'))
        .map((parts) => parts.join(' ')),
      fc
        .tuple(getArbitrary('text'), fc.constantFrom(...operators), getArbitrary('text'))
        .map((parts) => parts.join(' ')),
    ),
  }));
  const parseSource = (source) => parseExpression(source, { resolveSymbol: () => undefined, variables: [] });
  fc.assert(
    fc.property(text, (source) => {
      const expression = parseSource(source);
      const expected = new Function(`return (${source}) | 0`)();
      expect(evaluateExpression(expression, { memory: new Uint16Array(), pc: 0 })).toBe(expected);
      expect(
        parseSource(formatExpression(expression, { getLabel: () => undefined, formatNumber: String })),
      ).toEqual(expression);
    }),
    { numRuns: 500, seed: 1 },
  );
});

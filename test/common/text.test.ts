import { range } from 'es-toolkit';
import stringWidth from 'fast-string-width';
import { expect, it } from 'vitest';
import { measureTextWidth } from '../../src/common/text.ts';

it('measures each symbol that has a fast path as the width library does', () => {
  const symbols = [...range(0xa0, 0x100), ...range(0x2010, 0x2028), ...range(0x2190, 0x2800)].map(
    (codePoint) => String.fromCodePoint(codePoint),
  );
  expect(symbols.filter((symbol) => measureTextWidth(symbol) !== stringWidth(symbol))).toEqual([]);
});

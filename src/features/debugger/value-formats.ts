// gdb's format letters, as in `p/x` and `x/4c`.
import { quoteLiteral } from '../../asm/quoting.ts';

/** As in gdb, `x`, `o`, `t` and `u` show a negative value in 32-bit two's complement. */
export const VALUE_FORMATS = {
  d: (value: number): string => String(value),
  u: (value: number): string => String(value >>> 0),
  x: (value: number): string => `0x${(value >>> 0).toString(16)}`,
  o: (value: number): string => (value === 0 ? '0' : `0${(value >>> 0).toString(8)}`),
  t: (value: number): string => (value >>> 0).toString(2),
  c: (value: number): string => `${value & 0xff} ${quoteLiteral(String.fromCharCode(value & 0xff), "'")}`,
};

export type FormatLetter = keyof typeof VALUE_FORMATS;

export function isFormatLetter(text: string): text is FormatLetter {
  return Object.hasOwn(VALUE_FORMATS, text);
}

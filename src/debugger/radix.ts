/** How addresses and words are displayed. Every result is valid input for the assembler and for expressions. */
export interface Radix {
  /** Length of a result of `pad`. */
  readonly width: number;
  format(value: number): string;
  /** Formats a 16-bit `word` for a column. */
  pad(word: number): string;
}

export const DECIMAL: Radix = { width: 5, format: String, pad: (word) => String(word).padStart(5) };

export const HEXADECIMAL: Radix = {
  width: 6,
  format: (value) => `${value < 0 ? '-' : ''}0x${Math.abs(value).toString(16)}`,
  pad: (word) => `0x${word.toString(16).padStart(4, '0')}`,
};

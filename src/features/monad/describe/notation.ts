import {
  createSpan,
  formatTable,
  type Line,
  type LinePart,
  parseInlineMarkup,
} from '../../../common/text.ts';
import { wrapLine } from '../../../common/wrap.ts';
import { isLinearExpression, type SymbolicValue } from '../core/explain/trace.ts';
import type { DigitConstraint } from '../core/solver/algebra.ts';
import type { LinearExpression } from '../core/solver/linear-expression.ts';
import { decodeStack } from '../core/stack.ts';

const PARAGRAPH_WIDTH = 76;

/** Formats the 0-based index `digit` as a 1-based name, such as "d1". */
export function formatDigitName(digit: number): string {
  return `d${digit + 1}`;
}

/** Formats the error for a model number that has a zero at the 0-based index `digit`. */
export function formatZeroDigitError(digit: number): string {
  return `${formatDigitName(digit)} is 0, but a model number has only the digits 1 to 9.`;
}

/** Formats `amount` as " + 8" or " - 8", or as an empty string for 0. */
export function formatAddend(amount: number | bigint): string {
  if (amount < 0) return ` - ${-amount}`;
  return amount > 0 ? ` + ${amount}` : '';
}

export function formatEquation({ earlierDigit, laterDigit, difference }: DigitConstraint): string {
  return `${formatDigitName(laterDigit)} = ${formatDigitName(earlierDigit)}${formatAddend(difference)}`;
}

/** Formats ascending `values` as ranges, such as "1-3, 7". */
export function formatValueRanges(values: readonly number[]): string {
  const starts = values.filter((value) => !values.includes(value - 1));
  const ends = values.filter((value) => !values.includes(value + 1));
  return starts
    .map((start, rangeIndex) => (start === ends[rangeIndex] ? start : `${start}-${ends[rangeIndex]}`))
    .join(', ');
}

/** Formats `value` in full if it fits in `width`, and otherwise in scientific notation, such as "3.1e12". */
export function abbreviateNumber(value: bigint | number, width: number): string {
  const text = String(BigInt(value));
  if (text.length <= width) return text;
  const preciseText = formatScientific(text, true);
  return preciseText.length <= width ? preciseText : formatScientific(text, false);
}

/**
 * Formats `value` as an expression if that fits in `width`, and otherwise as a range. Abbreviated bounds are rounded
 * outwards, so the range still contains every value.
 */
export function formatValue(value: SymbolicValue, width: number): string {
  const text = isLinearExpression(value) && value.terms.length < width && formatLinearExpression(value);
  if (text && text.length <= width) return text;
  const boundWidth = (width - 2) >> 1;
  return `${formatRangeBound(value.low, boundWidth, -1n)}..${formatRangeBound(value.high, boundWidth, 1n)}`;
}

function formatRangeBound(bound: bigint | number, width: number, roundingDirection: 1n | -1n): string {
  if (typeof bound === 'number' && !Number.isFinite(bound)) return bound < 0 ? '-huge' : 'huge';
  const value = BigInt(bound);
  const text = String(value);
  if (text.length <= width) return text;
  const unit = 10n ** BigInt(text.replace('-', '').length - 2);
  const remainder = value % unit;
  return formatScientific(
    String(value - remainder + (remainder * roundingDirection > 0n ? unit * roundingDirection : 0n)),
    true,
  );
}

function formatScientific(integer: string, hasFraction: boolean): string {
  const digits = integer.replace('-', '');
  const sign = digits === integer ? '' : '-';
  return `${sign}${digits[0]}${hasFraction ? `.${digits[1]}` : ''}e${digits.length - 1}`;
}

/** Formats `value` as a list of digits in `base`, such as "[12, 3, 25]". */
export function formatInBase(value: bigint, base: bigint): string {
  return `[${decodeStack(value, base).join(', ')}]`;
}

/** Formats a linear expression, such as "26d1+d2+168". */
export function formatLinearExpression({ terms, constant }: LinearExpression): string {
  if (terms.length === 0) return String(constant);
  const products = terms.map(({ digit, factor }) => {
    const magnitude = factor < 0n ? -factor : factor;
    return `${factor < 0n ? '-' : '+'}${magnitude === 1n ? '' : magnitude}${formatDigitName(digit)}`;
  });
  return products.join('').replace(/^\+/, '') + formatAddend(constant).replaceAll(' ', '');
}

/** Formats `rows` as a table under a row of dim `headings`. */
export function formatTableWithHeadings(
  headings: readonly string[],
  rows: readonly (readonly LinePart[])[],
): Line[] {
  return formatTable([headings.map((heading) => createSpan('dim', heading)), ...rows]);
}

/** Wraps `text` to `PARAGRAPH_WIDTH`, because the command line and line mode do not wrap output. */
export function wrapParagraph(text: string): Line[] {
  return wrapLine(parseInlineMarkup(text), PARAGRAPH_WIDTH);
}

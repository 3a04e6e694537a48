import { formatCount } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import { parseDigits } from '../core/alu.ts';
import { formatZeroDigitError } from '../describe/notation.ts';

/** The model number being edited, with a cursor on one digit. */
export class Dials {
  cursor = 0;
  /** The digits typed consecutively, the index at which typing started, and the dial values before it. */
  private pendingInput?: {
    readonly startIndex: number;
    readonly previousValues: readonly number[];
    readonly digits: number[];
  };

  constructor(
    readonly values: number[],
    /** Indexes of the dials whose values cannot change. */
    private readonly stuckIndexes: readonly number[] = [],
  ) {}

  /**
   * Number of digits typed of an incomplete model number. It is 0 for a single digit, or for a few digits typed from a
   * later dial, which only set those dials.
   */
  get partialDigitCount(): number {
    const { length } = this.values;
    const { startIndex = 0, digits = [] } = this.pendingInput ?? {};
    const isNumber = digits.length > 1 && (startIndex === 0 || startIndex + digits.length > length);
    return isNumber ? digits.length % length : 0;
  }

  /** Moves the cursor by `delta`, wrapping around at both ends. */
  moveCursor(delta: number): void {
    const { length } = this.values;
    this.cursor = (((this.cursor + delta) % length) + length) % length || 0;
    this.pendingInput = undefined;
  }

  rotate(delta: number): void {
    this.setValue(this.cursor, ((this.values[this.cursor] + delta + 8) % 9) + 1);
    if (this.partialDigitCount) this.pendingInput = undefined;
  }

  /** Sets the current dial and advances the cursor. A 0 sets no dial, and is reported by `requireNoZero`. */
  typeDigit(digit: number): void {
    const pendingInput = this.pendingInput ?? {
      startIndex: this.cursor,
      previousValues: [...this.values],
      digits: [],
    };
    this.setValue(this.cursor, digit);
    this.moveCursor(1);
    // One digit for every dial forms a complete number, regardless of the initial cursor position.
    if (pendingInput.digits.push(digit) === this.values.length) {
      this.setAllValues(pendingInput.digits);
      this.cursor = 0;
    }
    this.pendingInput = pendingInput;
  }

  /** Ends the pending input, so that the next number starts at the first dial. */
  finishTyping(): void {
    if (this.pendingInput) this.moveCursor(-this.cursor);
  }

  /** If a 0 was typed, restores the previous values and throws a `UserError`. */
  requireNoZero(): void {
    const { pendingInput, values } = this;
    if (!pendingInput?.digits.includes(0)) return;
    const { digits, startIndex } = pendingInput;
    const firstDial = digits.length < values.length ? startIndex : 0;
    this.setAllValues(pendingInput.previousValues);
    this.finishTyping();
    throw new UserError(formatZeroDigitError((firstDial + digits.indexOf(0)) % values.length));
  }

  /** If a 0, too few digits or too many were typed, restores the previous values and throws a `UserError`. */
  requireCompleteNumber(): void {
    this.requireNoZero();
    const { pendingInput, values } = this;
    if (!pendingInput || !this.partialDigitCount) return;
    this.setAllValues(pendingInput.previousValues);
    this.finishTyping();
    throw new UserError(
      `That was ${formatCount(pendingInput.digits.length, 'digit')}, and the number needs ${values.length}.`,
    );
  }

  /**
   * Applies `text` as a complete model number or as assignments such as `d3=7 d4=1`. Returns the input kind, or
   * undefined if it is neither.
   */
  applyInput(text: string): 'number' | 'assignments' | undefined {
    const { values } = this;
    this.finishTyping();
    const digits = text.replaceAll(' ', '');
    if (/^\d+$/.test(digits)) {
      if (digits.length !== values.length) {
        throw new UserError(
          `Expected ${formatCount(values.length, 'digit')}, not ${digits.length}. To set one dial, type \`d2=7\`.`,
        );
      }
      if (digits.includes('0')) throw new UserError(formatZeroDigitError(digits.indexOf('0')));
      this.requireNotStuck(Array.from(digits, (digit, dial) => [dial, Number(digit)]));
      this.setAllValues(parseDigits(digits));
      return 'number';
    }
    if (!/^(d\d+=\d+)+$/i.test(digits)) return undefined;
    const assignments = Array.from(digits.matchAll(/(\d+)=(\d+)/g), ([, dial, value]) => [+dial - 1, +value]);
    if (assignments.some(([dial, value]) => !(dial in values) || value < 1 || value > 9)) {
      throw new UserError(`The dials are d1 to d${values.length}, and each goes from 1 to 9.`);
    }
    this.requireNotStuck(assignments);
    for (const [dial, value] of assignments) [this.cursor, values[dial]] = [dial, value];
    return 'assignments';
  }

  private requireNotStuck(assignments: readonly number[][]): void {
    const [dial] =
      assignments.find(
        ([index, value]) => this.stuckIndexes.includes(index) && this.values[index] !== value,
      ) ?? [];
    if (dial !== undefined) throw new UserError(`d${dial + 1} is stuck at ${this.values[dial]}.`);
  }

  private setAllValues(digits: readonly number[]): void {
    for (const [dial, digit] of digits.entries()) this.setValue(dial, digit);
  }

  private setValue(dial: number, value: number): void {
    if (value !== 0 && dial in this.values && !this.stuckIndexes.includes(dial)) this.values[dial] = value;
  }
}

export const MEMORY_SIZE = 32768;
export const REGISTER_COUNT = 8;

/** Operands from this value up refer to registers, which the machine stores at the same indices of `memory`. */
export const FIRST_REGISTER = MEMORY_SIZE;
export const LAST_REGISTER = FIRST_REGISTER + REGISTER_COUNT - 1;

/** The largest literal, and the mask that wraps arithmetic. */
export const MAX_VALUE = 32767;

export function isRegister(word: number): boolean {
  return word >= FIRST_REGISTER && word <= LAST_REGISTER;
}

export function formatRegister(word: number): string {
  return `r${word - FIRST_REGISTER}`;
}

/** Returns the operand word for a register `name` such as `r3`, or undefined for any other string. */
export function parseRegister(name: string): number | undefined {
  return /^r[0-7]$/i.test(name) ? FIRST_REGISTER + Number(name[1]) : undefined;
}

/** Formats `word` as a register name, or otherwise with `formatNumber`. */
export function formatOperand(word: number, formatNumber: (value: number) => string = String): string {
  return isRegister(word) ? formatRegister(word) : formatNumber(word);
}

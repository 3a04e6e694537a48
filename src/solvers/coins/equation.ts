import { MAX_VALUE } from '../../vm/words.ts';
import type { Room } from '../../world/records.ts';

export const BLANK = '_';

/**
 * Finds a line such as `_ + _ * _^2 = 20` in the description of `room`. The game replaces each filled blank with a
 * digit.
 */
export function findEquation(room: Room): string | undefined {
  return /^ *([\d_]+(?: *[-+*^] *[\d_]+)+ *= *\d+) *$/m.exec(room.descriptions[0])?.[1];
}

export function countBlanks(equation: string): number {
  return equation.split(BLANK).length - 1;
}

/** Returns the exponent of each blank, which defaults to 1. */
export function parseExponents(equation: string): number[] {
  return Array.from(equation.matchAll(/_(?: *\^ *(\d+))?/g), ([, exponent = 1]) => Number(exponent));
}

/** Whether `equation` is true, modulo 32768, with `values` substituted for its blanks. */
export function isEquationSatisfied(equation: string, values: readonly number[]): boolean {
  let valueIndex = 0;
  const [left, right] = equation.replaceAll(BLANK, () => String(values[valueIndex++])).split('=');
  return (evaluateExpression(left) & MAX_VALUE) === Number(right);
}

/** Evaluates one side of an equation. `expression` must contain no blanks. */
export function evaluateExpression(expression: string): number {
  return expression
    .replaceAll(' ', '')
    .split(/(?=[-+])/)
    .reduce(
      (total, term) => total + (term[0] === '-' ? -1 : 1) * evaluateProduct(term.replace(/^[-+]/, '')),
      0,
    );
}

function evaluateProduct(term: string): number {
  let result = 1;
  for (const factor of term.split('*')) {
    const [base, exponent = 1] = factor.split('^').map(Number);
    for (let iteration = 0; iteration < Math.min(exponent, MAX_VALUE); iteration++)
      result = Math.imul(result, base) & MAX_VALUE;
  }
  return result;
}

export function* generatePermutations<Element>(elements: readonly Element[]): Generator<Element[]> {
  if (elements.length === 0) yield [];
  for (const [index, first] of elements.entries()) {
    for (const rest of generatePermutations(elements.toSpliced(index, 1))) yield [first, ...rest];
  }
}

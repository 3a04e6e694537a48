// Annotates each instruction of a block with the symbolic value of its target register:
//
//   add x z    x = z0
//   mod x 26   x = z0 % 26
//   eql x w    x = 1 if z0 % 26 = d1, else 0
//   mul y x    y = 25 * K    ("; call it K" is appended to the previous line)
//
// z0 is z on entry to the block. A comparison or long formula gets an alias when another formula uses it.

import { type Operator, type Program, REGISTERS } from '../program.ts';

interface Formula {
  readonly text: string;
  readonly precedence: Precedence;
  readonly constant?: bigint;
  readonly comparison?: { readonly left: string; readonly right: string; readonly isEqual: boolean };
  /** Index of the line whose annotation shows this formula. */
  readonly lineIndex?: number;
  alias?: string;
}

/** Operator precedence, which determines where parentheses are required. */
type Precedence = typeof SUM_PRECEDENCE | typeof PRODUCT_PRECEDENCE | typeof ATOM_PRECEDENCE;
const [SUM_PRECEDENCE, PRODUCT_PRECEDENCE, ATOM_PRECEDENCE] = [1, 2, 3] as const;

const OPERATOR_SYMBOLS = { add: '+', mul: '*', div: '/', mod: '%' };
const MAX_INLINE_LENGTH = 24;
/**
 * Excludes the letters that the hints use: the initial letters of the alphabet for block kinds, and X and Y for their
 * constants.
 */
const ALIAS_LETTERS = 'KLMNPQRSTUV';

/** Returns one annotation per instruction of `block`. `digitName` is the name of its input digit. */
export function annotateBlock(block: Program, digitName: string): string[] {
  const formulas = REGISTERS.map((name) => createAtom(`${name}0`));
  const annotations: string[] = [];
  let aliasCount = 0;

  function abbreviateFormula(formula: Formula): Formula {
    const isShort = !formula.comparison && formula.text.length <= MAX_INLINE_LENGTH;
    if (isShort || formula.lineIndex === undefined) return formula;
    if (!formula.alias) {
      formula.alias =
        ALIAS_LETTERS[aliasCount % ALIAS_LETTERS.length] +
        (Math.floor(aliasCount++ / ALIAS_LETTERS.length) || '');
      annotations[formula.lineIndex] += `; call it ${formula.alias}`;
    }
    return createAtom(formula.alias);
  }

  for (const [lineIndex, instruction] of block.entries()) {
    const { target } = instruction;
    let result = createAtom(digitName);
    if (instruction.op !== 'inp') {
      const { op, source } = instruction;
      const [a, b] = [
        formulas[target],
        typeof source === 'bigint' ? createConstant(source) : formulas[source],
      ];
      result = simplifyOperation(op, a, b) ?? combineFormulas(op, abbreviateFormula(a), abbreviateFormula(b));
    }
    const isUnchanged = result === formulas[target];
    annotations.push(`${REGISTERS[target]} ${isUnchanged ? 'stays as it is' : `= ${result.text}`}`);
    if (!isUnchanged) formulas[target] = { ...result, lineIndex };
  }
  return annotations;
}

/** Simplifies the idioms for clear, copy, no-op and logical negation. Returns undefined for other operations. */
function simplifyOperation(op: Operator, a: Formula, b: Formula): Formula | undefined {
  if (op === 'mul' && (a.constant === 0n || b.constant === 0n)) return createConstant(0n);
  if (op === 'add' && a.constant === 0n) return b;
  if (b.constant === (op === 'add' ? 0n : 1n) && op !== 'mod' && op !== 'eql') return a;
  if (op !== 'eql' || b.constant !== 0n || !a.comparison) return undefined;
  return createComparison(a.comparison.left, a.comparison.right, !a.comparison.isEqual);
}

function combineFormulas(op: Operator, a: Formula, b: Formula): Formula {
  if (op === 'eql') return createComparison(a.text, b.text, true);
  if (op === 'add' && b.constant !== undefined && b.constant < 0n) {
    return { text: `${a.text} - ${-b.constant}`, precedence: SUM_PRECEDENCE };
  }
  const precedence = op === 'add' ? SUM_PRECEDENCE : PRODUCT_PRECEDENCE;
  const left = a.precedence < precedence ? `(${a.text})` : a.text;
  const right = op !== 'add' && b.precedence < ATOM_PRECEDENCE ? `(${b.text})` : b.text;
  return { text: `${left} ${OPERATOR_SYMBOLS[op]} ${right}`, precedence };
}

function createComparison(left: string, right: string, isEqual: boolean): Formula {
  const text = `${isEqual ? 1 : 0} if ${left} = ${right}, else ${isEqual ? 0 : 1}`;
  return { text, precedence: SUM_PRECEDENCE, comparison: { left, right, isEqual } };
}

function createConstant(value: bigint): Formula {
  return { ...createAtom(String(value)), constant: value };
}

function createAtom(text: string): Formula {
  return { text, precedence: ATOM_PRECEDENCE };
}

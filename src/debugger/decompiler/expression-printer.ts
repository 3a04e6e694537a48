// Prints expressions as JavaScript, and collects what they refer to. Addresses appear by name, and strings, rooms and
// items are described in notes for the end of the line.

import { runTaskSync } from '../../common/task.ts';
import { MAX_VALUE, MEMORY_SIZE } from '../../vm/words.ts';
import { MIN_LIKELY_ADDRESS } from '../analysis/references.ts';
import { type Listing, truncatePreview } from '../listing/listing.ts';
import { formatStringLiteral, type Identifiers } from './identifiers.ts';
import {
  type Call,
  type Constant,
  EFFECTS,
  type Expression,
  getEffects,
  getOperands,
  getOperator,
  getRequired,
  type Interval,
  listTargets,
  type Operation,
  type Operator,
} from './ir.ts';
import { decompileRoutine, type Program } from './pipeline.ts';

/** Maximum length of the note that describes an address. */
const MAX_DESCRIPTION_LENGTH = 70;
/** Maximum number of callees named in the note of an indirect call. A longer list is usually an over-approximation. */
const MAX_LISTED_CALLEES = 8;
/** Maximum offset for printing a constant as a name plus an offset. */
const MAX_OFFSET = 15;
/** Maximum instruction count of a callee whose formula is shown in the note of a call. */
const MAX_FORMULA_INSTRUCTION_COUNT = 16;

// biome-ignore format: a table
const OPERATOR_PRECEDENCES: Partial<Record<Operator, number>> = {
  '||': 1, '&&': 2, '|': 3, '^': 4, '&': 5, '===': 6, '!==': 6, '<': 6, '<=': 6, '>': 6, '>=': 6,
  '+': 7, '-': 7, '*': 8, '%': 8,
};
const ADDITIVE_PRECEDENCE = 7;
const UNARY_PRECEDENCE = 9;
const PRIMARY_PRECEDENCE = 10;

// biome-ignore format: a table
const FUNCTION_NAMES: Partial<Record<Operator, string>> = {
  input: 'input', halt: 'halt', invalid: 'invalidCode',
  push: 'stack.push', pop: 'stack.pop', assertEmpty: 'stack.assertEmpty',
};

type Code = readonly [text: string, precedence: number];

/** How a constant is used: as a plain number, as a value that may be an address, or as an address. */
type ConstantUse = 'number' | 'value' | 'address';

/** Callbacks for the run-time checks and declarations of a standalone script. */
export interface ScriptContext {
  /** Whether any address within `bounds` holds decompiled code. */
  containsCode(bounds: Interval): boolean;
  /** Returns the name of the list of `callees`. */
  declareTargets(callees: readonly number[]): string;
  declareConstant(name: string, address: number): void;
  declareRoutineAddress(address: number): void;
}

export interface PrintContext {
  readonly program: Program;
  readonly listing: Listing;
  readonly identifiers: Identifiers;
  /** Undefined if the code is only for reading, which omits the checks for faults. */
  readonly script?: ScriptContext;
}

export class ExpressionPrinter {
  /** Descriptions for the current line. The caller clears it. */
  readonly notes = new Set<string>();

  constructor(
    private readonly context: PrintContext,
    private readonly variableNames: ReadonlyMap<number, string>,
  ) {}

  /** Prints `expression`, in parentheses if its precedence is below `minPrecedence`. */
  print(expression: Expression, minPrecedence = 0, constantUse: ConstantUse = 'value'): string {
    const [text, precedence] = this.printNode(expression, constantUse);
    return precedence < minPrecedence ? `(${text})` : text;
  }

  private printNode(expression: Expression, constantUse: ConstantUse): Code {
    if (expression.kind === 'constant') return this.printConstant(expression, constantUse);
    if (expression.kind === 'variable')
      return [getRequired(this.variableNames, expression.id), PRIMARY_PRECEDENCE];
    if (expression.kind === 'call') return [this.printCall(expression), PRIMARY_PRECEDENCE];
    return this.printOperation(expression);
  }

  private printFunction(name: string, operands: readonly Expression[], constantUse?: ConstantUse): Code {
    return [
      `${name}(${operands.map((operand) => this.print(operand, 0, constantUse)).join(', ')})`,
      PRIMARY_PRECEDENCE,
    ];
  }

  private printOperation({ operator, operands, bounds = [0, 0], text }: Operation): Code {
    const { script } = this.context;
    const { radix } = this.context.listing;
    const [left, right] = operands;
    const printElement = (): string => `memory[${this.print(left, 0, 'address')}]`;
    switch (operator) {
      case 'load':
        return script && bounds[1] > MAX_VALUE
          ? this.printFunction('load', operands)
          : [printElement(), PRIMARY_PRECEDENCE];
      case 'store':
      case 'patch':
        if (left.kind === 'constant' && this.context.listing.analysis.isCode(left.value))
          this.notes.add('overwrites code');
        return script && operator === 'store' && (bounds[1] > MAX_VALUE || script.containsCode(bounds))
          ? this.printFunction('store', operands)
          : [`${printElement()} = ${this.print(right)}`, 0];
      case 'output':
        return [
          `out(${text === undefined ? this.print(left) : formatStringLiteral(text)})`,
          PRIMARY_PRECEDENCE,
        ];
      case 'stackSize':
        return ['stack.length', PRIMARY_PRECEDENCE];
      case 'toInteger':
        return this.printFunction('Number', operands);
      case '~':
      case 'negate':
        return [`${operator === '~' ? '~' : '-'}${this.print(left, PRIMARY_PRECEDENCE)}`, UNARY_PRECEDENCE];
      case 'wrap':
        // JavaScript's % keeps the sign of a negative number.
        return bounds[0] < 0
          ? [`${this.print(left, UNARY_PRECEDENCE)} & ${radix.format(MAX_VALUE)}`, 0]
          : [
              `${this.print(left, UNARY_PRECEDENCE)} % ${radix.format(MEMORY_SIZE)}`,
              OPERATOR_PRECEDENCES['%'] ?? 0,
            ];
    }
    if (operator === '%' && script && bounds[0] === 0) return this.printFunction('mod', operands, 'number');
    const precedence = OPERATOR_PRECEDENCES[operator];
    if (precedence === undefined)
      return this.printFunction(FUNCTION_NAMES[operator] ?? operator, operands, 'number');

    // The precedence of bitwise and logical operators is easily misread, so their operands get parentheses.
    const isLogical = operator === '&&' || operator === '||';
    const isBitwise = operator === '&' || operator === '|' || operator === '^';
    const printOperand = (operand: Expression, isRight: boolean): string => {
      const isChained =
        operand.kind === 'operation' && operand.operator === operator && (isLogical || !isRight);
      const minPrecedence = isChained
        ? 0
        : isLogical
          ? 3
          : isBitwise || operator === '%'
            ? UNARY_PRECEDENCE
            : precedence + Number(isRight);
      return this.print(
        operand,
        minPrecedence,
        isBitwise || precedence > ADDITIVE_PRECEDENCE ? 'number' : 'value',
      );
    };
    const isBaseLast = operator === '+' && right.kind === 'constant' && !/^\d/.test(this.print(right));
    if (isBaseLast) return [`${this.print(right)} + ${this.print(left, ADDITIVE_PRECEDENCE)}`, precedence];
    return [`${printOperand(left, false)} ${operator} ${printOperand(right, true)}`, precedence];
  }

  private printCall({ operands, address, isIndirect, callees, parameters }: Call): string {
    const { listing, identifiers, script } = this.context;
    const hiddenText = listing.analysis.getHiddenText(address);
    if (!isIndirect) {
      const noteCount = this.notes.size;
      const [text] = this.printFunction(identifiers.getRoutineName(callees[0]), operands);
      if (hiddenText) {
        for (const note of [...this.notes].slice(noteCount)) this.notes.delete(note);
        this.notes.add(`prints ${formatStringLiteral(truncatePreview(hiddenText.text))}`);
      }
      const formula = formatFormula(this.context, callees[0]);
      if (formula) this.notes.add(formula);
      return text;
    }
    const [destination, ...values] = operands.map((operand) => this.print(operand));
    const names = callees.map((callee) => identifiers.getRoutineName(callee));
    if (names.length > 0 && names.length <= MAX_LISTED_CALLEES) this.notes.add(`one of ${names.join(', ')}`);
    const targets = script ? [script.declareTargets(callees)] : [];
    return `callIndirect(${[destination, formatRegisterObject(parameters, values), ...targets].join(', ')})`;
  }

  private printConstant({ value, literal }: Constant, constantUse: ConstantUse): Code {
    const { listing, identifiers, program, script } = this.context;
    // A single digit is the same in both radixes.
    const numericCode: Code = [value < 10 ? String(value) : listing.radix.format(value), PRIMARY_PRECEDENCE];
    if (constantUse === 'number' || !literal) return numericCode;
    const isLikelyAddress =
      constantUse === 'address' || (literal.value >= MIN_LIKELY_ADDRESS && literal.value < MAX_VALUE);
    const isAddress =
      listing.annotations.labels?.isLabelReference(literal.address, literal.value, isLikelyAddress) ??
      isLikelyAddress;
    const base = identifiers.hasLabel(value) ? value : literal.value;
    const offset = value - base;
    if (!isAddress || offset < 0 || offset > MAX_OFFSET) return numericCode;

    const isField =
      constantUse === 'address' && ['room', 'item'].includes(listing.analysis.layout.getKind(value) ?? '');
    const description = isField
      ? listing.describeAddress(value)
      : constantUse === 'value' && listing.describePointer(base);
    if (description) this.notes.add(truncatePreview(description, MAX_DESCRIPTION_LENGTH));
    const isRoutine = program.routines.has(base);
    const name = isRoutine ? `${identifiers.getRoutineName(base)}.address` : identifiers.getDataName(base);
    if (!name) return numericCode;
    if (isRoutine) script?.declareRoutineAddress(base);
    else script?.declareConstant(name, base);
    return offset === 0 ? [name, PRIMARY_PRECEDENCE] : [`${name} + ${offset}`, ADDITIVE_PRECEDENCE];
  }
}

/** Returns `name(parameters) = expression` if the routine at `address` only returns one expression. */
function formatFormula(context: PrintContext, address: number): string | undefined {
  const { graph } = getRequired(context.program.routines, address);
  if (graph.nodes.size > MAX_FORMULA_INSTRUCTION_COUNT || graph.callees.size > 0) return undefined;
  const { blocks, variableNames } = runTaskSync(decompileRoutine(context.program, address));
  const [declaration, { value }] = blocks[0].statements;
  const results = getOperands(value);
  if (getOperator(value) !== 'return' || results.length !== 1 || getEffects(results[0]) & EFFECTS.write)
    return undefined;
  const parameters = listTargets(declaration).map((id) => variableNames.get(id));
  const expression = new ExpressionPrinter({ ...context, script: undefined }, variableNames).print(
    results[0],
  );
  return `${context.identifiers.getRoutineName(address)}(${parameters.join(', ')}) = ${expression}`;
}

/** Returns an object literal or pattern such as `{ r0, r1: 5 }`. It omits each register that has no value. */
export function formatRegisterObject(
  registers: readonly number[],
  values: readonly (string | undefined)[],
): string {
  const properties = registers.flatMap((register, index) => {
    const [key, value] = [`r${register}`, values[index]];
    return value === undefined ? [] : value === key ? key : `${key}: ${value}`;
  });
  return properties.length > 0 ? `{ ${properties.join(', ')} }` : '{}';
}

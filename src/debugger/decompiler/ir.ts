// The intermediate representation that every pass shares. A routine is a list of basic blocks in reverse postorder. A
// block is a list of statements, the last of which is a terminator. Arithmetic is exact: wrapping is a separate
// `wrap` operation, so that a later pass can remove it. Operands are evaluated from left to right.
import { isEqualWith, maxBy } from 'es-toolkit';

/** Inclusive bounds of an integer. */
export type Interval = readonly [min: number, max: number];

type Comparison = '===' | '!==' | '<' | '<=' | '>' | '>=';
export type BinaryOperator = Comparison | '+' | '-' | '*' | '%' | '&' | '|' | '^' | '&&' | '||';

// biome-ignore format: a table
export type Operator =
  | BinaryOperator
  | '~'
  | 'negate'
  | 'wrap'        // reduces its operand modulo 32768
  | 'toInteger'   // converts a condition to 0 or 1
  | 'load' | 'store'
  | 'patch'       // a store into the code that follows it, which was decoded with the new word
  | 'input' | 'output'
  | 'push' | 'pop' | 'stackSize' | 'assertEmpty' // the explicit stack
  | 'parameters'  // the first statement, which assigns the parameters
  | 'call'        // a call whose signature is not yet known; its operand is the destination
  | 'goto'
  | 'branch'      // goes to the first successor if its operand is true, and otherwise to the second
  | 'switch'      // compares its first operand with the others, which match the successors
  | 'return' | 'halt'
  | 'invalid'; // words that are not an instruction

export interface Operation {
  readonly kind: 'operation';
  readonly operator: Operator;
  readonly operands: readonly Expression[];
  /** Bounds of the address, the divisor or the wrapped value. Set by `removeWrapping`. */
  readonly bounds?: Interval;
  /** The string that an `output` without an operand prints. */
  readonly text?: string;
}

/** A call with a known signature. The first operand of an indirect call is its destination. */
export interface Call {
  readonly kind: 'call';
  readonly operands: readonly Expression[];
  readonly address: number;
  readonly isIndirect: boolean;
  readonly callees: readonly number[];
  /** The register of each argument. */
  readonly parameters: readonly number[];
  /** The register of each result. */
  readonly results: readonly number[];
  /** Bit mask of the registers in which a result can exceed 32767. */
  readonly wideResults: number;
}

/** An operand word of an instruction. */
export interface Literal {
  readonly address: number;
  readonly value: number;
}

export interface Constant {
  readonly kind: 'constant';
  readonly value: number;
  /** The literal that `value` is a copy of, or an offset from. It decides whether `value` is printed as a name. */
  readonly literal?: Literal;
}

export type Expression = Constant | { readonly kind: 'variable'; readonly id: number } | Operation | Call;

export interface Statement {
  /** The variables assigned. An unused result of a call is undefined. */
  targets: readonly (number | undefined)[];
  value: Expression;
  /** Addresses of the instructions that the statement was built from. */
  addresses: readonly number[];
}

export interface Block {
  readonly address: number;
  statements: Statement[];
  successors: Block[];
}

export const createConstant = (value: number, literal?: Literal): Constant => ({
  kind: 'constant',
  value,
  literal,
});
export const createVariable = (id: number): Expression => ({ kind: 'variable', id });

export function createOperation(operator: Operator, ...operands: Expression[]): Operation {
  return { kind: 'operation', operator, operands };
}

export function getOperator(expression: Expression): Operator | undefined {
  return expression.kind === 'operation' ? expression.operator : undefined;
}

export function getOperands(expression: Expression): readonly Expression[] {
  return 'operands' in expression ? expression.operands : [];
}

export function getConstant(expression: Expression): number | undefined {
  return expression.kind === 'constant' ? expression.value : undefined;
}

/** Returns the literal of the largest constant in `addends`, which is the likeliest base address of their sum. */
export function findBaseLiteral(addends: readonly Expression[]): Literal | undefined {
  const literals = addends.flatMap((addend) => (addend.kind === 'constant' && addend.literal) || []);
  return maxBy(literals, ({ value }) => value);
}

export function isSameExpression(a: Expression, b: Expression): boolean {
  return isEqualWith(a, b, (_a, _b, key) => key === 'literal' || undefined);
}

export function getTerminator({ statements }: Block): Statement {
  return statements[statements.length - 1];
}

export function listTargets({ targets }: Statement): number[] {
  return targets.filter((target) => target !== undefined);
}

/** Lists `expression` and its subexpressions in evaluation order, appending them to `nodes`. */
export function listNodes(expression: Expression, nodes: Expression[] = []): Expression[] {
  if ('operands' in expression) for (const operand of expression.operands) listNodes(operand, nodes);
  nodes.push(expression);
  return nodes;
}

/** Lists the variables that `expression` reads, once for each use. */
export function listUses(expression: Expression, uses: number[] = []): number[] {
  if (expression.kind === 'variable') uses.push(expression.id);
  else if (expression.kind !== 'constant') for (const operand of expression.operands) listUses(operand, uses);
  return uses;
}

/** Rebuilds `expression` from the leaves up, replacing each node with the result of `rewrite`. */
export function rewriteExpression(
  expression: Expression,
  rewrite: (node: Expression) => Expression,
): Expression {
  if (!('operands' in expression)) return rewrite(expression);
  const operands = expression.operands.map((operand) => rewriteExpression(operand, rewrite));
  const isUnchanged = operands.every((operand, index) => operand === expression.operands[index]);
  return rewrite(isUnchanged ? expression : { ...expression, operands });
}

/** Bit flags: reading memory, possibly faulting, and any change of state. */
export const EFFECTS = { read: 1, fault: 2, write: 4 } as const;

const PURE_OPERATOR_PATTERN = /^(\W+|negate|wrap|toInteger)$/;

/** Returns the `EFFECTS` of `node` itself, without those of its operands. */
export function getOwnEffects(node: Expression): number {
  if (node.kind !== 'operation') return node.kind === 'call' ? EFFECTS.write : 0;
  const { operator, operands } = node;
  if (operator === 'load') return EFFECTS.read | (operands[0].kind === 'constant' ? 0 : EFFECTS.fault);
  if (operator === '%') return getConstant(operands[1]) ? 0 : EFFECTS.fault;
  return PURE_OPERATOR_PATTERN.test(operator) ? 0 : EFFECTS.write;
}

export function getEffects(expression: Expression): number {
  return getOperands(expression).reduce(
    (combinedEffects, operand) => combinedEffects | getEffects(operand),
    getOwnEffects(expression),
  );
}

/** Lists the blocks that are reachable from `entry`, in reverse postorder. */
export function sortBlocks(entry: Block): Block[] {
  const postorder: Block[] = [];
  const visitedBlocks = new Set([entry]);
  // The successor with the highest address is visited first, so that the order follows the source where it can.
  const createFrame = (block: Block): [Block, Block[]] => [
    block,
    block.successors.toSorted((a, b) => a.address - b.address),
  ];
  for (const frames = [createFrame(entry)]; frames.length > 0; ) {
    const [block, unvisitedSuccessors] = frames[frames.length - 1];
    const successor = unvisitedSuccessors.pop();
    if (!successor) {
      postorder.push(block);
      frames.pop();
    } else if (!visitedBlocks.has(successor)) {
      visitedBlocks.add(successor);
      frames.push(createFrame(successor));
    }
  }
  return postorder.reverse();
}

/** Maps each block to its predecessors, once for each edge. */
export function findPredecessors(blocks: readonly Block[]): Map<Block, Block[]> {
  const predecessors = new Map<Block, Block[]>(blocks.map((block) => [block, []]));
  for (const block of blocks)
    for (const successor of block.successors) predecessors.get(successor)?.push(block);
  return predecessors;
}

/** Visits `items` until none is pending. `visit` calls `enqueue` for each item that must be visited again. */
export function runWorklist<Item>(
  items: Iterable<Item>,
  visit: (item: Item, enqueue: (item: Item) => void) => void,
): void {
  const pendingItems = new Set(items);
  const enqueue = (item: Item): void => void pendingItems.add(item);
  for (const item of pendingItems) {
    pendingItems.delete(item);
    visit(item, enqueue);
  }
}

/** Returns the value for `key`, which an earlier step has stored in `map`. */
export function getRequired<Key, Value>(map: ReadonlyMap<Key, Value>, key: Key): Value {
  const value = map.get(key);
  if (value === undefined) throw new Error('The decompiler looked up a key that it had not stored.');
  return value;
}

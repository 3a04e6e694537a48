// Pass 10: loops and conditionals, after Ramsey's "Beyond Relooper". A block with one predecessor is nested in that
// predecessor's `if`. A join is placed after its immediate dominator, and a loop's exit after the loop. Every edge is then
// a fall-through, a `continue`, or a `break` out of a loop or a labelled block.
import { sumBy } from 'es-toolkit';
import { computeDominance, type Dominance } from './dominators.ts';
import {
  type Block,
  type Expression,
  findPredecessors,
  getConstant,
  getOperands,
  getOperator,
  getRequired,
  getTerminator,
  listNodes,
  type Statement,
} from './ir.ts';
import { negateCondition } from './simplify.ts';

/** Maximum block count of a routine that is structured. It bounds the recursion depth. */
const MAX_BLOCK_COUNT = 1000;
/** Maximum nesting of blocks within one case of a `switch (pc)` loop. */
const MAX_CASE_DEPTH = 50;

export interface Condition {
  readonly value: Expression;
  readonly addresses: readonly number[];
}

interface LoopNode {
  readonly kind: 'loop';
  readonly label?: string;
  readonly body: readonly SyntaxNode[];
  readonly precondition?: Condition;
  readonly postcondition?: Condition;
}

export type SwitchCase = readonly [value: number, body: readonly SyntaxNode[]];

export type SyntaxNode =
  | { readonly kind: 'statement'; readonly statement: Statement }
  | {
      readonly kind: 'if';
      readonly condition: Condition;
      readonly body: readonly SyntaxNode[];
      readonly elseBody: readonly SyntaxNode[];
    }
  | LoopNode
  | { readonly kind: 'labelled'; readonly label: string; readonly body: readonly SyntaxNode[] }
  | { readonly kind: 'break' | 'continue'; readonly label?: string }
  // The fallback: a `switch (pc)` in a loop, and the jumps between its cases.
  | { readonly kind: 'dispatch'; readonly pc: number; readonly cases: readonly SwitchCase[] }
  | { readonly kind: 'goto'; readonly pc: number }
  | { readonly kind: 'switch'; readonly condition: Condition; readonly cases: readonly SwitchCase[] };

/** The innermost loop around the code that is being generated. */
interface LoopContext {
  readonly header: Block;
  /** The block that runs after a `break`. */
  readonly exit?: Block;
  hasContinue?: boolean;
}

/** Returns undefined if `blocks` has a computed jump, a loop with several entries, or too many blocks. */
export function structureBlocks(blocks: readonly Block[]): SyntaxNode[] | undefined {
  const hasSwitch = blocks.some((block) => getOperator(getTerminator(block).value) === 'switch');
  const dominance = hasSwitch || blocks.length > MAX_BLOCK_COUNT ? undefined : computeDominance(blocks);
  if (!dominance) return undefined;
  const { afterBlock, afterLoop } = placeBlocks(blocks, dominance);
  const placedBlocks = new Set([...afterBlock.values(), ...afterLoop.values()].flat());
  const indexes = new Map(blocks.map((block, index) => [block, index]));
  const breakLabels = new Map<Block, string>();
  const loopLabels = new Map<Block, string>();
  const getLabel = (labels: Map<Block, string>, block: Block, prefix: string): string => {
    if (!labels.has(block)) labels.set(block, `${prefix}${labels.size + 1}`);
    return getRequired(labels, block);
  };

  // In each function, `next` is the block that runs if the generated code completes normally.
  const generateEdge = (source: Block, target: Block, next?: Block, loop?: LoopContext): SyntaxNode[] => {
    if (target === next) return [];
    if (target === loop?.exit) return [{ kind: 'break' }];
    if (target === loop?.header) {
      loop.hasContinue = true;
      return [{ kind: 'continue' }];
    }
    if (getRequired(indexes, target) <= getRequired(indexes, source))
      return [{ kind: 'continue', label: getLabel(loopLabels, target, 'loop') }];
    if (placedBlocks.has(target)) return [{ kind: 'break', label: getLabel(breakLabels, target, 'block') }];
    return generateTree(target, next, loop);
  };

  const generateSequence = (
    generateFirst: (next?: Block) => SyntaxNode[],
    subsequentBlocks: readonly Block[] = [],
    next?: Block,
    loop?: LoopContext,
  ): SyntaxNode[] => {
    let body = generateFirst(subsequentBlocks[0] ?? next);
    subsequentBlocks.forEach((subsequentBlock, index) => {
      const label = breakLabels.get(subsequentBlock);
      if (label) body = [{ kind: 'labelled', label, body }];
      body = body.concat(generateTree(subsequentBlock, subsequentBlocks[index + 1] ?? next, loop));
    });
    return body;
  };

  const generateTree = (block: Block, next?: Block, loop?: LoopContext): SyntaxNode[] => {
    const generateBody = (bodyNext?: Block, bodyLoop?: LoopContext): SyntaxNode[] =>
      generateSequence(
        (blockNext) => generateBlock(block, (target) => generateEdge(block, target, blockNext, bodyLoop)),
        afterBlock.get(block),
        bodyNext,
        bodyLoop,
      );
    if (!dominance.loops.has(block)) return generateBody(next, loop);
    const generateLoop = (exit?: Block): SyntaxNode[] => {
      const context: LoopContext = { header: block, exit };
      const body = generateBody(block, context);
      return [extractLoopCondition({ kind: 'loop', label: loopLabels.get(block), body }, context)];
    };
    return generateSequence(generateLoop, afterLoop.get(block), next, loop);
  };
  return generateTree(blocks[0]);
}

/** Decides which blocks follow another block's code, or a loop, and are not nested in their predecessor. */
function placeBlocks(
  blocks: readonly Block[],
  { dominators, joins, loops }: Dominance,
): Record<'afterBlock' | 'afterLoop', Map<Block, Block[]>> {
  const afterBlock = new Map<Block, Block[]>();
  const exits = new Map<Block, Block[]>();
  for (const block of blocks.slice(1)) {
    const dominator = getRequired(dominators, block);
    const [header] = [...loops].find(([, body]) => body.has(dominator) && !body.has(block)) ?? [];
    if (header) exits.set(header, [...(exits.get(header) ?? []), block]);
    else if (joins.has(block)) afterBlock.set(dominator, [...(afterBlock.get(dominator) ?? []), block]);
  }
  const afterLoop = new Map<Block, Block[]>();
  for (const [header, candidates] of exits) {
    const joinedExits = candidates.filter((block) => joins.has(block));
    const mainExit =
      candidates.find((block) => dominators.get(block) === header) ?? candidates[candidates.length - 1];
    afterLoop.set(header, joinedExits.length > 0 ? joinedExits : [mainExit]);
  }
  return { afterBlock, afterLoop };
}

/** Returns a `switch (pc)` loop, which can express any control flow. Each block with several predecessors is a case. */
export function createDispatchLoop(blocks: readonly Block[]): SyntaxNode[] {
  const predecessors = findPredecessors(blocks);
  const caseNumbers = new Map([[blocks[0], blocks[0].address]]);
  const usedNumbers = new Set(caseNumbers.values());
  const generateEdge = (target: Block, depth: number): SyntaxNode[] => {
    if (getRequired(predecessors, target).length === 1 && depth < MAX_CASE_DEPTH)
      return generateCase(target, depth + 1);
    // A case is numbered by its address, unless another block has the same address.
    const pc =
      caseNumbers.get(target) ?? (usedNumbers.has(target.address) ? -caseNumbers.size : target.address);
    caseNumbers.set(target, pc);
    usedNumbers.add(pc);
    return [{ kind: 'goto', pc }];
  };
  const generateCase = (block: Block, depth = 0): SyntaxNode[] =>
    generateBlock(block, (target) => generateEdge(target, depth));
  const cases: SwitchCase[] = [];
  for (const [block, pc] of caseNumbers) cases.push([pc, generateCase(block)]);
  return [{ kind: 'dispatch', pc: blocks[0].address, cases: cases.sort(([a], [b]) => a - b) }];
}

function generateBlock(block: Block, generateEdge: (target: Block) => SyntaxNode[]): SyntaxNode[] {
  const nodes = block.statements.map((statement): SyntaxNode => ({ kind: 'statement', statement }));
  const { value: terminator, addresses } = getTerminator(block);
  const operator = getOperator(terminator);
  const [value, ...caseValues] = getOperands(terminator);
  const bodies = block.successors.map(generateEdge);
  if (operator === 'goto') return [...nodes.slice(0, -1), ...bodies[0]];
  if (operator === 'branch')
    return [
      ...nodes.slice(0, -1),
      ...createConditional({ value: negateCondition(value), addresses }, bodies[1], bodies[0]),
    ];
  if (operator !== 'switch') return nodes;
  return [
    ...nodes.slice(0, -1),
    {
      kind: 'switch',
      condition: { value, addresses },
      cases: caseValues.map((caseValue, index) => [getConstant(caseValue) ?? 0, bodies[index]]),
    },
  ];
}

const negateTest = ({ value, addresses }: Condition): Condition => ({
  value: negateCondition(value),
  addresses,
});

/** Returns an `if`. The smaller branch that ends in a jump becomes a guard clause, and the other needs no `else`. */
function createConditional(condition: Condition, body: SyntaxNode[], elseBody: SyntaxNode[]): SyntaxNode[] {
  const [isGuard, isElseGuard] = [body, elseBody].map(endsInJump);
  const isNegative = getOperator(condition.value) === '!==';
  let isElseFirst = elseBody.length > 0 && (body.length === 0 || isNegative);
  if (isGuard || isElseGuard)
    isElseFirst = isElseGuard && (!isGuard || countNodes(elseBody) < countNodes(body));
  if (isElseFirst) return createConditional(negateTest(condition), elseBody, body);
  return isGuard
    ? [{ kind: 'if', condition, body, elseBody: [] }, ...elseBody]
    : [{ kind: 'if', condition, body, elseBody }];
}

function endsInJump(nodes: readonly SyntaxNode[]): boolean {
  const lastNode = nodes.at(-1);
  if (lastNode?.kind === 'statement')
    return ['return', 'halt', 'invalid'].includes(getOperator(lastNode.statement.value) ?? '');
  return ['break', 'continue', 'goto', 'switch'].includes(lastNode?.kind ?? '');
}

/** Measures the size of `nodes`, including their expressions. */
function countNodes(nodes: readonly SyntaxNode[]): number {
  return sumBy(nodes, (node) => {
    if (node.kind === 'statement') return listNodes(node.statement.value).length;
    return (
      1 + ('body' in node ? countNodes(node.body) : 0) + (node.kind === 'if' ? countNodes(node.elseBody) : 0)
    );
  });
}

/** Turns a leading or trailing `if (condition) break;` into the condition of a `while` or `do` loop. */
function extractLoopCondition(loop: LoopNode, { hasContinue }: LoopContext): LoopNode {
  const getLoopCondition = (node: SyntaxNode | undefined): Condition | undefined => {
    if (node?.kind !== 'if' || node.elseBody.length > 0) return undefined;
    const [firstNode] = node.body;
    return firstNode?.kind === 'break' && !firstNode.label ? negateTest(node.condition) : undefined;
  };
  const { body, label } = loop;
  const precondition = getLoopCondition(body[0]);
  if (precondition) return { ...loop, precondition, body: body.slice(1) };
  // In a `do` loop, `continue` would test the condition.
  const postcondition = hasContinue || label ? undefined : getLoopCondition(body.at(-1));
  return postcondition ? { ...loop, postcondition, body: body.slice(0, -1) } : loop;
}

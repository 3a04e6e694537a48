// Dominators and natural loops. Block A dominates B if every path from the entry to B passes through A. The algorithm is
// Cooper, Harvey and Kennedy's; in a reducible graph one pass in reverse postorder is enough. An edge to a dominator is
// a back edge, and its loop contains every block that reaches it without passing through that header.
import { type Block, findPredecessors, getRequired } from './ir.ts';

export interface Dominance {
  /** The immediate dominator of each block except the entry. */
  readonly dominators: ReadonlyMap<Block, Block>;
  /** The blocks with more than one incoming edge, excluding back edges. */
  readonly joins: ReadonlySet<Block>;
  /** The blocks of each loop, by header. An outer loop precedes the loops that it contains. */
  readonly loops: ReadonlyMap<Block, ReadonlySet<Block>>;
}

/** `blocks` must be in reverse postorder. Returns undefined if a loop has more than one entry. */
export function computeDominance(blocks: readonly Block[]): Dominance | undefined {
  const indexes = new Map(blocks.map((block, index) => [block, index]));
  const getIndex = (block: Block): number => getRequired(indexes, block);
  const predecessors = findPredecessors(blocks);
  const dominators = new Map<Block, Block>();
  const findCommonDominator = (first: Block, second: Block): Block => {
    let [a, b] = [first, second];
    while (a !== b)
      [a, b] = getIndex(a) > getIndex(b) ? [getRequired(dominators, a), b] : [a, getRequired(dominators, b)];
    return a;
  };

  const joins = new Set<Block>();
  for (const block of blocks.slice(1)) {
    const sources = getRequired(predecessors, block).filter((source) => getIndex(source) < getIndex(block));
    dominators.set(block, sources.reduce(findCommonDominator));
    if (sources.length > 1) joins.add(block);
  }
  const loops = new Map<Block, Set<Block>>();
  for (const header of blocks) {
    const latches = getRequired(predecessors, header).filter(
      (source) => getIndex(source) >= getIndex(header),
    );
    if (latches.some((latch) => findCommonDominator(latch, header) !== header)) return undefined;
    const body = new Set(latches);
    for (const block of body)
      if (block !== header) for (const source of getRequired(predecessors, block)) body.add(source);
    if (body.size > 0) loops.set(header, body);
  }
  return { dominators, joins, loops };
}

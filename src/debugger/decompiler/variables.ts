// Pass 6: turns registers and stack slots into variables.
//
// A register holds many unrelated values. Each set of assignments that reach a common use (a "web") becomes a variable
// of its own. Two variables interfere if one is assigned while the other is live. The two sides of a copy are merged
// unless they interfere, as in Chaitin's register allocator, which removes most `set`, `push` and `pop` instructions.
// Finally each variable is named after its register, with a suffix if an interfering variable has that name.
import { REGISTER_COUNT } from '../../vm/words.ts';
import {
  type Block,
  createVariable,
  findPredecessors,
  getRequired,
  listTargets,
  listUses,
  rewriteExpression,
  runWorklist,
  type Statement,
} from './ir.ts';

/** The register or stack slot of each variable, indexed by its id. */
export type VariableOrigins = readonly number[];

/** Union-find over variable ids. The representative of a set is its lowest id. */
class DisjointSets {
  private readonly parents: number[] = [];

  find(id: number): number {
    let root = id;
    while (this.parents[root] !== undefined) root = this.parents[root];
    if (root !== id) this.parents[id] = root;
    return root;
  }

  merge(a: number, b: number): void {
    const roots = [this.find(a), this.find(b)];
    if (roots[0] !== roots[1]) this.parents[Math.max(...roots)] = Math.min(...roots);
  }
}

/** Calls `onStatement` for each statement of `block` in reverse. Returns the variables that are live before it. */
function scanBlock(
  block: Block,
  liveness: ReadonlyMap<Block, ReadonlySet<number>>,
  onStatement?: (statement: Statement, liveAfter: ReadonlySet<number>) => void,
): Set<number> {
  const liveVariables = new Set<number>();
  for (const successor of block.successors)
    for (const id of liveness.get(successor) ?? []) liveVariables.add(id);
  for (const statement of block.statements.toReversed()) {
    onStatement?.(statement, liveVariables);
    for (const target of listTargets(statement)) liveVariables.delete(target);
    for (const use of listUses(statement.value)) liveVariables.add(use);
  }
  return liveVariables;
}

/** Maps each block to the variables that are live before it. */
export function findLiveVariables(blocks: readonly Block[]): Map<Block, Set<number>> {
  const predecessors = findPredecessors(blocks);
  const liveness = new Map<Block, Set<number>>();
  runWorklist(blocks.toReversed(), (block, enqueue) => {
    const liveVariables = scanBlock(block, liveness);
    if (liveVariables.size !== liveness.get(block)?.size) getRequired(predecessors, block).forEach(enqueue);
    liveness.set(block, liveVariables);
  });
  return liveness;
}

function renameVariables(
  statement: Statement,
  renameUse: (id: number) => number,
  renameTarget = renameUse,
): void {
  statement.value = rewriteExpression(statement.value, (node) =>
    node.kind === 'variable' && renameUse(node.id) !== node.id ? createVariable(renameUse(node.id)) : node,
  );
  statement.targets = statement.targets.map((id) => (id === undefined ? id : renameTarget(id)));
}

/** Gives each web its own variable, and returns the origins of the new variables. The parameters get the lowest ids. */
export function splitVariables(blocks: readonly Block[], oldOrigins?: VariableOrigins): VariableOrigins {
  const origins: number[] = [];
  const addVariable = (oldId: number): number => origins.push(oldOrigins?.[oldId] ?? oldId) - 1;
  const liveness = findLiveVariables(blocks);
  const entryIds = new Map<Block, ReadonlyMap<number, number>>();
  const exitIds = new Map<Block, ReadonlyMap<number, number>>();
  for (const block of blocks) {
    const ids = new Map([...getRequired(liveness, block)].map((oldId) => [oldId, addVariable(oldId)]));
    entryIds.set(block, new Map(ids));
    const defineVariable = (oldId: number): number => getRequired(ids.set(oldId, addVariable(oldId)), oldId);
    for (const statement of block.statements)
      renameVariables(statement, (oldId) => getRequired(ids, oldId), defineVariable);
    exitIds.set(block, ids);
  }
  const webs = new DisjointSets();
  for (const [block, ids] of exitIds)
    for (const successor of block.successors)
      for (const [oldId, id] of getRequired(entryIds, successor)) webs.merge(id, getRequired(ids, oldId));
  for (const { statements } of blocks)
    for (const statement of statements) renameVariables(statement, (id) => webs.find(id));
  return origins;
}

function getCopySource({ value }: Statement): number | undefined {
  return value.kind === 'variable' ? value.id : undefined;
}

class InterferenceGraph {
  private readonly neighbours = new Map<number, Set<number>>();

  constructor(blocks: readonly Block[]) {
    const liveness = findLiveVariables(blocks);
    for (const block of blocks) {
      scanBlock(block, liveness, (statement, liveAfter) => {
        const targets = listTargets(statement);
        for (const target of targets)
          for (const otherId of [...liveAfter, ...targets])
            if (otherId !== target && otherId !== getCopySource(statement)) this.addEdge(target, otherId);
      });
    }
  }

  getNeighbours(id: number): Set<number> {
    if (!this.neighbours.has(id)) this.neighbours.set(id, new Set());
    return getRequired(this.neighbours, id);
  }

  addEdge(a: number, b: number): void {
    this.getNeighbours(a).add(b);
    this.getNeighbours(b).add(a);
  }
}

/** Merges the two sides of each copy that do not interfere, and removes the copy. Returns the updated origins. */
export function coalesceVariables(blocks: readonly Block[], oldOrigins: VariableOrigins): VariableOrigins {
  const origins = [...oldOrigins];
  const interference = new InterferenceGraph(blocks);
  const mergedSets = new DisjointSets();
  for (const statement of blocks.flatMap(({ statements }) => statements)) {
    const source = getCopySource(statement);
    if (source === undefined) continue;
    const [representativeId, mergedId] = [source, ...listTargets(statement)]
      .map((id) => mergedSets.find(id))
      .sort((a, b) => a - b);
    if (representativeId === mergedId || interference.getNeighbours(representativeId).has(mergedId)) continue;
    mergedSets.merge(representativeId, mergedId);
    for (const neighbour of interference.getNeighbours(mergedId))
      interference.addEdge(representativeId, neighbour);
    if (origins[representativeId] >= REGISTER_COUNT) origins[representativeId] = origins[mergedId];
  }
  for (const block of blocks) {
    for (const statement of block.statements) renameVariables(statement, (id) => mergedSets.find(id));
    block.statements = block.statements.filter(
      (statement) => getCopySource(statement) !== (statement.targets[0] ?? -1),
    );
  }
  return origins;
}

/** Returns names such as `r0`, `r0b`, and `s1` for a stack slot. Variables that do not interfere can share a name. */
export function nameVariables(blocks: readonly Block[], origins: VariableOrigins): Map<number, string> {
  const interference = new InterferenceGraph(blocks);
  const names = new Map<number, string>();
  for (const id of new Set(blocks.flatMap(({ statements }) => statements.flatMap(listTargets)))) {
    const usedNames = new Set([...interference.getNeighbours(id)].map((neighbour) => names.get(neighbour)));
    const baseName = origins[id] < REGISTER_COUNT ? `r${origins[id]}` : `s${origins[id] - REGISTER_COUNT}`;
    let name = baseName;
    for (let index = 1; usedNames.has(name); index++)
      name = baseName + (index < 26 ? (index + 10).toString(36) : `_${index}`);
    names.set(id, name);
  }
  return names;
}

// Selects the code to translate, and the paths to duplicate for inlining and loop formation.
//
// Every address has one shared site, which all of its predecessors can jump to. But a shared `ret`
// must look up its destination, and a loop whose body is shared with other code is not a structured loop in
// WebAssembly. So a call gets its own copy of the short paths that lead to its return address, which
// inlines the routine, and the head of a loop gets its own copy of the short paths that lead back to it.
//
// A copy only predicts the target of a `ret`: the address is still pushed, and compared. So the paths that
// were not copied can simply rejoin the shared sites, even from the middle of an inlined routine.
//
//     f:     jt r0 .deep      Each `call f` gets a copy of `jt` and `ret`, the base case. And `f` itself
//            ret              gets a copy of `jt`, `add` and `call`, which makes the descent a loop.
//     .deep: add r0 r0 -1
//            call f
//            ret
import type { Instruction } from '../instruction.ts';
import { FlowGraph } from './flow-graph.ts';
import type { Profile } from './profile.ts';

/** One location in the translated code. A routine that is inlined twice has two sites for each address. */
export interface Site {
  readonly address: number;
  /** The instructions that may be at `address`. If empty, the interpreter executes the site. */
  readonly variants: Variant[];
  /** Whether the dispatcher can transfer control to this site. Every loop contains an entry. */
  isEntry?: boolean;
}

export interface Variant {
  readonly instruction: Instruction;
  /** The fall-through successor. */
  readonly next?: Site;
  /** The target of the jump, call or return, if it is known or predicted. */
  readonly destination?: Site;
}

/** An `address` on a path, with the path's stack of unreturned `calls`. */
interface PathPoint {
  readonly address: number;
  readonly calls: readonly Instruction[];
}
type Successors = { readonly next?: PathPoint; readonly destination?: PathPoint };

/** Maximum number of instructions that a path search visits before the copy is abandoned. */
const MAX_VISITED_INSTRUCTIONS = 100;
/** Maximum number of copied instructions per program, which bounds the compilation time. */
const MAX_COPIED_INSTRUCTIONS = 2000;

/** Most points have no `calls`. Their key is a number, which is much cheaper to create and hash than a string. */
type PointKey = number | string;

const getPointKey = ({ address, calls }: PathPoint): PointKey =>
  calls.reduce<PointKey>((key, call) => `${key} ${call.address}`, address);

/** Returns the shared sites sorted by address, each followed by its copied sites. */
export function discoverCode(memory: Uint16Array, profile: Profile): Site[] {
  const graph = new FlowGraph(memory, profile);
  const sharedSites = new Map<number, Site>();
  /** Return addresses of recursive calls. Unwinding a recursion is a loop that starts at a return address. */
  const recursiveReturnAddresses = new Set<number>();
  const siteGroups: Site[][] = [];
  let copyBudget = MAX_COPIED_INSTRUCTIONS;

  for (const address of [...graph.cycleHeads, ...profile.seeds, ...profile.indirectTargets])
    ensureSharedSite(address);
  // `linkSites` adds successors to `sharedSites`, and the iteration also visits the added sites.
  for (const site of sharedSites.values()) siteGroups.push(linkSites(site, selectPointsToCopy(site.address)));
  return siteGroups.sort(([a], [b]) => a.address - b.address).flat();

  function ensureSharedSite(address: number): Site {
    const site = sharedSites.get(address) ?? {
      address,
      variants: [],
      isEntry: profile.indirectTargets.has(address),
    };
    sharedSites.set(address, site);
    return site;
  }

  /** Returns the points to copy for the shared site at `address`, starting with that site's own point. */
  function selectPointsToCopy(address: number): PathPoint[] {
    const start = { address, calls: [] };
    const [firstVariant] = graph.getVariants(address);
    const isCycleHead = graph.cycleHeads.has(address) || recursiveReturnAddresses.has(address);
    const loopPoints = isCycleHead ? findPaths(start, address) : undefined;
    return (
      loopPoints ??
      (firstVariant?.opcode.flow === 'call' ? findPaths(start, firstVariant.next) : undefined) ?? [start]
    );
  }

  /**
   * Lists the points on any path from `start` to `targetAddress`, in topological order. A path may not enter another
   * loop, or a routine that is already on its call stack.
   */
  function findPaths(start: PathPoint, targetAddress: number): PathPoint[] | undefined {
    const limit = Math.min(MAX_VISITED_INSTRUCTIONS, copyBudget);
    const reachesTargetByKey = new Map<PointKey, boolean>();
    const points: PathPoint[] = [];
    const canReachTarget = (point?: PathPoint): boolean => {
      if (!point) return false;
      if (point.address === targetAddress) return graph.getVariants(targetAddress).length > 0;
      const isRecursion = point.calls
        .slice(0, -1)
        .some((call) => profile.predictDestination(call) === point.address);
      if (isRecursion || graph.loopHeads.has(point.address)) return false;
      return reachesTargetByKey.get(getPointKey(point)) ?? visitPoint(point);
    };
    const visitPoint = (point: PathPoint): boolean => {
      const variants = graph.getVariants(point.address);
      if (reachesTargetByKey.set(getPointKey(point), false).size > limit || variants.length !== 1)
        return false;
      const { next, destination } = computeSuccessors(variants[0], point.calls, start.address);
      // Visit both successors without short-circuiting. The fall-through is visited last, so that it is laid out next.
      if (![canReachTarget(destination), canReachTarget(next)].includes(true)) return false;
      reachesTargetByKey.set(getPointKey(point), true);
      points.unshift(point);
      return true;
    };
    if (!visitPoint(start) || reachesTargetByKey.size > limit) return undefined;
    copyBudget -= points.length;
    return points;
  }

  /** Creates a site for each of `points`, using `root` for the first, and links each to its successors. */
  function linkSites(root: Site, points: PathPoint[]): Site[] {
    const sites = points.map(({ address }, index): Site => (index === 0 ? root : { address, variants: [] }));
    const copiedSites = new Map(points.map((point, index) => [getPointKey(point), sites[index]]));
    const resolveSite = (point?: PathPoint): Site | undefined =>
      point && (copiedSites.get(getPointKey(point)) ?? rejoinSharedCode(point, root));
    points.forEach(({ address, calls }, index) => {
      for (const instruction of graph.getVariants(address)) {
        const { next, destination } = computeSuccessors(instruction, calls, root.address);
        if (instruction.opcode.flow === 'call' && !destination) markReturnEntries([...calls, instruction]);
        sites[index].variants.push({
          instruction,
          next: resolveSite(next),
          destination: resolveSite(destination),
        });
      }
    });
    return sites;
  }

  /** Returns the shared site at `address`, for a path that exits the copy of `root`. */
  function rejoinSharedCode({ address, calls }: PathPoint, root: Site): Site {
    markReturnEntries(calls);
    if (address === root.address) for (const call of calls) recursiveReturnAddresses.add(call.next);
    return ensureSharedSite(address);
  }

  /** Shared code returns through the dispatcher, so the return address of each of `calls` must be an entry. */
  function markReturnEntries(calls: readonly Instruction[]): void {
    for (const call of calls) ensureSharedSite(call.next).isEntry = true;
  }

  /** Returns the successors of `instruction` on a path that started at `origin`. */
  function computeSuccessors(
    instruction: Instruction,
    calls: PathPoint['calls'],
    origin: number,
  ): Successors {
    const { flow } = instruction.opcode;
    if (flow === 'return') {
      const address = calls.at(-1)?.next ?? (recursiveReturnAddresses.has(origin) ? origin : undefined);
      return { destination: createPathPoint(address, calls.slice(0, -1)) };
    }
    const address = profile.predictDestination(instruction);
    return {
      next: flow === 'next' || flow === 'branch' ? createPathPoint(instruction.next, calls) : undefined,
      destination: createPathPoint(address, flow === 'call' ? [...calls, instruction] : calls),
    };
  }
}

function createPathPoint(address: number | undefined, calls: PathPoint['calls']): PathPoint | undefined {
  return address === undefined ? undefined : { address, calls };
}

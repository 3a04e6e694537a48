import { crc32 } from 'node:zlib';
import type { Task } from '../../common/task.ts';
import { TaskScheduler } from '../../common/task-scheduler.ts';
import type { Game } from '../../game/game.ts';
import type { HistoryEntry } from '../../game/history-entry.ts';
import type { ReferenceRun } from '../../solvers/plan.ts';
import { analyzeReachability, type ReachabilityResult } from '../../solvers/reachability.ts';
import { computeReferenceRun } from '../../solvers/whole-game.ts';
import type { WorldState } from '../../world/world-state.ts';
import type { InputCheckpoint } from './checkpoints.ts';

/** Caches the current program's reference run and the current state's plan, for hints, solvers and code checks. */
export class SolutionCache {
  /** Keyed by image checksum, because a save of the bundled game may contain a different version of the image. */
  private readonly runsByChecksum = new Map<number, ReferenceRun>();
  private readonly startedChecksums = new Set<number>();
  private cachedReachability?: {
    readonly entry: HistoryEntry;
    readonly codeCount: number;
    readonly reachability: ReachabilityResult;
  };

  constructor(private readonly game: Game) {}

  /** The reference run, if it has been computed. */
  get cachedRun(): ReferenceRun | undefined {
    return this.runsByChecksum.get(this.imageChecksum);
  }

  *getOrComputeRun(): Task<ReferenceRun> {
    const { imageChecksum } = this;
    const referenceRun = this.cachedRun ?? (yield* computeReferenceRun(this.game.history.playerRecord.image));
    this.runsByChecksum.set(imageChecksum, referenceRun);
    return referenceRun;
  }

  /** Starts computing the reference run in the background, at most once per image, and then calls `onReady`. */
  startBackgroundRun(onReady: () => void): void {
    if (!this.game.history.worldState || this.startedChecksums.has(this.imageChecksum)) return;
    this.startedChecksums.add(this.imageChecksum);
    const scheduler = new TaskScheduler();
    scheduler
      .yieldToEventLoop()
      .then(() => scheduler.run(this.getOrComputeRun()))
      .then(onReady)
      // The error is ignored, because the next `getOrComputeRun` call throws it again to a caller that reports it.
      .catch(() => {});
  }

  /**
   * Computes what is reachable from a checkpoint. The result for the last entry is cached, because one hint requests it
   * twice.
   */
  *computeReachability({ index, state }: InputCheckpoint): Task<ReachabilityResult> {
    const { entries } = this.game.history;
    const knownCodes = this.listKnownCodes();
    const { cachedReachability } = this;
    if (cachedReachability?.entry === entries[index] && cachedReachability.codeCount === knownCodes.length)
      return cachedReachability.reachability;
    const reachability = yield* analyzeReachability(state, knownCodes, yield* this.getOrComputeRun());
    if (index === entries.length - 1)
      this.cachedReachability = { entry: entries[index], codeCount: knownCodes.length, reachability };
    return reachability;
  }

  /** Faster than `computeReachability`, because planning stops at `code`. */
  *isCodeReachable(state: WorldState, code: string): Task<boolean> {
    const { plan } = yield* analyzeReachability(
      state,
      this.listKnownCodes(),
      yield* this.getOrComputeRun(),
      code,
    );
    return plan.hasCode(code);
  }

  private listKnownCodes(): string[] {
    return this.game.history.playerRecord.codes.map(({ code }) => code);
  }

  private get imageChecksum(): number {
    return crc32(this.game.history.playerRecord.image);
  }
}

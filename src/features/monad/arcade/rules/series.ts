import type { Level } from './levels.ts';
import { generateLock, type Lock } from './lock.ts';
import { getRoundPoints, Round, type RoundState } from './round.ts';

export interface SeriesState {
  seed: number;
  /** Zero-based index of the current lock. */
  index: number;
  /** The state of each visited lock, by index. */
  rounds: (RoundState | null)[];
  isOver: boolean;
}

/** Changing this value would change the locks of every seed that players have shared. */
const SEED_STRIDE = 12;

export function createSeriesState(seed: number, index = 0): SeriesState {
  return { seed, index, rounds: [], isOver: false };
}

/** A run through a fixed list of locks, each of which retains its state. */
export class Series {
  round: Round;

  constructor(
    readonly levels: readonly Level[],
    readonly state: SeriesState,
    private readonly createLock = (index: number): Lock =>
      generateLock(levels[index], state.seed * SEED_STRIDE + index),
  ) {
    this.round = this.loadRound(Math.min(state.index, levels.length - 1));
  }

  get points(): number {
    return this.state.rounds.reduce((sum, round) => sum + (round ? getRoundPoints(round) : 0), 0);
  }

  get isOver(): boolean {
    return this.state.isOver;
  }

  get isLastLock(): boolean {
    return this.state.index === this.levels.length - 1;
  }

  selectLock(index: number): void {
    this.round = this.loadRound(index);
    this.state.isOver = false;
  }

  /** Selects the next lock, or ends the run after the last one. */
  advance(): void {
    if (this.isLastLock) this.end();
    else this.selectLock(this.state.index + 1);
  }

  end(): void {
    this.state.isOver = true;
  }

  private loadRound(index: number): Round {
    const round = new Round(this.createLock(index), this.state.rounds[index]);
    this.state.rounds[index] = round.state;
    this.state.index = index;
    return round;
  }
}

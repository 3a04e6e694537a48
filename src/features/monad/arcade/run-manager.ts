import type { FeatureContext } from '../../feature-context.ts';
import { computeDailySeed, generateDailyLevels } from './rules/daily.ts';
import { LEVELS } from './rules/levels.ts';
import type { Lock } from './rules/lock.ts';
import { createRushState, Rush, type RushUnit } from './rules/rush.ts';
import { createSeriesState, Series } from './rules/series.ts';
import type { Scoreboard, Scores } from './scores.ts';
import {
  MAX_DAILIES,
  mergeStoredRuns,
  parseStoredRuns,
  type StoredRuns,
  swapDisplacedRun,
} from './stored-runs.ts';

/** A run in one of the game modes, with the scoreboard that records its score. */
export type ArcadeRun =
  | { readonly kind: 'locks'; readonly session: Series; readonly scoreboard: Scoreboard }
  | {
      readonly kind: 'daily';
      readonly session: Series;
      readonly scoreboard: Scoreboard;
      readonly date: string;
    }
  | { readonly kind: 'rush'; readonly session: Rush; readonly scoreboard: Scoreboard }
  | { readonly kind: 'custom'; readonly session: Series; readonly scoreboard?: undefined };

const MAX_RANDOM_SEED = 9999;

/** Starts and resumes runs. Non-interactive runs are not persisted and start from seed 1, so they are deterministic. */
export class RunManager {
  private readonly stored: StoredRuns;
  /** `stored` as it was last read or persisted: the base of the next merge. */
  private baseJson: string;
  private readonly unit: RushUnit;

  constructor(
    private readonly context: FeatureContext,
    private readonly scores: Scores,
  ) {
    const { frontEnd, settings } = context;
    this.stored = parseStoredRuns(frontEnd.isInteractive ? settings.values.arcade : undefined);
    this.baseJson = JSON.stringify(this.stored);
    this.unit = frontEnd.isRealTime ? 'second' : 'pull';
  }

  /** Resumes the last rush or daily run if it is unfinished; otherwise opens the lock series. */
  resumeLatest(): ArcadeRun {
    const { playing, rushes, dailies } = this.stored;
    if (playing === 'rush' && rushes[this.unit]?.left) return this.openRush();
    return Object.hasOwn(dailies, playing) && !dailies[playing].isOver
      ? this.openDaily(playing)
      : this.openLockSeries();
  }

  /**
   * Resumes the lock series, or starts a new series at `firstLevelIndex` if `seed` is defined and matches no displaced
   * run.
   */
  openLockSeries(seed?: number, firstLevelIndex = 0): ArcadeRun & { kind: 'locks' } {
    const { stored, context, scores } = this;
    if (seed !== undefined)
      stored.locks =
        swapDisplacedRun(stored.displaced.locks, seed, stored.locks) ??
        createSeriesState(seed, firstLevelIndex);
    stored.locks ??= createSeriesState(
      this.generateSeed(),
      context.frontEnd.isInteractive ? scores.firstUnopenedIndex : 0,
    );
    stored.playing = 'locks';
    return { kind: 'locks', session: new Series(LEVELS, stored.locks), scoreboard: 'total' };
  }

  openDaily(date: string): ArcadeRun {
    const { stored } = this;
    const { [date]: state = createSeriesState(computeDailySeed(date)), ...otherDailies } = stored.dailies;
    stored.dailies = Object.fromEntries([...Object.entries(otherDailies), [date, state]].slice(-MAX_DAILIES));
    stored.playing = date;
    return {
      kind: 'daily',
      session: new Series(generateDailyLevels(date), state),
      scoreboard: 'daily',
      date,
    };
  }

  /**
   * Resumes the stored rush if its budget is positive or, if `seed` is defined, the displaced rush with that seed.
   * Otherwise starts a new rush.
   */
  openRush(seed?: number): ArcadeRun {
    const { stored, unit } = this;
    const storedRush = stored.rushes[unit];
    const state =
      storedRush?.left && seed === undefined
        ? storedRush
        : (swapDisplacedRun(stored.displaced[unit], seed, storedRush) ??
          createRushState(seed ?? this.generateSeed(storedRush?.seed), unit));
    stored.rushes[unit] = state;
    stored.playing = 'rush';
    return { kind: 'rush', session: new Rush(unit, state), scoreboard: unit };
  }

  /** Lists the input line that resumes each displaced run of the mode `kind`. */
  listResumeCommands(kind: ArcadeRun['kind']): string[] {
    const { displaced } = this.stored;
    if (kind === 'rush') return displaced[this.unit].map(({ seed }) => `/rush ${seed}`);
    return kind === 'locks' ? displaced.locks.map(({ index, seed }) => `/arcade ${index + 1} ${seed}`) : [];
  }

  createCustomRun(lock: Lock): ArcadeRun {
    return { kind: 'custom', session: new Series([lock.level], createSeriesState(0), () => lock) };
  }

  generateSeed(previousSeed = 0): number {
    return this.context.frontEnd.isInteractive
      ? 1 + Math.floor(Math.random() * MAX_RANDOM_SEED)
      : previousSeed + 1;
  }

  get lockRounds(): NonNullable<StoredRuns['locks']>['rounds'] {
    return this.stored.locks?.rounds ?? [];
  }

  persist(): void {
    const { frontEnd, settings } = this.context;
    const json = JSON.stringify(this.stored);
    if (!frontEnd.isInteractive || json === this.baseJson) return;
    const [baseRuns, localRuns] = [this.baseJson, json].map((text) => parseStoredRuns(JSON.parse(text)));
    this.baseJson = json;
    settings.update('arcade', (storedValue) =>
      mergeStoredRuns(baseRuns, localRuns, parseStoredRuns(storedValue)),
    );
  }
}

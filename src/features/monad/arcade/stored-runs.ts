// The in-progress runs in the settings file: their schema, and the merge of two clients' changes.
import { isDeepStrictEqual } from 'node:util';
import { compact, differenceWith, mapValues, range, sumBy, uniqBy } from 'es-toolkit';
import * as z from 'zod/mini';
import { STAR_GOALS } from './rules/levels.ts';
import { getRoundPoints } from './rules/round.ts';

export const MAX_DAILIES = 10;
const MAX_DISPLACED_RUNS = 10;

const nonNegativeInt = z.int().check(z.gte(0));

const roundSchema = z.object({
  dials: z.array(z.int().check(z.gte(1), z.lte(9))),
  stars: z.array(z.enum(STAR_GOALS)),
  balance: z.int(),
  pulled: z.string(),
  hints: z.array(z.string()),
  isFirstTry: z.boolean(),
  isConceded: z.boolean(),
});

const seriesSchema = z.object({
  seed: nonNegativeInt,
  index: nonNegativeInt,
  rounds: z.array(z.nullable(roundSchema)),
  isOver: z.boolean(),
});

const rushSchema = z.object({
  seed: nonNegativeInt,
  index: nonNegativeInt,
  round: z.optional(roundSchema),
  points: nonNegativeInt,
  opened: nonNegativeInt,
  streak: nonNegativeInt,
  bestStreak: nonNegativeInt,
  left: z.number(),
});

const storedRunsSchema = z.object({
  /** Most recently active run: `locks`, `rush`, or the date of a daily run. */
  playing: z.string(),
  locks: z.optional(seriesSchema),
  dailies: z.record(z.string(), seriesSchema),
  /** One rush per budget unit: seconds in the full-screen UI, pulls in line mode. */
  rushes: z.object({ second: z.optional(rushSchema), pull: z.optional(rushSchema) }),
  /** Unfinished runs that conflicted with another client's run, newest first. Each can be resumed by its seed. */
  displaced: z._default(
    z.object({ locks: z.array(seriesSchema), second: z.array(rushSchema), pull: z.array(rushSchema) }),
    () => ({ locks: [], second: [], pull: [] }),
  ),
});

type StoredSeries = z.infer<typeof seriesSchema>;
type StoredRun = StoredSeries | z.infer<typeof rushSchema>;
export type StoredRuns = z.infer<typeof storedRunsSchema>;

/**
 * Returns an empty set of runs if `storedValue` fails validation. Best scores are stored separately and are unaffected.
 */
export function parseStoredRuns(storedValue: unknown): StoredRuns {
  return (
    storedRunsSchema.safeParse(storedValue).data ??
    storedRunsSchema.parse({ playing: 'locks', dailies: {}, rushes: {} })
  );
}

/** The runs of one game mode. */
interface RunGroup<Run> {
  readonly current?: Run;
  readonly displaced: Run[];
}

/** Whether `run` is unfinished and has points that discarding it would lose. */
function isResumableRun(run: StoredRun): boolean {
  return ('left' in run ? run.left > 0 : !run.isOver) && getRunPoints(run) > 0;
}

function getRunPoints(run: StoredRun): number {
  return 'points' in run ? run.points : sumBy(compact(run.rounds), getRoundPoints);
}

/**
 * Three-way merge: applies this client's changes, from `baseRuns` to `localRuns`, to `storedRuns`, which another client
 * may have changed.
 */
export function mergeStoredRuns(
  baseRuns: StoredRuns,
  localRuns: StoredRuns,
  storedRuns: StoredRuns,
): StoredRuns {
  // The current daily run is last, so that `MAX_DAILIES` never evicts it.
  const dailies = Object.entries(
    mapValues({ ...storedRuns.dailies, ...localRuns.dailies }, (_, date) =>
      mergeValue<StoredSeries | undefined>(
        baseRuns.dailies[date],
        localRuns.dailies[date],
        storedRuns.dailies[date],
        (localSeries, storedSeries) =>
          resolveSeriesConflict(baseRuns.dailies[date], localSeries, storedSeries),
      ),
    ),
  ).sort(([a], [b]) => Number(a === localRuns.playing) - Number(b === localRuns.playing));
  const mergeRuns = <Run extends StoredRun>(
    selectRuns: (runs: StoredRuns) => RunGroup<Run>,
    resolveConflict: (localRun: Run, storedRun: Run) => Run,
  ): RunGroup<Run> =>
    mergeRunGroups(selectRuns(baseRuns), selectRuns(localRuns), selectRuns(storedRuns), resolveConflict);
  const locks = mergeRuns(
    (runs) => ({ current: runs.locks, displaced: runs.displaced.locks }),
    (localSeries, storedSeries) => resolveSeriesConflict(baseRuns.locks, localSeries, storedSeries),
  );
  const [second, pull] = (['second', 'pull'] as const).map((unit) =>
    mergeRuns((runs) => ({ current: runs.rushes[unit], displaced: runs.displaced[unit] }), selectCurrentRun),
  );
  return {
    playing: localRuns.playing,
    locks: locks.current,
    dailies: Object.fromEntries(
      dailies.slice(-MAX_DAILIES).flatMap(([date, series]) => (series ? [[date, series]] : [])),
    ),
    rushes: { second: second.current, pull: pull.current },
    displaced: { locks: locks.displaced, second: second.displaced, pull: pull.displaced },
  };
}

/** If both clients changed the current run, the run that `resolveConflict` rejects is added to `displaced`. */
function mergeRunGroups<Run extends StoredRun>(
  baseGroup: RunGroup<Run>,
  localGroup: RunGroup<Run>,
  storedGroup: RunGroup<Run>,
  resolveConflict: (localRun: Run, storedRun: Run) => Run,
): RunGroup<Run> {
  const changedRuns = [
    ...differenceWith(
      compact([localGroup.current, storedGroup.current]),
      [baseGroup.current],
      isDeepStrictEqual,
    ),
    ...differenceWith(localGroup.displaced, baseGroup.displaced, isDeepStrictEqual),
  ];
  const current = mergeValue(baseGroup.current, localGroup.current, storedGroup.current, resolveConflict);
  const displaced = uniqBy([...changedRuns, ...storedGroup.displaced], ({ seed }) => seed).filter(
    (run) => run.seed !== current?.seed && isResumableRun(run),
  );
  return { current, displaced: displaced.slice(0, MAX_DISPLACED_RUNS) };
}

function selectCurrentRun<Run extends StoredRun>(localRun: Run, storedRun: Run): Run {
  return isResumableRun(storedRun) && getRunPoints(storedRun) > getRunPoints(localRun) ? storedRun : localRun;
}

/** Runs with the same seed are merged lock by lock. */
function resolveSeriesConflict(
  baseSeries: StoredSeries | undefined,
  localSeries: StoredSeries,
  storedSeries: StoredSeries,
): StoredSeries {
  if (localSeries.seed !== storedSeries.seed) return selectCurrentRun(localSeries, storedSeries);
  const rounds = range(Math.max(localSeries.rounds.length, storedSeries.rounds.length)).map(
    (index) =>
      mergeValue(
        baseSeries?.rounds[index],
        localSeries.rounds[index],
        storedSeries.rounds[index],
        (localRound, storedRound) =>
          storedRound.stars.length > localRound.stars.length ? storedRound : localRound,
      ) ?? null,
  );
  return { ...localSeries, rounds };
}

/**
 * Returns whichever of `localValue` and `storedValue` differs from `baseValue`, or calls `resolveConflict` if both
 * differ.
 */
function mergeValue<Value>(
  baseValue: Value,
  localValue: Value,
  storedValue: Value,
  resolveConflict: (localValue: NonNullable<Value>, storedValue: NonNullable<Value>) => Value,
): Value {
  if (!localValue || !storedValue) return localValue ?? storedValue;
  if (isDeepStrictEqual(localValue, baseValue)) return storedValue;
  return isDeepStrictEqual(storedValue, baseValue) ? localValue : resolveConflict(localValue, storedValue);
}

/** Returns the run in `displacedRuns` that has `seed`, if any, and replaces that element with `currentRun`. */
export function swapDisplacedRun<Run extends StoredRun>(
  displacedRuns: Run[],
  seed?: number,
  currentRun?: Run,
): Run | undefined {
  const index = displacedRuns.findIndex((run) => run.seed === seed);
  if (index < 0) return undefined;
  return displacedRuns.splice(index, 1, ...compact([currentRun]).filter(isResumableRun))[0];
}

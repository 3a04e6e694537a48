import type { Task } from '../../common/task.ts';
import {
  createLine,
  createSpan,
  formatCount,
  formatTable,
  type Line,
  type LinePart,
} from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { Listing } from '../../debugger/listing/listing.ts';
import { type CallNode, countTotalSteps, Profiler, ROOT_ROUTINE } from '../../debugger/profile.ts';
import { findLastRunEntry } from '../../game/history-entry.ts';
import { WATCHED_SLICE_INSTRUCTIONS } from '../../game/running.ts';
import { restoreSnapshot } from '../../vm/snapshot.ts';
import { type Command, parseCount } from '../command.ts';
import { allowsDrawings } from '../feature-context.ts';
import { MAX_LIST_ROWS } from './list-output.ts';
import type { DebugSession } from './session.ts';

const MAX_TRACE_STEPS = 5_000_000;
const HOT_ROUTINE_COUNT = 5;

export function createTraceCommand(session: DebugSession): Command {
  return {
    name: 'trace',
    usage: '[DEPTH]',
    summary: "Show the last turn's calls, and its hottest routines",
    run: (argument) => profileLastTurn(session, parseCount(argument, 4)),
  };
}

function* profileLastTurn(session: DebugSession, maxDepth: number): Task<Line[]> {
  const replay = findLastRunEntry(session.game.history.entries)?.replay;
  if (!replay?.stepCount) throw new UserError('There is no turn to trace yet. Play one first.');

  const listing = session.createListing();
  const profiler = new Profiler(
    restoreSnapshot(replay.startSnapshot),
    (address) => listing.analysis.findRoutine(address)?.address ?? address,
  );
  const stepCount = Math.min(replay.stepCount, MAX_TRACE_STEPS);
  for (let completedSteps = 0; completedSteps < stepCount; completedSteps += WATCHED_SLICE_INSTRUCTIONS) {
    profiler.run(Math.min(WATCHED_SLICE_INSTRUCTIONS, stepCount - completedSteps));
    yield { label: 'Tracing', fraction: completedSteps / stepCount };
  }

  const hotRoutines = [...profiler.selfStepsByRoutine]
    .sort(([, a], [, b]) => b - a)
    .slice(0, HOT_ROUTINE_COUNT);
  const formatPercentage = (instructionCount: number): string =>
    `${Math.round((100 * instructionCount) / stepCount)}%`.padStart(4);
  return [
    createLine(
      createSpan(
        'strong',
        `${stepCount < replay.stepCount ? 'Part of the turn: ' : ''}${formatCount(stepCount, 'instruction')}`,
      ),
    ),
    ...formatTable([
      ['routine', 'calls', 'instructions'].map((title) => createSpan('dim', title)),
      ...renderCallTree(listing, profiler.root, maxDepth, allowsDrawings(session.context)).slice(
        0,
        MAX_LIST_ROWS,
      ),
    ]),
    createLine(createSpan('strong', 'Hottest, by their own instructions')),
    ...formatTable(
      hotRoutines.map(([routine, selfSteps]) => [
        routine === ROOT_ROUTINE ? 'outside any call' : listing.getRoutineName(routine),
        formatPercentage(selfSteps),
        String(selfSteps),
      ]),
    ),
  ];
}

function renderCallTree(
  listing: Listing,
  caller: CallNode,
  maxDepth: number,
  isDrawn: boolean,
  indent = '',
): LinePart[][] {
  if (maxDepth === 0) return [];
  return [...caller.callees.values()].flatMap((node, index) => {
    const isLast = index === caller.callees.size - 1;
    const name = createLine(
      isDrawn ? createSpan('dim', indent + (isLast ? '└ ' : '├ ')) : '',
      listing.getRoutineName(node.routine),
      isDrawn || caller.routine === ROOT_ROUTINE
        ? ''
        : `, called by ${listing.getRoutineName(caller.routine)}`,
    );
    // A routine that was already active at the start of the replay has a `callCount` of 0.
    const row = [name, String(node.callCount || '').padStart(5), String(countTotalSteps(node)).padStart(12)];
    return [row, ...renderCallTree(listing, node, maxDepth - 1, isDrawn, indent + (isLast ? '  ' : '│ '))];
  });
}

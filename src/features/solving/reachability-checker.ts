// Detects codes and endings that are unreachable on the current branch, and finds the undo step that made them
// unreachable.

import type { Task } from '../../common/task.ts';
import { createLine, createSpan, type Line, parseInlineMarkup } from '../../common/text.ts';
import type { Fact } from '../../game/facts.ts';
import type { Game } from '../../game/game.ts';
import type { ObservedCode } from '../../game/player-record.ts';
import { DEFAULT_TURN_TOLERANCE } from '../../game/saving/branch-summary.ts';
import { checkCode } from '../../solvers/code-check.ts';
import type { FoundCode, ReferenceRun } from '../../solvers/plan.ts';
import type { ReachabilityResult } from '../../solvers/reachability.ts';
import { findConnectedRooms, listReachableItems } from '../../solvers/routes.ts';
import { NO_ROUTE_MESSAGE } from '../../solvers/whole-game.ts';
import type { RoomGraph } from '../../world/room-graph.ts';
import type { WorldState } from '../../world/world-state.ts';
import { findInputCheckpoint, type InputCheckpoint } from './checkpoints.ts';
import { findLastAcceptableCheckpoint } from './history-search.ts';
import { buildPlayerKnowledge, hasSeenItem, quoteRoomName } from './knowledge.ts';
import { isDark } from './obstacle.ts';
import { findHintProvider, HINT_PROVIDERS } from './puzzles/hint-providers.ts';
import type { SolutionCache } from './solution-cache.ts';

export interface ReachabilityWarning {
  /** The problem, its cause and the recovery instructions. */
  readonly text: Line;
  /** The incorrect code that the warning refers to, if any. */
  readonly wrongCode?: string;
}

export class ReachabilityChecker {
  constructor(
    private readonly game: Game,
    private readonly solutions: SolutionCache,
  ) {}

  /**
   * Returns the warnings to print, and records each lost code as explained. If `detailLevel` is `once`, the lost codes
   * that have been explained before share one short line.
   */
  *findWarnings(detailLevel: 'full' | 'once'): Task<ReachabilityWarning[]> {
    const { entries, playerRecord, worldState, status } = this.game.history;
    const checkpoint = findInputCheckpoint(entries, entries.length - 1);
    // A game that was loaded mid-turn cannot be analysed until that turn ends.
    if (!worldState || (!checkpoint && status.kind === 'budget')) return [];
    const referenceRun = yield* this.solutions.getOrComputeRun();
    const reachability = checkpoint && (yield* this.solutions.computeReachability(checkpoint));
    if (!checkpoint || !reachability || reachability.isUnwinnable) {
      const { headline, recoveryText } = yield* this.explainUnwinnableGame();
      return [{ text: createLine(createSpan('bad', headline), ' ', parseInlineMarkup(recoveryText)) }];
    }

    const warnings: ReachabilityWarning[] = [];
    let explainedCount = 0;
    for (const expectedCode of referenceRun.codes) {
      if (playerRecord.codes.some(({ code }) => code === expectedCode.code)) continue;
      const wrongCode = findSubstituteCode(expectedCode, playerRecord.codes, referenceRun);
      if (wrongCode && checkCode(wrongCode.code, referenceRun).kind === 'unknown') continue;
      const isReachable = reachability.plan.hasCode(expectedCode.code);
      if (isReachable && !wrongCode) continue;
      const fact: Fact = { kind: 'lossExplained', codeName: expectedCode.name };
      if (!isReachable && detailLevel === 'once' && playerRecord.facts.has(fact)) {
        explainedCount++;
        continue;
      }
      const recoveryText = isReachable
        ? 'The right one can still be found.'
        : yield* this.describeCodeRecovery(expectedCode);
      const cause = wrongCode
        ? renderWrongCodeWarning(wrongCode)
        : this.renderLostCodeWarning(expectedCode, checkpoint.state);
      warnings.push({
        text: createLine(cause, ' ', parseInlineMarkup(recoveryText)),
        wrongCode: wrongCode?.code,
      });
      if (!isReachable) playerRecord.facts.add(fact);
    }
    return explainedCount > 0 ? [...warnings, { text: renderLossReminder(explainedCount) }] : warnings;
  }

  /** Describes a game that has ended or cannot be won. `recoveryText` gives the cause and the undo count, as markup. */
  *explainUnwinnableGame(): Task<{ headline: string; recoveryText: string }> {
    const { entries, playerRecord, worldState } = this.game.history;
    const checkpoint = findInputCheckpoint(entries, entries.length - 1);
    const reachability = checkpoint && (yield* this.solutions.computeReachability(checkpoint));
    const recoveryCheckpoint = yield* this.findWinnableCheckpoint();
    // A patched puzzle may still be passable, but then produces an incorrect code.
    const goalText = reachability?.failure === NO_ROUTE_MESSAGE ? 'won' : 'won with every code';
    const headline = reachability ? `The game cannot be ${goalText} from here.` : 'The game is over.';
    const nextState =
      recoveryCheckpoint && (findInputCheckpoint(entries, recoveryCheckpoint.index + 1)?.state ?? worldState);
    const cause =
      (nextState &&
        explainLosingMove(recoveryCheckpoint.state, nextState, playerRecord.roomGraph, reachability)) ??
      explainUnwinnableState(reachability);
    return { headline, recoveryText: `${cause} ${this.formatUndoSuggestion(recoveryCheckpoint)}` };
  }

  /** Returns the undo suggestion after a death, as markup, or undefined if no history entry is winnable. */
  *describeRecovery(): Task<string | undefined> {
    const checkpoint = yield* this.findWinnableCheckpoint();
    return checkpoint && `${this.formatUndoSuggestion(checkpoint)} \`/restart\` begins again.`;
  }

  private findWinnableCheckpoint(): Task<InputCheckpoint | undefined> {
    const { game, solutions } = this;
    return findLastAcceptableCheckpoint(game.history.entries, function* (checkpoint) {
      return !(yield* solutions.computeReachability(checkpoint)).isUnwinnable;
    });
  }

  private renderLostCodeWarning({ name }: FoundCode, state: WorldState): Line {
    const isSeen = hasSeenItem(buildPlayerKnowledge(this.game, state), name);
    const cause =
      findHintProvider(name)?.lostCodeReason ?? `you had not used the ${name}, and cannot get back to it`;
    return createLine(createSpan('bad', 'A code is lost'), isSeen ? `: ${cause}.` : '.');
  }

  /**
   * Returns the undo suggestion for a lost code. For a long undo it suggests `/save` first, because a load retains all
   * observed codes.
   */
  private *describeCodeRecovery({ name, code }: FoundCode): Task<string> {
    const { game, solutions } = this;
    const { entries, currentEntry } = game.history;
    const checkpoint = yield* findLastAcceptableCheckpoint(
      entries,
      ({ state }) => solutions.isCodeReachable(state, code),
      // A code that an item produces has the item's name, and is usually lost because the item is no longer reachable.
      (state) => listReachableItems(state).some((item) => item.name === name),
    );
    const isLongUndo =
      checkpoint && currentEntry.turn - entries[checkpoint.index].turn > DEFAULT_TURN_TOLERANCE;
    const saveSuggestion = isLongUndo
      ? ' If you `/save` first, you can `/load` your way back here and keep the code.'
      : '';
    return this.formatUndoSuggestion(checkpoint) + saveSuggestion;
  }

  private formatUndoSuggestion(recoveryCheckpoint?: InputCheckpoint): string {
    if (!recoveryCheckpoint)
      return '`/undo` does not go back far enough to fix that: `/load` an earlier save, or `/restart`.';
    const { entries } = this.game.history;
    const { index, state } = recoveryCheckpoint;
    const roomName = quoteRoomName(buildPlayerKnowledge(this.game, state), state.roomAddress);
    const undoCount = entries.length - 1 - index;
    return `\`/undo ${undoCount}\` goes back to ${roomName}, just before you typed "${entries[index + 1].label}".`;
  }
}

function renderLossReminder(lostCount: number): Line {
  const headline = lostCount === 1 ? 'A code is lost:' : `${lostCount} codes are lost:`;
  return createLine(createSpan('bad', headline), parseInlineMarkup(' see `/hint list`.'));
}

/** `stateBefore` is the last winnable state, and `stateAfter` is its successor. */
function explainLosingMove(
  stateBefore: WorldState,
  stateAfter: WorldState,
  roomGraph: RoomGraph,
  reachability?: ReachabilityResult,
): string | undefined {
  if (stateBefore.roomAddress === stateAfter.roomAddress) return undefined;
  if (isDark(stateBefore)) return 'You went on into the dark without a light.';
  const hasLostLight = roomGraph.rooms.some(
    ({ address }) => isDark(stateAfter.withRoom(address)) && !isDark(stateBefore.withRoom(address)),
  );
  if (hasLostLight) return 'You were left in the dark without a light.';
  const isTrapped =
    reachability?.failure === NO_ROUTE_MESSAGE &&
    !findConnectedRooms(stateAfter).has(stateBefore.roomAddress);
  return isTrapped
    ? `There is no way back from "${stateAfter.room.title}", and nothing ahead leads to the end.`
    : undefined;
}

/** `reachability` is undefined if the game has ended. */
function explainUnwinnableState(reachability?: ReachabilityResult): string {
  if (!reachability) return 'Something that you did was fatal.';
  // A failure after the plan's first subgoal could name a puzzle that the player has not seen.
  if (
    reachability.failure &&
    reachability.failure !== NO_ROUTE_MESSAGE &&
    reachability.plan.subgoals.length === 0
  )
    return reachability.failure;
  return 'Nothing that you can still reach leads to the end.';
}

export function renderWrongCodeWarning(observedCode: ObservedCode): Line {
  const name = observedCode.mirrored ? 'The last code' : `The code ${observedCode.code}`;
  return createLine(createSpan('bad', `${name} is wrong`), `: ${explainWrongCode(observedCode)}.`);
}

export function explainWrongCode(observedCode: ObservedCode): string {
  const reasons = HINT_PROVIDERS.flatMap((provider) => provider.explainWrongCode?.(observedCode) ?? []);
  return reasons[0] ?? 'memory was probably changed before it was shown';
}

/**
 * Finds the latest of `observedCodes` that has the same room or mirroring as `expectedCode` but is not verified as
 * correct.
 */
export function findSubstituteCode(
  expectedCode: FoundCode,
  observedCodes: readonly ObservedCode[],
  referenceRun: ReferenceRun,
): ObservedCode | undefined {
  return observedCodes.findLast(({ code, mirrored, place: roomTitle }) => {
    const hasSameOrigin = expectedCode.mirrored
      ? mirrored
      : !mirrored && roomTitle === expectedCode.roomTitle;
    return hasSameOrigin && checkCode(code, referenceRun).kind !== 'right';
  });
}

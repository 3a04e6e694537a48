import type { Line } from '../../../common/text.ts';
import type { Fact } from '../../../game/facts.ts';
import type { Subgoal } from '../../../solvers/plan.ts';
import type { WorldState } from '../../../world/world-state.ts';
import type { PlayedTurn } from '../checkpoints.ts';
import type { PlayerKnowledge } from '../knowledge.ts';

export interface HintStep {
  /** Identifies the step within its obstacle. It is written to saves, so it must not change when `text` is reworded. */
  readonly id: string;
  /** Backticks mark commands. May contain newlines. */
  readonly text: string;
  /** True if the player has already done what the step advises, so that it is skipped. Never true for the last step. */
  readonly isFollowed?: boolean;
}

export interface Hint {
  /** Feedback on an attempt in progress, which is printed with every step. */
  readonly statusText?: string;
  /** Ordered from least to most specific. No step names an item, room or puzzle that the player has not seen. */
  readonly steps: readonly HintStep[];
  readonly answer: string;
}

/** A take, use or walk subgoal between puzzles. */
export interface ItemSubgoal {
  readonly subgoal: Subgoal;
  /** Address of the last visited room on the route, if the subgoal is in an unvisited room. */
  readonly frontierRoom?: number;
}

/** Puzzle-specific hint text for an `ItemSubgoal`. */
export interface SubgoalHint {
  /** Describes the obstacle that blocks the player, or that has just been removed. */
  readonly obstacleText?: string;
  /** See `Hint.statusText`. */
  readonly statusText?: string;
  readonly strategyStep?: HintStep;
  /** True if the subgoal is a step towards solving the puzzle, which is then the player's obstacle. */
  readonly isPartOfPuzzle?: boolean;
}

/** The command and VM state with which a code was printed. */
export interface CodeContext {
  readonly command: string;
  readonly mirrored: boolean;
  readonly r7: number;
}

/**
 * Provides one puzzle's hints and clues. `referenceFindings` is undefined if the reference run did not solve the
 * puzzle.
 */
export interface HintProvider<Findings = unknown> {
  /** The `name` of the `Puzzle` whose solver produces `Findings`. */
  readonly puzzleName: string;
  /** Whether the player has seen enough of the puzzle that its name is not a spoiler. */
  isSeen(knowledge: PlayerKnowledge, referenceFindings?: Findings): boolean;
  /** Creates the hint for a player who has all required items. `commands` is the input that solves the puzzle. */
  createHint(findings: Findings, knowledge: PlayerKnowledge, commands: string): Hint;
  /** Returns undefined unless the puzzle is relevant to `itemSubgoal`. */
  getSubgoalHint(
    itemSubgoal: ItemSubgoal,
    knowledge: PlayerKnowledge,
    referenceFindings?: Findings,
  ): SubgoalHint | undefined;
  /** Returns the facts to record from a finished `turn`. */
  extractTurnFacts?(turn: PlayedTurn): Fact[];
  /** Returns the facts to record from an input `line` that is about to be executed in `state`. */
  extractInputFacts?(line: string, state: WorldState): Fact[];
  /** Renders what the player has discovered, or returns undefined if this is not the current puzzle. */
  renderClues?(knowledge: PlayerKnowledge, referenceFindings?: Findings): Line[] | undefined;
  /** Returns the likely cause of an incorrect code, or undefined if the code does not belong to this puzzle. */
  explainWrongCode?(codeContext: CodeContext): string | undefined;
  /** Explains why the code with this puzzle's name is unreachable. */
  readonly lostCodeReason?: string;
}

import { createLine, createSpan, type Line, parseInlineMarkup } from '../../common/text.ts';
import type { Game } from '../../game/game.ts';
import type { HistoryEntry } from '../../game/history-entry.ts';
import { getPuzzleFindings } from '../../solvers/plan.ts';
import { type Command, UsageError } from '../command.ts';
import type { FeatureContext } from '../feature-context.ts';
import { findInputCheckpoint } from './checkpoints.ts';
import { buildPlayerKnowledge } from './knowledge.ts';
import { HINT_PROVIDERS } from './puzzles/hint-providers.ts';
import type { SolutionCache } from './solution-cache.ts';

interface PuzzleClues {
  /** Name of the current puzzle, if there is one. */
  readonly puzzleName?: string;
  readonly lines: readonly Line[];
}

const NO_CLUES: PuzzleClues = { lines: [[createSpan('dim', 'Nothing to keep track of here.')]] };

export class CluesPaneModel {
  /** The content and the history entry that it was computed for; undefined while the pane is closed. */
  private content?: PuzzleClues & { readonly entry: HistoryEntry };

  constructor(
    private readonly game: Game,
    private readonly solutions: SolutionCache,
  ) {}

  get isOpen(): boolean {
    return this.content !== undefined;
  }

  open(): void {
    this.content = { ...this.collectClues(), entry: this.game.history.currentEntry };
  }

  close(): void {
    this.content = undefined;
  }

  /** Recomputes the content if the pane is open and the game state has changed. */
  refresh(): void {
    if (this.content && this.content.entry !== this.game.history.currentEntry) this.open();
  }

  /** The clues to display. Undefined while the pane is closed or there is no current puzzle. */
  get visibleClues(): PuzzleClues | undefined {
    return this.content?.puzzleName ? this.content : undefined;
  }

  collectClues(): PuzzleClues {
    const { entries } = this.game.history;
    const checkpoint = findInputCheckpoint(entries, entries.length - 1);
    if (!checkpoint) return NO_CLUES;
    const knowledge = buildPlayerKnowledge(this.game, checkpoint.state);
    for (const { puzzleName, renderClues } of HINT_PROVIDERS) {
      const lines = renderClues?.(knowledge, getPuzzleFindings(puzzleName, this.solutions.cachedRun));
      if (lines) return { puzzleName, lines };
    }
    return NO_CLUES;
  }
}

export function createCluesCommand(
  context: FeatureContext,
  solutions: SolutionCache,
  pane: CluesPaneModel,
): Command {
  return {
    name: 'clues',
    usage: '[off]',
    summary: 'Show your findings for the current puzzle',
    details: [
      'It records your findings for the current puzzle, and solves nothing. On the screen it opens a pane, which stays up to date until `/clues off`.',
    ],
    complete: () => ['off'],
    *run(argument) {
      if (argument.toLowerCase() === 'off') {
        pane.close();
        return [parseInlineMarkup('The Clues pane is closed. `/clues` reopens it.')];
      }
      if (argument !== '') throw new UsageError();
      yield* solutions.getOrComputeRun();
      if (context.frontEnd.hasScreen && !pane.isOpen) {
        pane.open();
        return [
          parseInlineMarkup(
            'The Clues pane now follows your play. `/clues` again prints it, and `/clues off` closes it.',
          ),
        ];
      }
      const { puzzleName, lines } = pane.collectClues();
      return [...(puzzleName ? [createLine(createSpan('strong', `Clues: ${puzzleName}`))] : []), ...lines];
    },
  };
}

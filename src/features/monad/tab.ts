import { basename } from 'node:path';
import type { KeyTable } from '../../common/key-table.ts';
import type { PaneContent } from '../../common/pane.ts';
import type { Task } from '../../common/task.ts';
import { createLine, createSpan, type Line, parseInlineMarkup, toPlainText } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { Transcript } from '../../game/transcript.ts';
import type { CommandOutput, CommandResult } from '../command.ts';
import type { Tab } from '../feature.ts';
import type { FeatureContext } from '../feature-context.ts';
import { Arcade } from './arcade/arcade.ts';
import { renderArcadePane } from './arcade/pane.ts';
import { ARCADE_KEYS, DIAL_KEYS, WORKBENCH_KEYS } from './keys.ts';
import { IncomingProgram } from './loading/incoming-program.ts';
import { type LoadedProgram, parseProgramText } from './loading/program-file.ts';
import { renderWorkbenchDiagram } from './workbench/diagram.ts';
import { createWorkbenchSaver, loadWorkbench } from './workbench/persistence.ts';
import { Workbench } from './workbench/workbench.ts';

/** Size at which line mode renders the diagrams. */
const LINE_MODE_SIZE = { width: 78, height: 24 };

const INTRODUCTION_MESSAGE = 'This is Advent of Code 2021, day 24. It is separate from the adventure.';
const PLAY_INSTRUCTIONS = 'Type a number to try it, or `d2=7` to turn one dial. `/help` lists the rest.';
const OPEN_INSTRUCTIONS = 'For your own puzzle input, paste it or type `/monad FILE`.';
const WELCOME_MESSAGE =
  'Find the digits that leave z at 0. Nothing is given away until you ask for a `/hint`.';

/** Commands that may be typed without the slash. */
const BARE_COMMAND_PATTERN = /^(pull|hint|next|solve|scores|rush|daily|help|quit)$/i;

/** The MONAD tab. Its state is retained while another tab is active. */
export class MonadTab implements Tab {
  readonly id = 'monad';
  readonly title = 'MONAD';
  readonly command = 'monad';
  readonly modes = ['arcade', 'workbench'];
  readonly isSeparateFromGame = true;
  /** This tab's output, independent of any game's transcript. */
  readonly transcript = new Transcript();
  readonly incomingProgram: IncomingProgram;
  isWorkbenchActive: boolean;
  private openedWorkbench?: Workbench;
  private startedArcade?: Arcade;
  /** Whether `arcade` has been accessed, and so may have changed, since it was last suspended. */
  private isArcadeInUse = false;
  private readonly saveWorkbench: ReturnType<typeof createWorkbenchSaver>;

  constructor(readonly context: FeatureContext) {
    const { isInteractive } = context.frontEnd;
    this.incomingProgram = new IncomingProgram(isInteractive);
    this.saveWorkbench = createWorkbenchSaver(context.settings);
    this.isWorkbenchActive = isInteractive && context.settings.values.workbench?.isShown === true;
  }

  /**
   * The most recently opened program, from this session or an earlier one. Non-interactive sessions do not restore it.
   */
  get workbench(): Workbench | undefined {
    if (this.context.frontEnd.isInteractive) this.openedWorkbench ??= loadWorkbench(this.context.settings);
    return this.openedWorkbench;
  }

  get arcade(): Arcade {
    this.startedArcade ??= new Arcade(this.context);
    this.isArcadeInUse = true;
    return this.startedArcade;
  }

  get mode(): 'arcade' | 'workbench' {
    return this.isWorkbenchActive && this.workbench ? 'workbench' : 'arcade';
  }

  get keyTables(): KeyTable[] {
    return [DIAL_KEYS, this.mode === 'arcade' ? ARCADE_KEYS : WORKBENCH_KEYS];
  }

  get placeholder(): string {
    if (this.mode === 'workbench') return 'a model number, ? for a hint, or paste another program';
    return 'Stuck on your own puzzle input? Paste it here, or type /monad FILE';
  }

  /** The model that the tab currently displays. */
  get activity(): Arcade | Workbench {
    return (this.isWorkbenchActive && this.workbench) || this.arcade;
  }

  /** Switches to this tab and opens the program in `file`, if given. */
  show(file?: { readonly path: string; readonly program: LoadedProgram }): CommandOutput {
    this.context.showTab(this.id);
    const openingLines = file ? this.openProgram(basename(file.path), file.program) : [];
    const instructions = [PLAY_INSTRUCTIONS, ...(this.mode === 'arcade' ? [OPEN_INSTRUCTIONS] : [])].map(
      parseInlineMarkup,
    );
    return [
      ...this.context.renderTextFallback(() => this.renderIntroduction()),
      ...this.prependDiagram([...openingLines, ...this.context.renderTextFallback(() => instructions)]),
    ];
  }

  /** Renders `INTRODUCTION_MESSAGE` until the player has opened a lock or a program. */
  renderIntroduction(): Line[] {
    return this.mode === 'arcade' && !this.arcade.scores.hasAnyScore
      ? [createLine(INTRODUCTION_MESSAGE)]
      : [];
  }

  /** Opens `program` on the workbench and returns a welcome message or its `warnings`. */
  openProgram(name: string, { program, warnings }: LoadedProgram): Line[] {
    this.openedWorkbench = new Workbench(name, program);
    this.isWorkbenchActive = true;
    if (warnings.length === 0) return [parseInlineMarkup(WELCOME_MESSAGE)];
    return warnings.map((warning) => createLine(createSpan('bad', 'Warning: '), warning));
  }

  /** Switches to this tab and opens the pasted `text` as a program. */
  openPastedProgram(text: string): CommandOutput {
    this.context.showTab(this.id);
    this.context.appendEntry({ source: 'player', text: '(a pasted program)' });
    return this.prependDiagram(
      this.openProgram('pasted program', parseProgramText('The pasted program', text)),
    );
  }

  /** Persists the workbench for the next session. */
  persistWorkbench(): void {
    if (this.openedWorkbench && this.context.frontEnd.isInteractive)
      this.saveWorkbench(this.openedWorkbench, this.isWorkbenchActive);
  }

  /** Suspends the arcade, including the rush clock, unless it is visible. */
  pauseUnlessShown(): void {
    const isShown = !this.context.hasQuit && this.context.tab === this && this.mode === 'arcade';
    if (isShown || !this.isArcadeInUse) return;
    this.isArcadeInUse = false;
    this.startedArcade?.suspend();
  }

  /**
   * Buffers `text`, from any tab, if it is a program line, and returns whether it did. Any other line ends the program.
   */
  acceptProgramLine(text: string): boolean {
    if (!this.incomingProgram.acceptLine(text.trim())) {
      this.finishIncomingProgram();
      return false;
    }
    if (this.incomingProgram.length === 1) this.context.showTab(this.id);
    return true;
  }

  /** Opens the lines buffered so far. More lines may follow. */
  openIncomingProgram(): void {
    const text = this.incomingProgram.consumeChangedText();
    if (text) this.context.printLines(this.openPastedProgram(text));
  }

  finishIncomingProgram(): void {
    try {
      this.openIncomingProgram();
    } finally {
      this.incomingProgram.clear();
    }
  }

  /** Handles an input line in this tab that is not a `/command`. */
  handleLine(input: string): CommandResult {
    const text = input.trim();
    if (text !== '') this.context.appendEntry({ source: 'player', text });
    if (/^($|#|\/\/)/.test(text)) return;

    const { activity } = this;
    const inputKind = activity.dials.applyInput(text);
    if (inputKind) {
      if (activity instanceof Workbench) return this.checkDials(activity);
      return this.prependDiagram(inputKind === 'number' ? activity.pullLock() : []);
    }
    if (text === '?') return this.context.runCommand('hint');
    if (BARE_COMMAND_PATTERN.test(text)) return this.context.runCommand(text);
    throw new UserError('Type a model number, a setting such as `d2=7`, or `/help`.');
  }

  /** Prepends the current diagram to `output` in line mode. The full-screen UI displays it separately. */
  prependDiagram(output: readonly Line[] = []): readonly Line[] {
    return [...this.context.renderTextFallback(() => this.renderDiagram()), ...output];
  }

  private renderDiagram(): readonly Line[] {
    const { activity } = this;
    const { title, note, lines }: PaneContent =
      activity instanceof Arcade
        ? renderArcadePane(activity, LINE_MODE_SIZE)
        : {
            title: activity.name,
            lines: renderWorkbenchDiagram(activity, LINE_MODE_SIZE.width, LINE_MODE_SIZE.height),
          };
    const heading = createLine(createSpan('title', note ? `${title}   ${note}` : `${title}`));
    return [heading, ...lines.filter((row) => toPlainText(row).trim() !== '')];
  }

  private *checkDials(workbench: Workbench): Task<CommandOutput> {
    return this.prependDiagram(yield* workbench.checkDials());
  }
}

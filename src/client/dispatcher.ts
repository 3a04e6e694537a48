import type { Task } from '../common/task.ts';
import { createLine, formatCount, type Line } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import {
  type CommandOutput,
  invokeCommand,
  isClientCommand,
  resolveCommandResult,
  splitFirstWord,
} from '../features/command.ts';
import type { FeatureContext } from '../features/feature-context.ts';
import { findChoice, type Question, renderNumberedChoices } from './question.ts';
import { findSeparatorIndexes } from './separators.ts';

export const MAX_LINE_LENGTH = 10_000;

/** Routes each input line to the pending question, a client command, or the current tab. */
export class Dispatcher {
  private pendingQuestion?: Question;

  constructor(private readonly context: FeatureContext) {}

  /** The question that the next line may answer. */
  get question(): Question | undefined {
    return this.pendingQuestion;
  }

  /**
   * Sets `question` as pending and returns its lines. The choices are listed only in line mode; the full-screen UI
   * shows a menu.
   */
  askQuestion(question: Question): Line[] {
    this.pendingQuestion = question;
    return [
      createLine(question.text),
      ...this.context.renderTextFallback(() => renderNumberedChoices(question)),
    ];
  }

  cancelQuestion(): void {
    this.pendingQuestion = undefined;
  }

  *execute(text: string): Task<void> {
    const { context } = this;
    if (text.length > MAX_LINE_LENGTH)
      throw new UserError(`The input line is longer than ${formatCount(MAX_LINE_LENGTH, 'character')}.`);
    const choice = this.pendingQuestion && findChoice(this.pendingQuestion, text);
    this.cancelQuestion();
    if (choice) return context.printLines(yield* resolveCommandResult(choice.onSelect()));

    for (const feature of context.registry.features) {
      const task = feature.interceptLine?.(text);
      if (task) return context.printLines(yield* task);
    }

    for (let rest: string | undefined = text; rest !== undefined && !context.hasQuit; ) {
      const [firstCommand, remainder] = this.splitFirstCommand(rest);
      const trimmedCommand = firstCommand.trim();
      context.printLines(
        yield* resolveCommandResult(
          isClientCommand(trimmedCommand)
            ? this.runCommandLine(trimmedCommand)
            : context.tab.handleLine(firstCommand),
        ),
      );
      rest = this.question || !remainder?.trim() ? undefined : remainder;
      if (rest) yield { label: 'Playing' };
    }
  }

  /** Executes `link`, which may contain a name from the binary and so is never split or treated as an answer. */
  *followLink(link: string): Task<void> {
    const { context } = this;
    this.cancelQuestion();
    context.printLines(
      yield* resolveCommandResult(
        isClientCommand(link) ? this.runCommandLine(link) : context.tab.followLink?.(link),
      ),
    );
  }

  *runCommand(name: string, argument: string): Task<void> {
    const { context } = this;
    context.printLines(yield* invokeCommand(context.registry.requireCommand(context.tab, name), argument));
  }

  /** Splits `text` at its first `;`, unless the semicolon may belong to the command or its argument. */
  private splitFirstCommand(text: string): [first: string, rest?: string] {
    const { registry, tab } = this.context;
    const trimmedText = text.trim();
    const isCommand = isClientCommand(trimmedText);
    const [separatorIndex = -1] = findSeparatorIndexes(text);
    const isCompound = isCommand
      ? !registry.findCommand(tab, splitFirstWord(trimmedText.slice(1))[0])?.isVerbatim
      : tab.isCompoundLine?.(trimmedText);
    return separatorIndex >= 0 && isCompound
      ? [text.slice(0, separatorIndex), text.slice(separatorIndex + 1)]
      : [text];
  }

  private *runCommandLine(text: string): Task<CommandOutput> {
    const { context } = this;
    const [name, argument] = splitFirstWord(text.slice(1));
    context.appendEntry({ source: 'player', text });
    return yield* invokeCommand(context.registry.requireCommand(context.tab, name || 'help'), argument);
  }
}

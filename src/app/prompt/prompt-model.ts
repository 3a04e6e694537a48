import type { Client } from '../../client/client.ts';
import { type Completion, listCompletions } from '../../client/completion.ts';
import type { Question } from '../../client/question.ts';
import { type Command, isClientCommand, splitFirstWord } from '../../features/command.ts';
import { PROMPT_KEYS } from '../../features/global-keys.ts';
import { listLatestSuggestions } from '../../features/transcript/suggestions.ts';
import type { PromptHandle } from '../../tui/contexts.ts';
import { dispatchKey } from '../../tui/key-handlers.ts';
import type { Key } from '../../tui/terminal/keys.ts';
import { HistorySearch } from './history-search.ts';
import { QUESTION_KEYS } from './keys.ts';
import { LineEditor } from './line-editor.ts';

/** A selection menu. With a `title` it is a list above the prompt; without one it is a row below the prompt. */
export interface MenuState {
  readonly title?: string;
  readonly options: readonly { readonly label: string; readonly detail?: string }[];
  /** If the commands do not fit in a list, their names form a grid, and the status row describes the selected one. */
  readonly isCommandMenu?: boolean;
  /** -1 if nothing is selected. */
  readonly selectedIndex: number;
}

/**
 * A line editor with Tab completion, history search, and a menu for pending questions. It is outside React state,
 * because readline stores the line and a paste delivers thousands of keys between two renders.
 */
export class PromptModel implements PromptHandle {
  readonly editor: LineEditor;
  /** The completions that Tab cycles through. */
  private completionCycle?: { readonly options: readonly Completion[]; selectedIndex: number };
  private answer?: { readonly question: Question; readonly selectedIndex: number };
  search?: HistorySearch;
  private clearedText?: string;

  constructor(
    private readonly client: Client,
    history: readonly string[],
    onLine?: (text: string) => void,
  ) {
    this.editor = new LineEditor(history, (text) => {
      onLine?.(text);
      client.submit(text);
    });
  }

  get text(): string {
    return this.editor.text;
  }

  get placeholder(): string {
    if (this.search) return 'part of an earlier line';
    return this.getCurrentAnswer() ? 'choose above, or type something else' : this.client.tab.placeholder;
  }

  get menu(): MenuState | undefined {
    const answer = this.getCurrentAnswer();
    if (answer)
      return {
        title: answer.question.text,
        options: answer.question.choices,
        selectedIndex: answer.selectedIndex,
      };
    const { completionCycle } = this;
    return completionCycle?.options[0].detail
      ? { ...completionCycle, title: 'Commands', isCommandMenu: true }
      : completionCycle;
  }

  get isAnswering(): boolean {
    return this.getCurrentAnswer() !== undefined;
  }

  /** Lists the commands that the typed name could complete to, or only the command that it names. */
  listMatchingCommands(): Command[] {
    const { text, client } = this;
    if (!isClientCommand(text)) return [];
    const [word] = splitFirstWord(text.slice(1).toLowerCase());
    const command = client.registry.findCommand(client.tab, word);
    if (command) return [command];
    return /\s/.test(text)
      ? []
      : client.registry.listAvailableCommands(client.tab).filter(({ name }) => name.startsWith(word));
  }

  insert(text: string): void {
    this.editor.insertText(text);
  }

  /** Replaces the line with `text`, and ends any completion or history search. */
  replaceText(text: string): void {
    this.endCompletion();
    this.search = undefined;
    this.editor.setText(text);
  }

  /** Discards the completions, which depend on the room and the tab. */
  endCompletion(): void {
    this.completionCycle = undefined;
  }

  /** Reverts the last key, if it was an Esc that cleared the line. */
  restoreClearedText(): void {
    if (this.clearedText) this.editor.setText(this.clearedText);
    this.clearedText = undefined;
  }

  /**
   * Handles `key` before the view if it belongs to a history search or a pending question. Returns whether it was
   * handled.
   */
  interceptKey(key: Key): boolean {
    const { search } = this;
    this.clearedText = undefined;
    search?.handleKey(key);
    return search !== undefined || this.handleQuestionKey(key);
  }

  /** Selects the menu option at `index`. */
  selectOption(index: number): void {
    const answer = this.getCurrentAnswer();
    if (answer) this.client.submit(answer.question.choices[index].label);
    else if (this.completionCycle) this.editor.setText(this.completionCycle.options[index].line);
    this.endCompletion();
  }

  private handleQuestionKey(key: Key): boolean {
    const answer = this.getCurrentAnswer();
    if (!answer) return false;
    const { length } = answer.question.choices;
    const handlers = {
      cancel: () => this.client.dispatcher.cancelQuestion(),
      accept: () => this.selectOption(answer.selectedIndex),
      move: (offset: number) => {
        this.answer = { ...answer, selectedIndex: (answer.selectedIndex + offset + length) % length };
      },
    };
    return dispatchKey(QUESTION_KEYS, handlers, key);
  }

  handleKey(key: Key): void {
    const completeInput = (direction: number): void => this.completeInput(direction);
    const handlers = {
      complete: completeInput,
      move: this.menu?.isCommandMenu && completeInput,
      searchHistory: () => {
        this.endCompletion();
        this.search = new HistorySearch(this.editor, () => {
          this.search = undefined;
        });
      },
      clear: () => {
        this.clearedText = this.text;
        this.replaceText('');
      },
    };
    if (dispatchKey(PROMPT_KEYS, handlers, key)) return;
    this.endCompletion();
    this.editor.handleKey(key);
  }

  /** Submits each complete line of `text`. The text after the last newline remains in the editor. */
  handlePaste(text: string): void {
    this.endCompletion();
    if (text.includes('\n')) this.search = undefined;
    for (const [index, segment] of text.split('\n').entries()) {
      if (index > 0) this.handleKey({ name: 'return' });
      this.editor.insertText(segment);
    }
  }

  private getCurrentAnswer(): PromptModel['answer'] {
    const { question } = this.client.dispatcher;
    if (!question || this.search || this.editor.text !== '') return undefined;
    return this.answer?.question === question ? this.answer : { question, selectedIndex: 0 };
  }

  /** Completes to the candidates' common prefix. Further calls cycle through the candidates in `direction`.
   * An empty line completes to the latest suggested command. */
  private completeInput(direction: number): void {
    const { editor, completionCycle } = this;
    if (completionCycle) {
      const { length } = completionCycle.options;
      const startIndex =
        completionCycle.selectedIndex < 0 && direction < 0 ? 0 : completionCycle.selectedIndex;
      completionCycle.selectedIndex = (startIndex + direction + length) % length;
      editor.setText(completionCycle.options[completionCycle.selectedIndex].line);
      return;
    }
    const options = listCompletions(this.client, editor.text);
    // A queued line would make the latest suggestion stale.
    const suggestions =
      editor.text === '' && !this.client.workQueue.isBusy
        ? listLatestSuggestions(this.client.tab.transcript)
        : [];
    if (suggestions.length > 0) {
      const suggestedOptions = suggestions.map((line) => ({ line, label: line.trim() }));
      this.completionCycle = { options: [...suggestedOptions, ...options], selectedIndex: 0 };
      editor.setText(suggestions[0]);
      return;
    }
    const commonPrefix = findCommonPrefix(options.map(({ line }) => line));
    if (options.length === 1 || commonPrefix.length > editor.text.length) editor.setText(commonPrefix);
    if (options.length > 1) this.completionCycle = { options, selectedIndex: -1 };
  }
}

function findCommonPrefix([firstText = '', ...otherTexts]: readonly string[]): string {
  let prefix = firstText;
  for (const otherText of otherTexts) while (!otherText.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return prefix;
}

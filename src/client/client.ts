import { EventEmitter } from 'node:events';
import { describeInternalError } from '../common/internal-error.ts';
import { InterruptedError, type Task } from '../common/task.ts';
import { type Line, parseInlineMarkup } from '../common/text.ts';
import { UserError } from '../common/user-error.ts';
import { type CommandOutput, type CommandResult, resolveCommandResult } from '../features/command.ts';
import type { Tab } from '../features/feature.ts';
import type {
  Choice,
  FeatureContext,
  FrontEnd,
  StartOptions,
  ViewRequest,
} from '../features/feature-context.ts';
import { Registry } from '../features/registry.ts';
import { Game } from '../game/game.ts';
import type { HistoryEntry } from '../game/history-entry.ts';
import { createErrorEntry, type TranscriptEntry } from '../game/transcript.ts';
import type { GameFile } from '../storage/game-file.ts';
import type { Settings } from '../storage/settings.ts';
import { Dispatcher } from './dispatcher.ts';
import {
  createFeatures,
  createPersistentFeatures,
  type Features,
  type PersistentFeatures,
} from './features.ts';
import { DRY_RUN } from './front-ends.ts';
import { PasteGuard } from './paste-guard.ts';
import { WorkQueue } from './work-queue.ts';

export interface ClientOptions {
  readonly frontEnd: FrontEnd;
  readonly savesDirectory: string;
  readonly settings: Settings;
}

interface ClientEvents {
  entry: [TranscriptEntry];
  /** Emitted when any displayed state may have changed. */
  change: [];
  /** Emitted when another game is opened and the features have been recreated. */
  open: [];
  copy: [string];
  quit: [];
}

/**
 * Headless client: executes input lines and emits transcript entries. Driven by the full-screen UI, line mode and
 * tests.
 */
export class Client extends EventEmitter<ClientEvents> implements FeatureContext {
  readonly frontEnd: FrontEnd;
  readonly settings: Settings;
  readonly workQueue = new WorkQueue(() => this.requestRedraw());
  readonly dispatcher = new Dispatcher(this);
  game!: Game;
  features!: Features;
  registry!: Registry;
  tab!: Tab;
  hasQuit = false;
  private pendingLineCount = 0;
  private entryAtQuitRequest?: HistoryEntry;
  private readonly pasteGuard = new PasteGuard(this);
  private readonly savesDirectory: string;
  private readonly persistentFeatures: PersistentFeatures;

  /** The program does not run until `start` is called. */
  constructor(file: GameFile, { frontEnd, savesDirectory, settings }: ClientOptions) {
    super();
    this.frontEnd = frontEnd;
    this.savesDirectory = savesDirectory;
    this.settings = settings;
    this.persistentFeatures = createPersistentFeatures(this);
    this.loadGame(file);
  }

  /** Resumes from the autosave, unless `options.isNew` is set or there is no autosave. */
  start(options: StartOptions = {}): Promise<void> {
    return this.enqueueTask(() => this.features.session.start(options));
  }

  /**
   * Queues the input `line` for execution. The returned promise never rejects. If `isContinuation` is set, the line
   * belongs to the same paste as the previous one, and is discarded if that failed.
   */
  async submit(line: string, isContinuation = this.pendingLineCount > 0): Promise<void> {
    this.pendingLineCount++;
    await this.enqueueTask(() => this.pasteGuard.executeLine(line, isContinuation));
    this.pendingLineCount--;
  }

  /** Queues the clicked `link` for execution as a single command. */
  followLink(link: string): Promise<void> {
    return this.enqueueTask(() => this.dispatcher.followLink(link));
  }

  /** Called by a front end when input is idle, so that features can summarise a paste or a piped script. */
  async endBatch(): Promise<void> {
    await this.workQueue.waitUntilIdle();
    for (const feature of this.registry.features) {
      const callback = feature.onBatchEnd?.();
      if (callback) await this.enqueueTask(() => this.printResult(callback));
    }
  }

  enqueueTask(createTask: () => Task<unknown>): Promise<void> {
    return this.workQueue.add(this.runWithErrorHandling(createTask));
  }

  executeLine(line: string): Task<void> {
    return this.dispatcher.execute(line);
  }

  runCommand(name: string, argument = ''): Task<void> {
    return this.dispatcher.runCommand(name, argument);
  }

  askQuestion(text: string, choices: readonly Choice[]): Line[] {
    return this.dispatcher.askQuestion({ text, choices });
  }

  showTab(tabId: string): void {
    this.tab = this.registry.tabs.find(({ id }) => id === tabId) ?? this.tab;
    for (const feature of this.registry.features) feature.onTabChange?.(this.tab.id);
    this.requestRedraw();
  }

  showView({ tabId, onShow, renderText }: ViewRequest): readonly Line[] {
    if (!this.frontEnd.hasScreen) return renderText();
    this.showTab(tabId);
    onShow?.();
    return [];
  }

  renderTextFallback(renderText: () => readonly Line[]): readonly Line[] {
    return this.frontEnd.hasScreen ? [] : renderText();
  }

  appendEntry(entry: TranscriptEntry): void {
    this.tab.transcript.add(entry);
    this.broadcastEntry(entry);
  }

  printLines(lines: CommandOutput): void {
    if (lines?.length) this.appendEntry({ source: 'client', lines });
  }

  *openGame(file: GameFile, options: StartOptions = {}): Task<void> {
    if (!options.discardsUnsavedPlay) this.game.autosave.requireSaved();
    this.game.autosave.close();
    this.loadGame(file);
    this.emit('open');
    this.showTab(this.tab.id);
    yield* this.features.session.start(options);
  }

  *createDryRunClient(): Task<Client> {
    const { savesDirectory, settings } = this;
    const dryRunClient = new Client(this.game.file, { frontEnd: DRY_RUN, savesDirectory, settings });
    yield* dryRunClient.features.session.start({ isNew: true });
    return dryRunClient;
  }

  copyToClipboard(text: string): void {
    this.emit('copy', text);
  }

  requestRedraw(): void {
    this.emit('change');
  }

  /**
   * Handles a quit key. If the autosave failed, runs `/quit` to ask for confirmation; a second call at the same history
   * entry quits.
   */
  requestQuit(): void {
    const { autosave, history } = this.game;
    autosave.flush();
    if (autosave.hasUnsavedPlay && this.entryAtQuitRequest !== history.currentEntry)
      this.enqueueTask(() => this.runCommand('quit'));
    else this.quit();
    this.entryAtQuitRequest = history.currentEntry;
  }

  quit(): void {
    this.hasQuit = true;
    for (const feature of this.registry.features) feature.onQuit?.();
    this.game.autosave.close();
    this.emit('quit');
  }

  private loadGame(file: GameFile): void {
    const { savesDirectory, frontEnd } = this;
    const { isInteractive: isAutosaveEnabled, turnBudget } = frontEnd;
    this.game = new Game(file, { savesDirectory, isAutosaveEnabled, turnInstructionLimit: turnBudget });
    this.game.on('entry', (entry) => {
      this.broadcastEntry(entry);
      // Autosave emits entries from a timer, when no task completion will trigger a redraw.
      if (!this.workQueue.isBusy) this.requestRedraw();
    });
    this.features = createFeatures(this.game, this, this.persistentFeatures);
    this.registry = new Registry(Object.values(this.features));
    [this.tab] = this.registry.tabs;
  }

  private broadcastEntry(entry: TranscriptEntry): void {
    for (const feature of this.registry.features) feature.onEntry?.(entry);
    this.emit('entry', entry);
  }

  private *printResult(callback: () => CommandResult): Task<void> {
    this.printLines(yield* resolveCommandResult(callback()));
  }

  private *runWithErrorHandling(createTask: () => Task<unknown>): Task<void> {
    if (this.hasQuit) return;
    try {
      yield* createTask();
    } catch (error) {
      this.reportError(error);
    }
    try {
      for (const feature of this.registry.features) feature.onTaskEnd?.();
    } catch (error) {
      this.reportError(error);
    }
  }

  private reportError(error: unknown): void {
    if (error instanceof InterruptedError)
      this.printLines(this.tab.onInterrupt?.(error) ?? [parseInlineMarkup(error.message || 'Stopped.')]);
    else if (error instanceof UserError) this.appendEntry(createErrorEntry(error.message));
    else for (const text of describeInternalError(error)) this.appendEntry(createErrorEntry(text));
  }
}

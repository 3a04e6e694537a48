import { createLine, type Line, parseInlineMarkup } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import type { FeatureContext } from '../../feature-context.ts';
import { evaluateModelNumber } from '../core/evaluation.ts';
import { analyzeStructure, type ProgramStructure } from '../core/structure.ts';
import { Dials } from '../dials/dials.ts';
import type { MonadViewModel } from '../dials/view-model.ts';
import { renderLockHint } from './hints.ts';
import { renderAttemptResult, renderLockAnswers, renderNextGoal, renderPenalty } from './reports.ts';
import type { Attempt, Round } from './rules/round.ts';
import type { Rush } from './rules/rush.ts';
import { type ArcadeRun, RunManager } from './run-manager.ts';
import { Scores } from './scores.ts';
import { UnlockAnimation } from './unlock-animation.ts';

/** Redraw interval of the rush clock. */
const CLOCK_INTERVAL_MS = 250;

/** Arcade controller: holds the current run and its lock, and implements the player's actions. */
export class Arcade {
  readonly scores: Scores;
  readonly runs: RunManager;
  readonly animation: UnlockAnimation;
  run!: ArcadeRun;
  dials!: Dials;
  /** Best score on the run's scoreboard when the run was activated. */
  previousBestScore = 0;
  private structure!: ProgramStructure;
  private dialsRound?: Round;
  private clockTimer?: NodeJS.Timeout;

  constructor(readonly context: FeatureContext) {
    this.scores = new Scores(context.settings);
    this.runs = new RunManager(context, this.scores);
    this.animation = new UnlockAnimation(() => context.requestRedraw());
    this.activateRun(this.runs.resumeLatest());
  }

  get round(): Round {
    return this.run.session.round;
  }

  get rush(): Rush | undefined {
    return this.run.kind === 'rush' ? this.run.session : undefined;
  }

  get viewModel(): MonadViewModel {
    const { structure, dials } = this;
    return { ...structure, ...evaluateModelNumber(structure, dials.values), cursor: dials.cursor };
  }

  /** Whether the round is complete: every star is won, or the lock is open. Always false in a rush. */
  get isFinished(): boolean {
    const { goal, isPulled } = this.round;
    return !this.rush && (!goal || (isPulled && this.viewModel.accepted));
  }

  startRun(run: ArcadeRun): void {
    this.suspend();
    this.activateRun(run);
    this.update();
  }

  /** Starts a new rush after a rush; otherwise starts or resumes the lock series. */
  restartRun(): void {
    const { run, runs } = this;
    if (run.kind === 'rush') this.startRun(runs.openRush());
    else
      this.startRun(
        runs.openLockSeries(run.kind === 'locks' ? runs.generateSeed(run.session.state.seed) : undefined),
      );
  }

  pullLock(): Line[] {
    this.requireActiveRun();
    if (this.round.state.isConceded)
      return [
        parseInlineMarkup('Its answers have been shown, so it earns no more points. `/next` moves on.'),
      ];
    this.dials.requireNoZero();
    this.dials.finishTyping();
    return this.scoreAttempt(this.round.submitDials());
  }

  callFake(dial: number): Line[] {
    this.requireActiveRun();
    const { round } = this;
    if (!round.level.fakePercentage)
      throw new UserError('This lock cannot be a fake. A lock that can be one says so.');
    return round.goal ? this.scoreAttempt(round.reportFake(dial)) : [renderNextGoal(round)];
  }

  buyHint(): Line[] {
    this.requireActiveRun();
    const { round, rush } = this;
    const { goal } = round;
    const hint = round.takeHint();
    if (!hint || !goal) return [renderNextGoal(round)];
    const points = round.getHintCost(hint);
    const penaltyLabel = renderPenalty(
      points,
      rush && points > 0 ? rush.applyPenalty('hint') : undefined,
      rush,
    );
    if ('constraint' in hint) this.dials.cursor = hint.constraint.laterDigit;
    this.update();
    return [createLine(penaltyLabel, renderLockHint(hint, goal, round))];
  }

  /** Advances to the next lock. In a rush, this is a skip and incurs a penalty. */
  advanceLock(): Line[] {
    this.requireActiveRun();
    const { run, round } = this;
    const output =
      run.kind === 'rush' ? [createLine(renderPenalty(0, run.session.skip(), run.session), 'Skipped.')] : [];
    if (run.kind !== 'rush') {
      if (!round.canLeave)
        throw new UserError('This lock is not open. Open it, or show its answers with `/solve`.');
      run.session.advance();
    }
    this.update();
    return output;
  }

  concedeLock(): Line[] {
    this.requireActiveRun();
    const { round } = this;
    round.concede();
    if (this.rush) return [...this.advanceLock(), renderLockAnswers(round)];
    this.update();
    return [renderLockAnswers(round), parseInlineMarkup('This lock earns no more points. `/next` moves on.')];
  }

  end(): void {
    this.run.session.end();
    this.update();
  }

  startClock(): void {
    this.rush?.resume();
    this.clockTimer ??= setInterval(() => this.handleClockTick(), CLOCK_INTERVAL_MS).unref();
  }

  /** Pauses the clock, stops the animation and persists the run. Called when the player leaves the arcade. */
  suspend(): void {
    this.rush?.pause();
    this.animation.stop();
    this.update();
  }

  private handleClockTick(): void {
    if (this.rush?.remainingBudget === 0) this.end();
    this.context.requestRedraw();
  }

  private activateRun(run: ArcadeRun): void {
    this.run = run;
    this.previousBestScore = run.scoreboard ? this.scores.getBestScore(run.scoreboard) : 0;
    this.syncDials();
  }

  private requireActiveRun(): void {
    const { rush, run } = this;
    if (rush?.remainingBudget === 0) this.end();
    if (run.session.isOver)
      throw new UserError('That run is over. `/arcade`, `/rush` and `/daily` start others.');
    if (rush?.isPaused) throw new UserError('The rush is paused. Press Enter to start the clock.');
  }

  /** Scores `attempt` and returns the lines that report the result. */
  private scoreAttempt(attempt: Attempt): Line[] {
    const { round, rush, viewModel } = this;
    const report = renderAttemptResult(attempt, round, viewModel, rush?.score(attempt), rush);
    if (attempt.kind === 'goals met') {
      if (this.run.kind === 'locks') this.scores.recordLock(round.level.name, round.state);
      if (this.context.frontEnd.isRealTime) this.animation.start();
    }
    this.update();
    const isFailure = attempt.kind === 'rejected' || attempt.kind === 'wrong report';
    return isFailure || rush ? [report] : [report, renderNextGoal(round)];
  }

  /** Synchronises the dials, best scores, clock timer and persisted run after an action. */
  private update(): void {
    const { run, rush } = this;
    this.syncDials();
    if (run.scoreboard) this.scores.recordRun(run.scoreboard, run.session.points);
    if (!rush || rush.isPaused || rush.isOver) {
      clearInterval(this.clockTimer);
      this.clockTimer = undefined;
    }
    this.runs.persist();
  }

  private syncDials(): void {
    const { round } = this;
    if (round === this.dialsRound) return;
    this.dialsRound = round;
    this.dials = new Dials(round.state.dials, round.lock.stuckDials);
    this.structure = analyzeStructure(round.lock.program);
  }
}

import { describeCopy } from '../../../common/clipboard.ts';
import type { Task } from '../../../common/task.ts';
import { createLine, type Line, parseInlineMarkup } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import type { Command, CommandOutput } from '../../command.ts';
import { UsageError } from '../../command.ts';
import { formatUnknownAnswer } from '../describe/answer.ts';
import type { MonadTab } from '../tab.ts';
import type { Arcade } from './arcade.ts';
import { renderRushRules } from './pane.ts';
import { formatShareText } from './results.ts';
import { LEVELS } from './rules/levels.ts';
import { createLockFromProgram } from './rules/lock.ts';
import type { ArcadeRun } from './run-manager.ts';

const SEED_PATTERN = /^\d{1,8}$/;

export function createArcadeCommands(tab: MonadTab): Command[] {
  function enterRun(run: ArcadeRun): CommandOutput {
    const { arcade, context } = tab;
    arcade.startRun(run);
    tab.isWorkbenchActive = false;
    context.showTab(tab.id);
    return tab.prependDiagram([
      // The full-screen UI already shows the rules while the clock is paused.
      ...context.renderTextFallback(() => (run.kind === 'rush' ? renderRushRules(run.session) : [])),
      ...arcade.runs
        .listResumeCommands(run.kind)
        .map((command) => parseInlineMarkup(`You have another unfinished run: \`${command}\` resumes it.`)),
    ]);
  }

  function* createCustomRun(): Task<ArcadeRun> {
    const { workbench } = tab;
    if (!workbench)
      throw new UserError('No program is open on the workbench. Paste one, or type `/monad FILE`.');
    const lock = yield* createLockFromProgram(workbench.name, workbench.program);
    if ('kind' in lock)
      throw new UserError(
        lock.kind === 'none'
          ? 'The program accepts no model number, so it cannot be used as a lock.'
          : formatUnknownAnswer(lock.reason),
      );
    if (lock.key.length === 0)
      throw new UserError('The program reads no digits, so it cannot be used as a lock.');
    return tab.arcade.runs.createCustomRun(lock);
  }

  function selectLockRun(argument: string): ArcadeRun {
    const [lockNumber, seed, extraArgument] = argument.split(/\s+/);
    if (!LEVELS[Number(lockNumber) - 1] || extraArgument || (seed && !SEED_PATTERN.test(seed)))
      throw new UserError(
        `Give a lock from 1 to ${LEVELS.length}, and optionally a seed: \`/arcade 4 2021\`.`,
      );
    const run = tab.arcade.runs.openLockSeries(seed ? Number(seed) : undefined, Number(lockNumber) - 1);
    run.session.selectLock(Number(lockNumber) - 1);
    return run;
  }

  const createActionCommand = (
    name: string,
    summary: string,
    action: (arcade: Arcade, argument: string) => Line[],
  ): Command => ({
    name,
    requiredMode: 'arcade',
    summary,
    run: (argument) => tab.prependDiagram(action(tab.arcade, argument)),
  });

  return [
    {
      name: 'arcade',
      usage: '[LOCK [SEED]|mine]',
      summary: 'Crack locks for points, or go to one by number',
      details: [
        'A lock opens if the stack ends empty. A push puts its digit, plus its number, on top. A pop takes the top plate off, but leaves junk unless its digit is that plate plus its own number.',
        'A seed starts a new run, and the same seed gives the same locks. `/arcade mine` makes a lock of the program on the workbench, which gives away how a MONAD works.',
      ],
      complete: () => ['mine'],
      *run(argument) {
        if (argument.toLowerCase() === 'mine') return enterRun(yield* createCustomRun());
        return enterRun(argument === '' ? tab.arcade.runs.openLockSeries() : selectLockRun(argument));
      },
    },
    {
      name: 'rush',
      usage: '[SEED|end]',
      summary: 'Open endless locks against the clock',
      details: [
        'Opening a lock buys time, and a streak multiplies the score. The clock stops when you press Esc or leave the tab. Line mode counts pulls instead of seconds.',
      ],
      complete: () => ['end'],
      run(argument) {
        const { arcade } = tab;
        if (argument.toLowerCase() === 'end') {
          if (!arcade.rush || tab.mode !== 'arcade') throw new UserError('No rush is in progress.');
          arcade.end();
          return tab.prependDiagram();
        }
        if (argument !== '' && !SEED_PATTERN.test(argument)) throw new UsageError();
        arcade.suspend();
        return enterRun(arcade.runs.openRush(argument === '' ? undefined : Number(argument)));
      },
    },
    {
      name: 'daily',
      usage: '[DATE|copy]',
      summary: "Play today's five locks, the same for everyone",
      details: [
        'A date is written as in `2021-12-24`. `/daily copy` puts your one-line result on the clipboard.',
      ],
      complete: () => ['copy'],
      run(argument) {
        const { arcade } = tab;
        return argument.toLowerCase() === 'copy'
          ? copyDailyResult(arcade)
          : enterRun(arcade.runs.openDaily(parseDate(argument)));
      },
    },
    createActionCommand('pull', 'Try the lock with the dials as they stand', (arcade) => arcade.pullLock()),
    {
      ...createActionCommand('hint', 'Buy a hint about the lock', (arcade) => arcade.buyHint()),
      details: [
        'The first says which two digits belong together, the second gives their equation, and the third sets them.',
      ],
    },
    {
      ...createActionCommand('fake', 'Call out a fake, by the pop that can never match', (arcade, argument) =>
        arcade.callFake(parseDial(arcade, argument)),
      ),
      usage: 'DIAL',
    },
    createActionCommand('solve', 'Give up the lock, and show its answers', (arcade) => arcade.concedeLock()),
    createActionCommand('next', 'Go on to the next lock, or to a new run', (arcade) => {
      // A skip can end a rush, so a repeated `/next` must not dismiss the results by starting a new run.
      if (arcade.rush || !arcade.run.session.isOver) return arcade.advanceLock();
      arcade.restartRun();
      return [];
    }),
    {
      name: 'scores',
      summary: 'List your best scores, and your stars for each lock',
      run() {
        const { scores, runs } = tab.arcade;
        const bestScoreLines = scores.renderRunScores();
        return [
          ...bestScoreLines,
          ...(bestScoreLines.length > 0 ? [[]] : []),
          ...scores.renderLockScores(runs.lockRounds),
        ];
      },
    },
  ];
}

export function copyDailyResult({ run, context }: Arcade): Line[] {
  if (run.kind !== 'daily') throw new UserError('Only a `/daily` run has a result to copy.');
  const text = formatShareText(run.date, run.session);
  if (!context.frontEnd.hasClipboard) return [createLine(text)];
  context.copyToClipboard(text);
  return [describeCopy(text, 'strong')];
}

function parseDial({ dials }: Arcade, text: string): number {
  const dial = Number(/^d?(\d+)$/i.exec(text)?.[1]) - 1;
  if (dial in dials.values) return dial;
  throw new UserError(`Name a dial from d1 to d${dials.values.length}, as in \`/fake d2\`.`);
}

/** Validates `text` as a YYYY-MM-DD date. Returns the current local date if `text` is empty. */
function parseDate(text: string): string {
  const now = new Date();
  const date = text === '' ? new Date(now.getTime() - now.getTimezoneOffset() * 60_000) : new Date(text);
  const isoDate = date.toJSON()?.slice(0, 10);
  if (/^\d{4}-/.test(isoDate) && (text === '' || text === isoDate)) return isoDate;
  throw new UserError(`"${text}" is not a date. Write it as in \`/daily 2021-12-24\`.`);
}

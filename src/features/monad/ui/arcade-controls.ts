import { noop } from 'es-toolkit';
import { createCommandHints, type KeyHint, listKeyHints } from '../../../common/key-table.ts';
import { findKeyHandler, type KeyHandlers } from '../../../tui/key-handlers.ts';
import type { CommandResult } from '../../command.ts';
import type { Arcade } from '../arcade/arcade.ts';
import { copyDailyResult } from '../arcade/commands.ts';
import { formatBudget } from '../arcade/reports.ts';
import { RUSH_RULES } from '../arcade/rules/rush.ts';
import { ARCADE_KEYS, DIAL_KEYS } from '../keys.ts';
import { type Action, type Controls, findDialKeyAction, findDialLinkAction } from './controls.ts';

export function createArcadeControls(arcade: Arcade): Controls {
  const { run, rush, dials, animation } = arcade;
  const pullOrAdvance: Action = () => (arcade.isFinished ? arcade.advanceLock() : arcade.pullLock());
  // An empty output clears the previous message.
  const startClock: Action = () => {
    arcade.startClock();
    return [];
  };
  const restartRun: Action = () => {
    arcade.restartRun();
    return [];
  };

  function getKeyHandlers(): KeyHandlers<typeof ARCADE_KEYS, CommandResult> {
    // The clock can expire while the player is typing a number, so the results screen ignores Enter and the dial keys.
    if (run.session.isOver) return { start: restartRun, pull: noop };
    if (rush?.isPaused) return { start: startClock, pull: startClock };
    return {
      pull: pullOrAdvance,
      buyHint: () => arcade.buyHint(),
      callFake: () => arcade.callFake(dials.cursor),
      previousDial: () => dials.moveCursor(-1),
      pause: rush && (() => arcade.suspend()),
    };
  }

  return {
    keyHints: selectKeyHints(arcade),
    findKeyAction(key) {
      animation.stop();
      const dialAction = findDialKeyAction(key, dials);
      if (!dialAction) return findKeyHandler(ARCADE_KEYS, getKeyHandlers(), key);
      return run.session.isOver || rush?.isPaused ? noop : dialAction;
    },
    findLinkAction(link) {
      animation.stop();
      if (link.kind === 'share') return () => copyDailyResult(arcade);
      return link.kind === 'padlock' ? pullOrAdvance : findDialLinkAction(link, dials);
    },
  };
}

function selectKeyHints({ run, rush, round, scores, isFinished }: Arcade): KeyHint[] {
  const { pull, buyHint, pause, start } = ARCADE_KEYS.bindings;
  // The other modes are listed only after the first lock is open.
  const listCommandHints = (...commands: string[]): KeyHint[] =>
    createCommandHints(...commands, ...(scores.hasAnyScore ? ['/daily', '/scores'] : []), '/help');
  if (run.session.isOver) {
    const isReplayable = run.kind !== 'daily' && run.kind !== 'custom';
    return [isReplayable ? start : { ...start, hint: 'the locks' }, ...listCommandHints('/rush')];
  }
  if (rush?.isPaused)
    return [{ ...pull, hint: rush.hasStarted ? 'resume' : 'start' }, ...listCommandHints('/arcade')];
  if (rush) {
    const hint = `hint (-${formatBudget(RUSH_RULES[rush.unit].hint, rush)})`;
    return [...listKeyHints(DIAL_KEYS), pull, { ...buyHint, hint }, pause, { label: '/next', hint: 'skip' }];
  }
  // While z is hidden, the hint cost would reveal how close the dials are to a solution.
  const hintCost = round.nextHint && round.isZVisible && round.getHintCost(round.nextHint);
  return [
    ...listKeyHints(DIAL_KEYS),
    isFinished ? { ...pull, hint: 'next lock' } : pull,
    hintCost ? { ...buyHint, hint: `hint (-${hintCost})` } : buyHint,
    ...(scores.hasAnyScore ? listCommandHints('/rush') : listCommandHints()),
  ];
}

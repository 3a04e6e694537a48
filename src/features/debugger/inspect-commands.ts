// Commands that display machine state without changing it.

import { createLine, createSpan, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { findLastRunEntry } from '../../game/history-entry.ts';
import { restoreSnapshot } from '../../vm/snapshot.ts';
import { MEMORY_SIZE } from '../../vm/words.ts';
import { type Command, parseCount, splitFirstWord } from '../command.ts';
import { listLabelNames, parseAddress, parseLocation } from './arguments.ts';
import { renderListing } from './code-lines.ts';
import {
  renderMemoryChanges,
  renderPeekLines,
  renderRegisterGrid,
  renderRegisterNotes,
  renderStack,
} from './data-lines.ts';
import { renderCountHeading } from './list-output.ts';
import type { DebugSession } from './session.ts';

export function createInspectionCommands(session: DebugSession): Command[] {
  const { history } = session.game;
  const completeLabel = (): string[] => listLabelNames(session);
  return [
    {
      name: 'regs',
      summary: 'Show the registers; * marks a change',
      run: () => [
        ...renderRegisterGrid(session),
        ...renderRegisterNotes(session.createListing()),
        createLine(`stack depth ${history.machine.stack.length}`),
      ],
    },
    {
      name: 'stack',
      usage: '[N]',
      summary: 'Show the stack, top first, with its calls',
      details: ['Words that repeat, as they do in a recursion, are shown once with their count.'],
      run(argument) {
        const { lines, wordCount } = renderStack(
          session,
          session.createListing(),
          Math.min(parseCount(argument, 32), MEMORY_SIZE),
        );
        return [
          renderCountHeading(history.machine.stack.length, 'word', 'on the stack', wordCount),
          ...lines,
        ];
      },
    },
    {
      name: 'peek',
      usage: 'ADDRESS [N]',
      summary: 'Show N words, and their pointer targets',
      details: [
        'Numbers are decimal, or hex after `0x`. A label, a name such as `fn_100`, or `pc` serves as an address, with an optional offset: `pc+2`.',
      ],
      complete: completeLabel,
      run(argument) {
        const [addressText, countText] = splitFirstWord(argument);
        const start = parseLocation(session, addressText);
        const lines = renderPeekLines(session, start, parseCount(countText));
        const locationText = session.createListing().describeAddress(start);
        session.memoryFocus = start;
        return locationText
          ? [...lines, createLine(createSpan('dim', `${session.radix.format(start)}: ${locationText}`))]
          : lines;
      },
    },
    {
      name: 'disasm',
      usage: '[ADDRESS] [N]',
      summary: 'List a routine, or N lines; from pc by default',
      details: ['In the Debugger tab it moves the Code pane, or with N prints to the Output pane.'],
      complete: completeLabel,
      run(argument) {
        const [addressText, countText] = splitFirstWord(argument);
        const start = parseAddress(session, addressText || 'pc');
        const maxRows = parseCount(countText, 16);
        if (countText !== '') return renderListing(session, start, { maxRows });
        session.navigateTo(start);
        return session.renderPaneFallback(() => {
          const routine = session.createListing().analysis.findRoutine(start);
          const isWholeRoutine = argument !== '' && routine?.address === start;
          return renderListing(session, start, isWholeRoutine ? routine : { maxRows });
        });
      },
    },
    {
      name: 'changed',
      summary: 'List the words that the last turn changed',
      run: () => renderChangedWords(session),
    },
  ];
}

function renderChangedWords(session: DebugSession): Line[] {
  const turn = findLastRunEntry(session.game.history.entries);
  if (!turn?.replay) throw new UserError('There is no turn to compare yet. Play one first.');
  const [memoryBefore, memoryAfter] = [turn.replay.startSnapshot, turn.snapshot].map(
    (snapshot) => restoreSnapshot(snapshot).memory,
  );
  return renderMemoryChanges(session, memoryBefore, memoryAfter);
}

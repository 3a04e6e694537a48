import { createLine, type Line } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import type { AddressRange, Watchpoint } from '../../debugger/debug-metadata.ts';
import type { Command } from '../command.ts';
import { listLabelNames, parseRange } from './arguments.ts';
import { formatConditionClause, parseCondition, splitCondition } from './conditions.ts';
import { applyEmptyListMessage } from './list-output.ts';
import type { DebugSession } from './session.ts';

export function createWatchpointCommands(session: DebugSession): Command[] {
  const { debugMetadata } = session.game;
  const formatRange = ({ first, last }: AddressRange): string =>
    first === last
      ? session.formatAddress(first)
      : `${session.formatAddress(first)}..${session.formatAddress(last)}`;
  const renderWatchpoint = (watchpoint: Watchpoint): Line =>
    createLine(
      `Watching ${watchpoint.access === 'read' ? 'reads of' : 'writes to'} ${formatRange(watchpoint)}${formatConditionClause(session, watchpoint.condition)}.`,
    );
  const parseRangeArgument = (argument: string): AddressRange =>
    parseRange(session, argument.replace(/^(read|write)\s+/i, ''));

  return [
    {
      name: 'watch',
      usage: '[[read] ADDRESS[..END] [if EXPR]]',
      summary: 'Stop after a write, or before a read; alone, list',
      details: [
        'It takes a register or a range too: `/watch read r0`, `/watch 100..107`.',
        'In a condition, `old` and `new` are the word before and after the access: `/watch 100 if new > old`.',
      ],
      complete: () => ['read ', ...listLabelNames(session)],
      run(argument) {
        if (argument === '')
          return applyEmptyListMessage(debugMetadata.watchpoints.map(renderWatchpoint), 'watchpoints');
        const [rangeText, conditionText] = splitCondition(argument);
        const watchpoint: Watchpoint = {
          access: /^read\s/i.test(argument) ? 'read' : 'write',
          ...parseRangeArgument(rangeText),
          condition:
            conditionText === undefined
              ? undefined
              : parseCondition(session, conditionText, ['pc', 'old', 'new']),
        };
        debugMetadata.setWatchpoint(watchpoint);
        return [renderWatchpoint(watchpoint)];
      },
    },
    {
      name: 'unwatch',
      usage: '[ADDRESS[..END]]',
      summary: 'Remove the watchpoints in a range, or all',
      run(argument) {
        if (argument === '' || argument === 'all') {
          debugMetadata.watchpoints = [];
          return [createLine('Removed every watchpoint.')];
        }
        const { first, last } = parseRangeArgument(argument);
        const removedWatchpoints = debugMetadata.watchpoints.filter(
          (watchpoint) => watchpoint.first <= last && first <= watchpoint.last,
        );
        if (removedWatchpoints.length === 0) throw new UserError(`There is no watchpoint at ${argument}.`);
        debugMetadata.watchpoints = debugMetadata.watchpoints.filter(
          (watchpoint) => !removedWatchpoints.includes(watchpoint),
        );
        return [...new Set(removedWatchpoints.map(formatRange))].map((rangeText) =>
          createLine(`Removed the watchpoint at ${rangeText}.`),
        );
      },
    },
  ];
}

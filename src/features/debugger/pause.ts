import { createLine, createSpan, type Line, parseInlineMarkup, toPlainText } from '../../common/text.ts';
import type { Pause } from '../../debugger/debug-runner.ts';
import { formatExpression } from '../../debugger/expression/format.ts';
import { MEMORY_SIZE } from '../../vm/words.ts';
import { renderRow, renderSourceAt } from './code-lines.ts';
import type { DebugSession } from './session.ts';
import { renderDisplays } from './value-lines.ts';

/** Prints the reason and location of `pause`. On a full-screen front end, it also opens the Debugger tab. */
export function reportPause(session: DebugSession, pause: Pause): void {
  const { context } = session;
  const reason = formatPauseReason(session, pause);
  if (reason) context.showView({ tabId: 'debugger', renderText: () => [] });
  if (pause.kind === 'write' || pause.kind === 'read') session.memoryFocus = pause.address;
  if (reason) context.printLines([createLine(reason)]);
  context.printLines(session.renderPaneFallback(() => renderPausedState(session, pause)));
}

/** Renders any new incomplete line of output, the instruction at pc, and the displays. */
function renderPausedState(session: DebugSession, pause: Pause): Line[] {
  const { pc } = session.game.history.machine;
  const { partialOutputLine, reportedOutputLine } = session;
  const hasNewOutput =
    partialOutputLine && partialOutputLine !== reportedOutputLine && pause.kind !== 'printed';
  session.reportedOutputLine = partialOutputLine;
  const listing = session.createListing('recent');
  return [
    ...(hasNewOutput ? [createLine(createSpan('dim', 'Output so far: '), partialOutputLine)] : []),
    ...(pc < MEMORY_SIZE ? [renderRow(session, listing, listing.getRow(pc))] : []),
    ...renderDisplays(session),
  ];
}

function formatPauseReason(session: DebugSession, pause: Pause): string | undefined {
  if (pause.kind === 'step') return undefined;
  const { memory, pc } = session.game.history.machine;
  const listing = session.createListing('recent');
  const { format } = session.radix;
  const formatCodeLocation = (address: number): string => {
    const routine = listing.findRoutineName(address);
    return (
      session.formatAddress(address) +
      (routine && routine !== session.labels.getLabel(address) ? ` in ${routine}` : '')
    );
  };
  switch (pause.kind) {
    case 'start':
      return 'Stopped before the first instruction.';
    case 'breakpoint':
      return `Stopped at the breakpoint at ${formatCodeLocation(pc)}.`;
    case 'conditionError':
      return `Stopped at ${formatCodeLocation(pc)}: the condition "${formatExpression(pause.condition, session.notation)}" failed. ${pause.cause}.`;
    case 'printed':
      return `Stopped at ${formatCodeLocation(pc)}, having printed: ${session.partialOutputLine.trim() || pause.text}`;
    case 'read':
      return `Stopped at ${formatCodeLocation(pc)}, which is about to read ${session.formatAddress(pause.address)} = ${format(memory[pause.address])}.`;
    case 'write': {
      const { address, oldValue, instructionAddress } = pause;
      const instruction = toPlainText(renderSourceAt(listing, instructionAddress));
      return `Stopped: ${session.formatAddress(address)} went from ${format(oldValue)} to ${format(memory[address])}, by "${instruction}" at ${formatCodeLocation(instructionAddress)}.`;
    }
  }
}

export function printSlowCheckWarning({ game, context }: DebugSession): void {
  if (!game.history.worldState || game.history.machine.registers[7] === 0) return;
  const { interruptKey } = context.frontEnd;
  const interruptHint = interruptKey
    ? `${interruptKey} stops it.`
    : 'It will be stopped if it goes on too long.';
  game.printLines([
    parseInlineMarkup(
      `The game is checking r7. For most values, that takes longer than anyone can wait. ${interruptHint} Then try \`/hint\`.`,
    ),
  ]);
}

import { createLine, type Line } from '../../../common/text.ts';
import { findCallSite } from '../../../debugger/stack.ts';
import { parseCount } from '../../command.ts';
import { renderAddressLink, renderListing } from '../code-lines.ts';
import { MAX_LIST_ROWS } from '../list-output.ts';
import type { DebugSession } from '../session.ts';
import { UnsupportedError } from './unsupported-error.ts';

/** Lists pc and each return address on the stack, innermost first. `argument` limits the number of frames. */
export function renderBacktrace(session: DebugSession, argument: string): Line[] {
  if (!/^\d*$/.test(argument))
    throw new UnsupportedError(`"backtrace ${argument}"`, '`/stack` shows every word on the stack.');
  const maxFrames = Math.min(parseCount(argument, MAX_LIST_ROWS), MAX_LIST_ROWS);
  const { pc, stack, memory } = session.game.history.machine;
  const listing = session.createListing();
  const renderFrameLine = (index: number, address: number, codeAddress: number): Line =>
    createLine(
      `#${index}`.padEnd(4),
      renderAddressLink(listing, address),
      ` in ${listing.findRoutineName(codeAddress) ?? '??'}`,
    );
  const lines = [renderFrameLine(0, pc, pc)];
  for (let index = stack.length - 1; index >= 0; index--) {
    const callAddress = findCallSite(memory, stack.words[index]);
    if (callAddress === undefined || !listing.analysis.startsInstruction(callAddress)) continue;
    if (lines.length === maxFrames) return [...lines, createLine('(More stack frames follow...)')];
    lines.push(renderFrameLine(lines.length, stack.words[index], callAddress));
  }
  return lines;
}

/** Shows the innermost frame and its instruction. */
export function renderFrame(session: DebugSession, argument: string): Line[] {
  if (!/^0?$/.test(argument)) throw new UnsupportedError('selecting a frame', '`bt` lists the calls.');
  const [frameLine] = renderBacktrace(session, '1');
  return [frameLine, ...renderListing(session, session.game.history.machine.pc, { maxRows: 1 }).slice(-1)];
}

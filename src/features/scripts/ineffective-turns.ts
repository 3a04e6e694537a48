import type { Turn } from '../../game/game.ts';
import type { WorldState } from '../../world/world-state.ts';

/**
 * Whether a turn had no effect and no useful output. Compares world states, because error messages differ between
 * games.
 */
export function isIneffectiveTurn({ move, output, stop }: Turn, stateAfter: WorldState): boolean {
  if (!move || stop.kind !== 'input') return false;
  const { from, command } = move;
  const serializeState = ({ roomAddress, items }: WorldState): string =>
    [roomAddress, ...items.map(({ location }) => location)].join();
  if (serializeState(from) !== serializeState(stateAfter) || ['look', 'inv', 'help'].includes(command))
    return false;
  // A successful `look` changes no state either, so compare `output` with the output for a nonexistent item.
  if (command.startsWith('look ')) return output === from.simulateCommand('look ~').output;
  return from.findExitByCommand(command)?.destination !== from.roomAddress;
}

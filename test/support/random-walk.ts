import { exploreRooms } from '../../src/solvers/routes.ts';
import type { ClientDriver } from './client-driver.ts';

/**
 * Plays one command for each of `choices`: a move, take, drop or coin insertion. An irreversible step (a death or a
 * one-way exit) is undone, so that the game remains fully winnable.
 */
export async function playRandomWalk(driver: ClientDriver, choices: number[]) {
  for (const choice of choices) {
    const previousState = driver.game.history.worldState.clone();
    const commands = [
      ...previousState.room.exits.flatMap(({ name }) => [name, name]),
      ...previousState.inventory.map(({ name }) =>
        name.endsWith('coin') && choice % 3 ? `use ${name}` : `drop ${name}`,
      ),
      ...previousState.roomItems.map(({ name }) => `take ${name}`),
    ];
    await driver.type(commands[choice % commands.length]);
    if (!canWalkTo(driver, previousState.roomAddress)) await driver.type('/undo');
  }
}

function canWalkTo({ game }: ClientDriver, roomAddress: number) {
  if (game.history.status.kind !== 'input') return false;
  for (const { state } of exploreRooms(game.history.worldState))
    if (state.roomAddress === roomAddress) return true;
  return false;
}

import { SKIP_CHECK_COMMAND, STANDARD_BINARY } from '../../solvers/real-game.ts';
import { adventure } from '../../support/bundled.ts';
import { createClientDriver } from '../../support/client-driver.ts';
import { getSharedPath, readWalkthrough } from '../../support/shared.ts';

/** Returns the commands that complete a build of the bundled game. */
export function listBundledCommands({ walkthrough, answers, getAddress } = adventure) {
  const { r7, expected: expectedResult } = answers.teleporter;
  const teleporterCommands = [`/set r7 ${r7}`, `/poke ${getAddress('check')} 1 32768 ${expectedResult} 18`];
  return [...walkthrough.beforeTuning, ...teleporterCommands, ...walkthrough.afterTuning];
}

/** Plays the bundled game up to and including the first occurrence of `lastCommand`. */
export async function playBundledGameUntil(lastCommand: string, options = {}) {
  const commands = listBundledCommands();
  const driver = await createClientDriver(adventure.image, options);
  await driver.type(...commands.slice(0, commands.indexOf(lastCommand) + 1));
  return driver;
}

export const listRealCommands = () => readWalkthrough().toSpliced(53, 0, '/set r7 25734', SKIP_CHECK_COMMAND);

/** Plays a real game up to and including the first occurrence of `lastCommand`. */
export async function playRealGameUntil(lastCommand: string) {
  const driver = await createClientDriver(getSharedPath(STANDARD_BINARY));
  const commands = listRealCommands();
  await driver.type(...commands.slice(0, commands.indexOf(lastCommand) + 1));
  return driver;
}

import { buildAdventure } from '../../challenge/build.ts';
import { createClientDriver } from './client-driver.ts';

/** The bundled game, with its codes, answers and addresses. */
export const adventure = buildAdventure();

/** Returns the walkthrough commands before the first one that starts with `prefix`. */
export function getCommandsBefore(prefix: string) {
  const { beforeTuning } = adventure.walkthrough;
  return beforeTuning.slice(
    0,
    beforeTuning.findIndex((line) => line.startsWith(prefix)),
  );
}

/** Returns a driver that has played the walkthrough up to the equation, with all five coins in the inventory. */
export async function startAtEquation() {
  const driver = await createClientDriver();
  await driver.type(...getCommandsBefore(`use ${adventure.answers.coins[0]}`));
  return driver;
}

/** Returns a driver that has played the walkthrough up to and including the first teleport. */
export async function startAfterFirstTeleport() {
  const driver = await createClientDriver();
  await driver.type(...adventure.walkthrough.beforeTuning);
  return driver;
}

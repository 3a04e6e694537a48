import { createClientDriver } from '../support/client-driver.ts';
import { getSharedPath, readWalkthrough } from '../support/shared.ts';

export const STANDARD_BINARY = 'synacor/binaries/standard-1.bin';

/** Patches the standard layout's check to return the expected result immediately, for any r7. */
export const SKIP_CHECK_COMMAND = '/poke 6027 1 32768 6 18';

/** Returns the walkthrough of a real game, with `/solve teleporter` at index 53. */
export const getRealGameRoute = () => readWalkthrough().with(53, '/solve teleporter');

/** Creates a client driver that has played the first `lineCount` lines of the walkthrough. */
export async function startAfterWalkthroughLines(lineCount: number, options = {}) {
  const driver = await createClientDriver(getSharedPath(STANDARD_BINARY), options);
  await driver.type(...getRealGameRoute().slice(0, lineCount));
  return driver;
}

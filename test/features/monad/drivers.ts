import { createClientDriver } from '../../support/client-driver.ts';
import { createTempFile } from '../../support/temp-files.ts';
import { formatProgram, SMALL_MONAD } from './core/programs.ts';

/** Minimal game image (`in r0`, `jmp 0`). The MONAD tab does not depend on the game. */
export const IDLE_GAME = Uint16Array.of(20, 32768, 6, 0);

export async function createArcadeDriver(options = {}) {
  const driver = await createClientDriver(IDLE_GAME, { frontEnd: 'piped', ...options });
  await driver.type('/monad');
  return driver;
}

export async function createWorkbenchDriver(source = formatProgram(SMALL_MONAD)) {
  const driver = await createArcadeDriver();
  await driver.type(`/monad ${createTempFile('small.alu', source)}`);
  return driver;
}

import { setTimeout } from 'node:timers/promises';
import { expect, it, vi } from 'vitest';
import { Screen } from '../../src/app/screen.tsx';
import { createClientDriver } from '../support/client-driver.ts';

const SIZE = { width: 80, height: 24 };

it('requests no frame while idle, with hidden tabs mounted', async () => {
  const driver = await createClientDriver(undefined, { frontEnd: 'screen' });
  const onChange = vi.fn();
  const screen = new Screen(driver.client, onChange);
  for (const line of ['/monad', '/debug', '/adventure']) {
    await driver.type(line);
    screen.renderFrame(SIZE);
  }
  await setTimeout(50);
  onChange.mockClear();
  screen.renderFrame(SIZE);
  await setTimeout(50);
  expect(onChange).not.toHaveBeenCalled();
});

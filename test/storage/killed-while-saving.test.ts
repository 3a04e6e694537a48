import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { unpackGame } from '../../src/game/saving/format.ts';
import { Slots } from '../../src/storage/slots.ts';
import { CLI_PATH, createEnvironment } from '../support/environment.ts';
import { getIterationCount } from '../support/iteration-count.ts';
import { createTempDirectory } from '../support/temp-files.ts';

it('leaves every slot valid when the process is killed after a random delay', {
  timeout: 300_000,
}, async () => {
  const home = createTempDirectory();
  const slots = new Slots(join(home, 'saves'), 'bundled');

  for (const delayMs of fc.sample(fc.noBias(fc.nat(20)), getIterationCount(10, 200))) {
    const client = spawn(process.execPath, [CLI_PATH, '--bundled', '--saves', join(home, 'saves')], {
      env: createEnvironment(home),
    });
    client.stdin.write('/save a\n/save a\nn\n/save a\ns\n'.repeat(200));
    let text = '';
    for await (const chunk of client.stdout.iterator({ destroyOnReturn: false })) {
      text += chunk;
      if (text.includes('(previous)')) break;
    }
    await setTimeout(delayMs);
    client.kill('SIGKILL');
    await once(client, 'exit');

    const slotResults = slots
      .list()
      .map(({ name, file }) => [name, file.kind === 'valid' && unpackGame(file.body) !== undefined]);
    expect(Object.fromEntries(slotResults)).toMatchObject({ a: true, 'a (previous)': true });
    expect(slotResults.filter(([, isValid]) => !isValid)).toEqual([]);
  }
});

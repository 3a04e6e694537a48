import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { ProgressBar } from '../../src/cli/progress-bar.ts';
import { runCli } from '../support/command-line.ts';

const BOX_DRAWING_PATTERN = /[\u2500-\u259f]/;
const COMMAND_INPUT = 'north\n/map\n/trace\n/monad\n';

describe('--plain', () => {
  const runPlain = (input: string) => runCli(['--plain', '--bundled'], { input }).stdout;

  it('prints the map, the call tree and the lock as text descriptions', () => {
    const output = runPlain(`${COMMAND_INPUT}/arcade 7\n/adventure\n/solve all\n`);
    expect(output).not.toMatch(BOX_DRAWING_PATTERN);
    expect(output).toMatch(/north +Harbour Floor.*called by fn_.*d1 is \d: push; the stack becomes \d\./s);
  });

  it('draws the map, the call tree and the lock after /settings drawings on', () => {
    expect(runPlain(`/settings drawings on\n${COMMAND_INPUT}`)).toMatch(/│.*└ fn_.*╭─▴─╮/s);
  });
});

it.each([
  ['xterm', 1],
  ['dumb', 0],
])('under TERM=%s, a progress bar writes %d times', (term, writeCount) => {
  const writeMock = vi.fn();
  vi.stubEnv('TERM', term);
  const stderrSpy = vi.spyOn(process, 'stderr', 'get').mockReturnValue({ isTTY: true, write: writeMock });
  onTestFinished(() => {
    stderrSpy.mockRestore();
    vi.unstubAllEnvs();
  });
  new ProgressBar().show({ label: 'Solving', fraction: 0.5 });
  expect(writeMock).toHaveBeenCalledTimes(writeCount);
});

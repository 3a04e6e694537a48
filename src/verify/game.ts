// The final test plays a real game on the VM, up to the first action that writes to the machine's state.

import { escapeRegExp, takeWhile, uniq } from 'es-toolkit';
import { runTaskSync } from '../common/task.ts';
import { UserError } from '../common/user-error.ts';
import { computeReferenceRun } from '../solvers/whole-game.ts';
import { toBytes } from '../storage/words.ts';
import { Machine } from '../vm/machine.ts';
import { findCodes, GAME_PROMPT } from '../world/format.ts';
import type { Finding } from './finding.ts';
import { describeTermination, extractOutputExcerpt, isTimedOut, type Runner } from './runner.ts';

export interface Playthrough {
  readonly bytes: Uint8Array;
  readonly input: string;
  /** The codes that the VM must print, in order. The last is the teleporter's. */
  readonly codes: readonly string[];
  /** Lines that the game prints only after the teleporter has been patched. */
  readonly patchedLines: readonly string[];
  /** The code that the patched teleporter leads to. */
  readonly patchedCode?: string;
}

/** Intentional deviations of the VM that earlier tests detected. */
interface VmQuirks {
  readonly forcesR7: boolean;
  readonly hasBuiltInInput: boolean;
  readonly isTypingInput: boolean;
}

/** Multiplies the timeout, because a game executes about a million instructions and a test a few dozen. */
const TIMEOUT_MULTIPLIER = 12;
/** How long to collect output after the teleporter is used, in case the VM does not exit. */
const OUTPUT_GRACE_MS = 500;
/** Short enough to survive a VM that wraps long lines. */
const MAX_STOP_TEXT_LENGTH = 40;
const MAX_INSTRUCTIONS = 1_000_000_000;
/** Many VMs crash or loop forever at end of input. The output of these commands flushes the last code first. */
const INPUT_PADDING = 'look\n'.repeat(60);

export function preparePlaythrough(image: Uint16Array): Playthrough {
  const { actions, failure } = runTaskSync(computeReferenceRun(image));
  const firstWriteIndex = actions.findIndex(({ kind }) => kind === 'write');
  const commands = (firstWriteIndex < 0 ? actions : actions.slice(0, firstWriteIndex)).map((action) =>
    action.kind === 'command' ? `${action.text}\n` : '',
  );
  if (commands.length === 0) throw new UserError(failure);

  const machine = new Machine(image);
  machine.feed(commands.join(''));
  machine.run(MAX_INSTRUCTIONS);
  const output = machine.takeOutput().toString();

  const laterActions = actions.slice(commands.length);
  for (const action of takeWhile(laterActions, ({ kind }) => kind === 'write'))
    if (action.kind === 'write') machine.memory.set(action.values, action.address);
  machine.feed(`${laterActions.find((action) => action.kind === 'command')?.text ?? ''}\n`);
  machine.run(MAX_INSTRUCTIONS);
  const patchedOutput = firstWriteIndex < 0 ? '' : machine.takeOutput().toString();
  return {
    bytes: toBytes(image),
    input: commands.join('') + INPUT_PADDING,
    codes: uniq(findCodes(output)),
    // Only whole sentences, because a short line may also occur in the VM's own output.
    patchedLines: patchedOutput.match(/\S.{30,}/g)?.filter((line) => !output.includes(line)) ?? [],
    patchedCode: findCodes(patchedOutput)[0],
  };
}

/**
 * Returns undefined if the VM prints every code, and a note if it prints all but the teleporter's because of a patch.
 * Findings omit the codes and the game's text, which would be spoilers for the VM's author.
 */
export async function playGame(
  { bytes, input, codes, patchedLines, patchedCode }: Playthrough,
  runner: Runner,
  timeoutSeconds: number,
  { forcesR7, hasBuiltInInput, isTypingInput }: VmQuirks,
): Promise<Finding | undefined> {
  const lastTexts = [...codes.slice(-1), ...patchedLines].map((text) =>
    escapeRegExp(text.slice(0, MAX_STOP_TEXT_LENGTH)),
  );
  const run = await runner.run({
    bytes,
    input,
    timeoutSeconds: timeoutSeconds * TIMEOUT_MULTIPLIER,
    stopCondition: { pattern: new RegExp(lastTexts.join('|')), graceMs: OUTPUT_GRACE_MS },
    terminalPrompts: isTypingInput ? input.split('\n').fill(GAME_PROMPT) : undefined,
  });
  const hasPrinted = (text: string): boolean => (run.stdout + run.stderr).includes(text);
  const missingCodeIndex = codes.findIndex((code) => !hasPrinted(code));
  if (missingCodeIndex < 0) return undefined;
  const isPatched = forcesR7 || patchedLines.some((line) => hasPrinted(line.slice(0, MAX_STOP_TEXT_LENGTH)));
  if (missingCodeIndex === codes.length - 1 && isPatched)
    return {
      test: 'teleporter-patch',
      severity: 'note',
      observed: `It has a teleporter patch, so it skips code number ${codes.length}. Turn the patch off once to get that code.`,
      likelyCause:
        patchedCode && hasPrinted(patchedCode)
          ? 'The code that the patch leads to is right.'
          : 'The patch did not lead to the right code for this copy of the game.',
    };

  const finding = {
    test: 'game',
    expectation: `The game shows ${codes.length} codes on the way to the teleporter.`,
    observed: `It did not show the right code number ${missingCodeIndex + 1}, and in the end it ${describeTermination(run)}.`,
    printed: extractOutputExcerpt({ ...run, stdout: '' }),
    program: { bytes, input },
  };
  if (hasBuiltInInput)
    return {
      ...finding,
      severity: 'unknown',
      likelyCause: 'Disable the built-in input that it reads before standard input.',
    };
  const traceAdvice = '`synacor run GAME --against TRACE` finds the first instruction that goes wrong.';
  if (isTimedOut(run))
    return {
      ...finding,
      severity: 'unknown',
      likelyCause: `If it is only slow, give a longer \`--timeout\`. ${traceAdvice}`,
    };
  const likelyCause = `It may patch addresses that are specific to another copy of the game, or fail only on some values. ${traceAdvice}`;
  return { ...finding, severity: 'breaking', likelyCause };
}

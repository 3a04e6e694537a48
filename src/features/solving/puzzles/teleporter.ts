import type { Fact } from '../../../game/facts.ts';
import { FORMULA } from '../../../solvers/teleporter/recurrence.ts';
import { TELEPORTER, type TeleporterFindings } from '../../../solvers/teleporter/solve.ts';
import type { WorldState } from '../../../world/world-state.ts';
import { hasSeenItem, type PlayerKnowledge } from '../knowledge.ts';
import type { Hint, HintProvider } from './hint-provider.ts';

export const teleporterHintProvider: HintProvider<TeleporterFindings> = {
  puzzleName: 'teleporter',
  isSeen: (knowledge) => hasSeenItem(knowledge, TELEPORTER),
  createHint,
  extractInputFacts,

  getSubgoalHint({ subgoal }, { state }) {
    if (subgoal.kind !== 'use' || subgoal.item !== TELEPORTER || state.machine.registers[7] === 0)
      return undefined;
    return {
      statusText: 'The teleporter should be tried with r7 at 0 before any other value, so `/set r7 0` first.',
    };
  },

  explainWrongCode({ command, r7 }) {
    if (command !== `use ${TELEPORTER}`) return undefined;
    return r7 === 0
      ? 'it depends on the puzzle before it, which was probably skipped'
      : `it depends on r7, and the check was skipped with r7 = ${r7}, which would not have passed`;
  },

  lostCodeReason: 'the teleporter gives one when it is used with r7 at 0, and now the teleporter is gone',
};

/** Reads the input line, because the turn that runs the check never finishes, and client commands play no turn. */
function extractInputFacts(line: string, state: WorldState): Fact[] {
  if (line === `use ${TELEPORTER}`)
    return state.machine.registers[7] !== 0 && state.hasItem(TELEPORTER) ? [{ kind: 'teleporterTried' }] : [];
  const [, address] = /^\/(?:decompile|disasm|call)\s+(?:fn_)?(\d{1,5}|0x[\da-f]{1,4})\b/i.exec(line) ?? [];
  return address ? [{ kind: 'routineInspected', address: Number(address) }] : [];
}

function createHint(
  { check, validR7Values, wasPatched }: TeleporterFindings,
  { facts }: PlayerKnowledge,
): Hint {
  const { routine, callSite, a, b, expectedResult } = check;
  const patchCommand = `\`/patch ${routine} set r0 ${expectedResult}; ret\``;
  const hasFoundRoutine = wasPatched || facts.has({ kind: 'routineInspected', address: routine });
  const hasFoundRegister = hasFoundRoutine || facts.has({ kind: 'teleporterTried' });
  const patchedStatusText =
    'You have changed the program, so a wrong r7 may now take you there with a wrong code.';
  return {
    statusText: wasPatched ? patchedStatusText : undefined,
    steps: [
      {
        id: 'nudge',
        text: 'The teleporter can do more than you have seen it do.',
        isFollowed: hasFoundRegister,
      },
      {
        id: 'machine',
        text: 'It has a second destination, and nothing inside the game can choose it. This puzzle is in the machine that runs the game.',
        isFollowed: hasFoundRegister,
      },
      {
        id: 'register',
        text: 'The machine has eight registers, r0 to r7, and `/regs` shows them. The game never changes r7, but you can: `/set r7 1`, and then `use teleporter`. If it takes too long, stop it, and the turn is undone.',
        isFollowed: hasFoundRegister,
      },
      {
        id: 'find routine',
        text: 'The teleporter checks r7 before it leaves. `/xref r7` lists the few instructions that mention r7, and `/decompile ADDRESS` shows the routine around one as JavaScript. Look for a routine that calls itself, and for what its first caller does with the result.',
        isFollowed: hasFoundRoutine,
      },
      {
        id: 'formula',
        text: [
          `\`/decompile ${routine}\` shows the routine. With r0 as a and r1 as b, it computes f(a, b), modulo 32768:`,
          ...FORMULA,
          `\`/decompile ${callSite}\` shows its caller, which expects f(${a}, ${b}) to be ${expectedResult}. Only the right r7 makes it so.`,
        ].join('\n'),
      },
      {
        id: 'reimplement',
        text: [
          `It is slow because it computes the same values again and again. Write it in a language of your own, and remember (memoise) each result: there are only ${a + 1} rows of 32,768, and each row can be filled from left to right out of the one before. Then try every r7 from 1 to 32767. To go faster still, look for a pattern in rows 1 and 2.`,
          `\`/call ${routine} r0=2 r1=1 r7=5\` runs the real routine on a copy, so you can test your program against it. \`/call ${routine} r0=${a} r1=${b} r7=N\` checks your number.`,
        ].join('\n'),
      },
      {
        id: 'patch',
        text: `Even with the right r7, the game's own check would take too long, so make it answer at once:\n${patchCommand}\nThen \`/set r7 N\` with your number, and \`use teleporter\`. Any number now gets you there, but only the right one gives the right code.`,
      },
    ],
    answer: `r7 is ${validR7Values[0]}. Type these, one at a time:\n\`/set r7 ${validR7Values[0]}\`\n${patchCommand}\n\`use teleporter\``,
  };
}

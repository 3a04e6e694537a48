import type { Plan, ReferenceRun } from '../../../solvers/plan.ts';
import { decodeMirroredCode } from '../../../world/format.ts';
import { formatAction } from '../format-action.ts';
import type { PlayerKnowledge } from '../knowledge.ts';
import { findObstacle } from '../obstacle.ts';
import type { Hint } from '../puzzles/hint-provider.ts';
import { findHintProvider } from '../puzzles/hint-providers.ts';
import { createDocumentSteps, findDocumentItem } from './directions.ts';
import { createItemHintSteps } from './item-hint.ts';

export interface ObstacleHint extends Hint {
  readonly obstacleId: string;
  /** Quoted name of the player's room. Undefined if the steps are the same in every room. */
  readonly roomName?: string;
}

/** Creates a hint for the first obstacle of `plan`, or returns undefined if there is none. */
export function createNextHint(
  plan: Plan,
  knowledge: PlayerKnowledge,
  referenceRun: ReferenceRun,
): ObstacleHint | undefined {
  const obstacle = findObstacle(plan, knowledge, referenceRun);
  if (!obstacle) return undefined;
  const { id: obstacleId, nextSubgoal, subgoalHints } = obstacle;
  const commands = `\`${plan.actions.slice(0, nextSubgoal.actionCount).map(formatAction).join('; ')}\``;
  const provider = nextSubgoal.kind === 'solve' && findHintProvider(nextSubgoal.puzzleName);
  if (!provider)
    return {
      obstacleId,
      statusText: subgoalHints.find(({ statusText }) => statusText)?.statusText,
      steps: createItemHintSteps(obstacle, plan, knowledge, referenceRun),
      answer: commands,
    };

  const documentItem = findDocumentItem([provider.puzzleName], knowledge, referenceRun);
  const { statusText, steps, answer } = provider.createHint(nextSubgoal.findings, knowledge, commands);
  return {
    obstacleId,
    statusText,
    steps: steps.toSpliced(1, 0, ...(documentItem ? createDocumentSteps(documentItem, knowledge) : [])),
    answer: `${answer}\n\`/solve ${provider.puzzleName}\` does it for you.`,
  };
}

/** Creates the hint for decoding the final, mirrored code. `code` is in its submittable form. */
export function createMirrorHint(code: string): ObstacleHint {
  return {
    obstacleId: 'mirrored code',
    steps: [
      {
        id: 'nudge',
        text: `You have reached the end, but the last code is not ready to be submitted. Think about how you came to see ${decodeMirroredCode(code)}. \`/check CODE\` tests a guess.`,
      },
      {
        id: 'reflection',
        text: 'Hold some writing up to a mirror. It changes the order of the letters, and also the way that each one faces.',
      },
      {
        id: 'method',
        text: 'Write the code out from its last character to its first. Then flip each letter whose reflection is another letter: b becomes d, d becomes b, p becomes q and q becomes p.',
      },
    ],
    answer: `The code is ${code}.`,
  };
}

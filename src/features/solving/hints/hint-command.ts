import { uniqBy } from 'es-toolkit';
import type { Task } from '../../../common/task.ts';
import { createLine, createSpan, type Line, parseInlineMarkup } from '../../../common/text.ts';
import { UserError } from '../../../common/user-error.ts';
import type { Game } from '../../../game/game.ts';
import type { PlayerRecord } from '../../../game/player-record.ts';
import { requireWorldState } from '../../../game/turns.ts';
import { type Command, UsageError } from '../../command.ts';
import { findInputCheckpoint } from '../checkpoints.ts';
import { buildPlayerKnowledge, quoteRoomName } from '../knowledge.ts';
import type { HintStep } from '../puzzles/hint-provider.ts';
import type { ReachabilityChecker } from '../reachability-checker.ts';
import type { SolutionCache } from '../solution-cache.ts';
import { createMirrorHint, createNextHint, type ObstacleHint } from './next-hint.ts';

export function createHintCommand(
  game: Game,
  solutions: SolutionCache,
  reachabilityChecker: ReachabilityChecker,
): Command {
  return {
    name: 'hint',
    usage: '[N|list|answer]',
    summary: 'Show a hint; repeat for more detail',
    details: [
      'It gives the next step that you have not read or already followed, and never the answer. `/hint list` repeats the steps read, `/hint N` gives step N, and `/hint answer` the answer.',
      'If a code is lost or wrong, or the game cannot be won, it says so first, and how far to `/undo`.',
    ],
    complete: () => ['list', 'answer'],
    *run(argument) {
      const requestedStep = argument.toLowerCase();
      if (!/^([1-9]\d*|list|answer)?$/.test(requestedStep)) throw new UsageError();
      const warnings = yield* reachabilityChecker.findWarnings(requestedStep === 'list' ? 'full' : 'once');
      const hint = yield* findHint(game, solutions);
      // No hint and no warning means that the program is not an adventure or is stopped mid-turn; this call throws the
      // matching error.
      if (!hint && warnings.length === 0) requireWorldState(game);
      return [
        ...warnings.map(({ text }) => text),
        ...(hint ? readHint(hint, requestedStep, game.history.playerRecord) : []),
      ];
    },
  };
}

/** Returns undefined if the game is unwinnable. */
function* findHint(game: Game, solutions: SolutionCache): Task<ObstacleHint | undefined> {
  const { entries, playerRecord, currentEntry } = game.history;
  const checkpoint = findInputCheckpoint(entries, entries.length - 1);
  const mirroredCode = playerRecord.codes.findLast(
    ({ code, mirrored }) => mirrored && currentEntry.milestones.codes.includes(code),
  );
  if (mirroredCode) return createMirrorHint(mirroredCode.code);
  const reachability = checkpoint && (yield* solutions.computeReachability(checkpoint));
  if (!checkpoint || !reachability || reachability.isUnwinnable) return undefined;
  const knowledge = buildPlayerKnowledge(game, checkpoint.state);
  const hint = createNextHint(reachability.plan, knowledge, yield* solutions.getOrComputeRun());
  if (!hint) throw new UserError(`There is no hint for this. ${reachability.failure}`);
  return { ...hint, roomName: quoteRoomName(knowledge, checkpoint.state.roomAddress) };
}

/** Renders the part of `hint` that `requestedStep` selects, and records that part as read. */
function readHint(hint: ObstacleHint, requestedStep: string, { facts, counters }: PlayerRecord): Line[] {
  const { obstacleId: obstacle, roomName } = hint;
  const readSteps = uniqBy(
    facts.listByKind('hintRead').filter((fact) => fact.obstacle === obstacle),
    ({ stepId }) => stepId,
  );
  const isRead = ({ id }: Pick<HintStep, 'id'>): boolean => readSteps.some(({ stepId }) => stepId === id);
  const markRead = (stepId: string, text?: string): void => {
    if (isRead({ id: stepId })) return;
    counters.hints++;
    facts.add({ kind: 'hintRead', obstacle, stepId, ...(text && { text, roomName }) });
  };
  if (requestedStep === 'answer') {
    markRead('answer');
    return renderText('Answer', hint.answer);
  }

  // A followed step keeps its number if it was read, so that the numbers which the player has seen stay valid.
  const steps = hint.steps.filter((step) => isRead(step) || !step.isFollowed);
  const renderStep = (step: HintStep): Line[] =>
    renderText(`Hint ${steps.indexOf(step) + 1} of ${steps.length}`, step.text);
  if (requestedStep === 'list') {
    // A passed step may refer to "this room", so its heading names the room in which it was read.
    const passedStepLines = readSteps.flatMap(({ stepId, text, roomName: pastRoomName }) =>
      text && !steps.some(({ id }) => id === stepId) ? renderText(`Earlier, in ${pastRoomName}`, text) : [],
    );
    const lines = [...passedStepLines, ...steps.filter(isRead).flatMap(renderStep)];
    return lines.length > 0
      ? lines
      : [parseInlineMarkup('You have read no hints for this problem. `/hint` gives the first.')];
  }

  const lastStep = steps[steps.length - 1];
  const step =
    (requestedStep === ''
      ? steps.find((candidateStep) => !isRead(candidateStep))
      : steps[Number(requestedStep) - 1]) ?? lastStep;
  markRead(step.id, step.text);
  return [
    ...(hint.statusText ? [parseInlineMarkup(hint.statusText)] : []),
    ...renderStep(step),
    ...(step === lastStep
      ? [parseInlineMarkup('That is the last hint. `/hint answer` gives the answer.')]
      : []),
  ];
}

function renderText(heading: string, text: string): Line[] {
  const [firstLine, ...remainingLines] = text.split('\n').map(parseInlineMarkup);
  return [createLine(createSpan('strong', `${heading}: `), firstLine), ...remainingLines];
}

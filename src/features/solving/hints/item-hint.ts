// Hints for subgoals between puzzles. They describe the obstacle first, such as darkness or a locked door, and then the
// route.

import type { Plan, ReferenceRun } from '../../../solvers/plan.ts';
import { hasReadItem, hasSeenItem, type PlayerKnowledge, quoteRoomName } from '../knowledge.ts';
import type { Obstacle } from '../obstacle.ts';
import type { HintStep } from '../puzzles/hint-provider.ts';
import { createDocumentSteps, createFrontierSteps, findDocumentItem } from './directions.ts';

/** Creates the hint steps for an `obstacle` whose `nextSubgoal` is not of kind `solve`. */
export function createItemHintSteps(
  { nextSubgoal: subgoal, targetRoom, frontier, darkRoom, subgoalHints }: Obstacle,
  plan: Plan,
  knowledge: PlayerKnowledge,
  referenceRun: ReferenceRun,
): HintStep[] {
  const { state, rooms } = knowledge;
  const item = 'item' in subgoal ? subgoal.item : '';
  const obstacleTexts = [
    ...(darkRoom
      ? [`It is too dark to go on past ${quoteRoomName(knowledge, darkRoom)} without a light.`]
      : []),
    ...subgoalHints.flatMap(({ obstacleText }) => obstacleText ?? []),
  ];
  const buildSteps = (id: string, openingSentences: string[], ...laterSteps: HintStep[]): HintStep[] => [
    { id, text: openingSentences.join(' ') },
    ...subgoalHints.flatMap(({ strategyStep }) => strategyStep ?? []),
    ...laterSteps,
  ];
  const isInTargetRoom = targetRoom === state.roomAddress;
  const createLocationStep = (text: string): HintStep => ({
    id: `location ${item} ${targetRoom}`,
    text: `${text} ${quoteRoomName(knowledge, targetRoom)}. \`/go ${rooms.get(targetRoom)?.name}\` takes you there.`,
  });

  if (subgoal.kind === 'use' || subgoal.kind === 'switch') {
    const lookSuggestion = hasReadItem(knowledge, item) ? '' : ` For an idea, try \`look ${item}\`.`;
    const locationSteps = isInTargetRoom ? [] : [createLocationStep('The place to try it is')];
    return buildSteps(
      `carried ${item}`,
      [...obstacleTexts, 'You are already carrying what you need next.'],
      { id: `use ${item}`, text: `Think about what you could do with the ${item}.${lookSuggestion}` },
      ...(frontier ? createFrontierSteps(frontier, knowledge) : locationSteps),
    );
  }

  if (frontier) {
    const targetRoomItems = state.items
      .filter(({ location }) => location === targetRoom)
      .map(({ name }) => name);
    const problemTexts = [...describeMissingItem(targetRoomItems, plan, knowledge), ...obstacleTexts];
    const documentItem = findDocumentItem(targetRoomItems.join(' ').split(' '), knowledge, referenceRun);
    return buildSteps(
      // A puzzle is introduced once, however many items it requires.
      subgoalHints.some(({ isPartOfPuzzle }) => isPartOfPuzzle) ? 'explore' : `explore ${item}`,
      problemTexts.length > 0
        ? problemTexts
        : ['Nothing is in your way just now, and there is more to explore.'],
      ...(documentItem && problemTexts.length > 0 && hasSeenItem(knowledge, documentItem.name)
        ? createDocumentSteps(documentItem, knowledge)
        : []),
      ...createFrontierSteps(frontier, knowledge),
    );
  }

  return isInTargetRoom
    ? buildSteps(`here ${item}`, [...obstacleTexts, 'There is something in this room that you need.'], {
        id: `take ${item}`,
        text: 'You can `take` whatever is listed under "Things of interest", and carry any amount.',
      })
    : buildSteps(
        `seen ${item}`,
        [...obstacleTexts, 'You have seen something that you need, but you are not carrying it.'],
        createLocationStep('It is in'),
      );
}

/** Returns a sentence if the player has seen an item that must be combined with one of `undiscoveredItems`. */
function describeMissingItem(
  undiscoveredItems: readonly string[],
  { subgoals }: Plan,
  knowledge: PlayerKnowledge,
): string[] {
  const combinedItems = subgoals
    .map((subgoal) => (subgoal.kind === 'use' ? subgoal.consumedItems : []))
    .find((items) => items.some((item) => undiscoveredItems.includes(item)));
  const seenItem = combinedItems?.find((item) => hasSeenItem(knowledge, item));
  return seenItem ? [`To make use of the ${seenItem}, you need something that you have not found yet.`] : [];
}

import { formatCount } from '../../../common/text.ts';
import { BLANK, countBlanks, parseExponents } from '../../../solvers/coins/equation.ts';
import { type CoinsFindings, hasPlacedAllCoins, isCoin } from '../../../solvers/coins/solve.ts';
import { NULL_LOCATION } from '../../../world/records.ts';
import type { PlayerKnowledge } from '../knowledge.ts';
import {
  extractCoinFacts,
  findEquationRoom,
  isCoinValueKnown,
  listSeenCoins,
  renderCoinClues,
} from './coin-clues.ts';
import type { Hint, HintProvider, ItemSubgoal, SubgoalHint } from './hint-provider.ts';

export const coinsHintProvider: HintProvider<CoinsFindings> = {
  puzzleName: 'coins',
  isSeen: (knowledge) => listSeenCoins(knowledge).length > 0 && findEquationRoom(knowledge) !== undefined,
  createHint,
  getSubgoalHint,
  extractTurnFacts: extractCoinFacts,
  renderClues: renderCoinClues,
};

function createHint(findings: CoinsFindings, knowledge: PlayerKnowledge, commands: string): Hint {
  const { equation, coins } = findings;
  const exponents = parseExponents(equation);
  const maxExponentIndex = exponents.indexOf(Math.max(...exponents));
  const blankText =
    exponents[maxExponentIndex] > 1
      ? `The blank with the power of ${exponents[maxExponentIndex]}`
      : 'The first empty blank';
  return {
    statusText: describeAttempt(findings, knowledge),
    steps: [
      {
        id: 'look',
        text: `The equation in ${findEquationRoom(knowledge)?.name} has one blank for each coin, and each coin stands for a number. Be sure to \`look\` at them all.`,
        isFollowed: knowledge.state.items.filter(isCoin).every((coin) => isCoinValueKnown(coin, knowledge)),
      },
      {
        id: 'values',
        text: 'A coin is worth its number of dots, or the number of sides of its shape. When you `use` one it goes into the leftmost blank, so you need the order that makes the equation true. `/clues` keeps track of the values and of what you have tried.',
      },
      {
        id: 'precedence',
        text: 'Powers are worked out first, then products, then the rest. The powers and products make up most of the total, so choose the coins for those first, and see whether the others can make up the difference.',
      },
      {
        id: 'first coin',
        text: `${blankText} takes the coin that is worth ${coins[maxExponentIndex].value}.`,
      },
    ],
    answer: commands,
  };
}

function describeAttempt({ wasReset }: CoinsFindings, knowledge: PlayerKnowledge): string | undefined {
  const placedCount = knowledge.state.items.filter(
    (item) => isCoin(item) && item.location === NULL_LOCATION,
  ).length;
  const placedCoinsText = `the ${placedCount === 1 ? 'coin' : `${placedCount} coins`} that you have put in`;
  if (wasReset)
    return `The equation cannot come out with ${placedCoinsText}. Put in the rest to get them all back, or \`/undo\`.`;
  return placedCount > 0 ? `You are on the right track with ${placedCoinsText}.` : undefined;
}

function getSubgoalHint(
  { subgoal, frontierRoom }: ItemSubgoal,
  knowledge: PlayerKnowledge,
): SubgoalHint | undefined {
  const { state } = knowledge;
  const equationRoom = findEquationRoom(knowledge);
  if (!equationRoom) return undefined;
  if (hasPlacedAllCoins(state))
    return frontierRoom === equationRoom.address
      ? { obstacleText: 'Solving the equation has unlocked a way on.' }
      : undefined;
  if (subgoal.kind !== 'take' || !isCoin({ name: subgoal.item }) || !equationRoom.equation.includes(BLANK))
    return undefined;

  const blankCountText = `The equation in ${equationRoom.name} has ${formatCount(countBlanks(equationRoom.equation), 'blank')} to fill`;
  const carriedCount = state.inventory.filter(isCoin).length;
  if (listSeenCoins(knowledge).length === 0)
    return {
      isPartOfPuzzle: true,
      obstacleText: `${blankCountText}, and you have found nothing to put in them.`,
    };
  return {
    isPartOfPuzzle: true,
    obstacleText: `${blankCountText}, and you are carrying ${carriedCount === 0 ? 'no coins' : `only ${formatCount(carriedCount, 'coin')}`}.`,
  };
}

// Clues for the coin puzzle: the values that the player has seen, and the permutations that they have tried.

import { createLine, createSpan, formatTable, type Line } from '../../../common/text.ts';
import type { Fact } from '../../../game/facts.ts';
import { BLANK, countBlanks, evaluateExpression, findEquation } from '../../../solvers/coins/equation.ts';
import { type CoinsFindings, hasPlacedAllCoins, isCoin } from '../../../solvers/coins/solve.ts';
import { type Item, NULL_LOCATION } from '../../../world/records.ts';
import type { PlayedTurn } from '../checkpoints.ts';
import { hasReadItem, hasSeenItem, type PlayerKnowledge } from '../knowledge.ts';

interface EquationRoom {
  readonly address: number;
  readonly name: string;
  /** The equation, with the values of the coins placed so far. */
  readonly equation: string;
}

/** Finds the visited room whose description contains the equation. */
export function findEquationRoom({ state, rooms }: PlayerKnowledge): EquationRoom | undefined {
  for (const [address, { name }] of rooms) {
    const equation = findEquation(state.readRoomAt(address));
    if (equation) return { address, name, equation };
  }
  return undefined;
}

export function listSeenCoins(knowledge: PlayerKnowledge): Item[] {
  return knowledge.state.items.filter((item) => isCoin(item) && hasSeenItem(knowledge, item.name));
}

export function isCoinValueKnown({ name, location }: Item, knowledge: PlayerKnowledge): boolean {
  return (
    location === NULL_LOCATION ||
    hasReadItem(knowledge, name) ||
    knowledge.facts.has({ kind: 'coinPlaced', coin: name })
  );
}

export function extractCoinFacts({ before, command, after }: PlayedTurn): Fact[] {
  const equation = findEquation(before.room);
  if (!equation || !command.startsWith('use ') || findEquation(after.room) === equation) return [];
  const coin = before.inventory.find(({ name }) => !after.hasItem(name));
  if (!coin) return [];
  const facts: Fact[] = [{ kind: 'coinPlaced', coin: coin.name }];
  if (countBlanks(equation) === 1) facts.push({ kind: 'coinOrderTried', equation, lastCoin: coin.name });
  return facts;
}

export function renderCoinClues(
  knowledge: PlayerKnowledge,
  referenceFindings?: CoinsFindings,
): Line[] | undefined {
  const { state, facts } = knowledge;
  const equationRoom = findEquationRoom(knowledge);
  const seenCoins = listSeenCoins(knowledge);
  if (seenCoins.length === 0 || hasPlacedAllCoins(state)) return undefined;
  const formatCoinValue = (coinName: string): string =>
    String(referenceFindings?.coins.find(({ name }) => name === coinName)?.value ?? '?');

  const valueLines = seenCoins.map((coin) => {
    const { name, location } = coin;
    const isKnown = isCoinValueKnown(coin, knowledge);
    const statusText = location === NULL_LOCATION ? 'in place' : isKnown ? '' : 'not looked at';
    return createLine(
      createSpan('strong', isKnown ? formatCoinValue(name) : '?'),
      ' ',
      createSpan('item', name),
      createSpan('dim', statusText && `, ${statusText}`),
    );
  });
  const attemptRows = facts.listByKind('coinOrderTried').map(({ equation, lastCoin }) => {
    const expression = equation.replace(BLANK, formatCoinValue(lastCoin)).replace(/ *=.*/, '');
    return [expression, `= ${evaluateExpression(expression)}`];
  });
  return [
    ...(equationRoom ? [createLine(createSpan('strong', equationRoom.equation))] : []),
    ...valueLines,
    ...(attemptRows.length > 0
      ? [createLine('Tried, the latest first:'), ...formatTable(attemptRows.reverse())]
      : []),
  ];
}

import { createLine, createSpan, formatTable, type Line } from '../../common/text.ts';
import { BLANK } from './equation.ts';
import type { CoinsFindings } from './solve.ts';

export function explainCoins({ equation, coins, wasReset }: CoinsFindings): Line[] {
  const filledEquation = equation
    .split(BLANK)
    .flatMap((segment, index) => createLine(segment, createSpan('good', String(coins[index]?.value ?? ''))));
  return [
    ...(wasReset
      ? [createLine('The coins in place are wrong. Putting in the rest gets them all back.')]
      : []),
    createLine(createSpan('strong', 'Coins  '), filledEquation),
    ...formatTable(
      coins.map(({ name, value }) => [
        createLine('       ', createSpan('good', String(value))),
        createSpan('item', name),
      ]),
    ),
  ];
}

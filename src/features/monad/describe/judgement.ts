import { Alu } from '../core/alu.ts';
import type { Diagnosis } from '../core/diagnose.ts';
import type { Program } from '../core/program.ts';
import { formatDigitName } from './notation.ts';

export type AcceptedResult = Extract<Diagnosis, { kind: 'accepted' }>;

export function getRank({
  firstIncreasableDigit,
  firstDecreasableDigit,
}: AcceptedResult): 'only' | 'largest' | 'smallest' | 'neither' {
  if (firstIncreasableDigit === undefined) return firstDecreasableDigit === undefined ? 'only' : 'largest';
  return firstDecreasableDigit === undefined ? 'smallest' : 'neither';
}

const RANK_DESCRIPTIONS = {
  only: 'is the only accepted number, so both the largest and the smallest.',
  largest: 'is the largest.',
  smallest: 'is the smallest.',
  neither: 'is neither the largest nor the smallest.',
};

const REVERSAL_MESSAGE = 'Reversed, it is accepted: the first inp reads the leftmost digit.';

function isAcceptedInReverse(program: Program, digits: readonly number[]): boolean {
  return new Alu(program, digits.toReversed()).run().accepted;
}

/** Formats the sentence that follows "Accepted" or "Rejected". It never reveals the correct value of a digit. */
export function formatJudgement(judgement: Diagnosis, program: Program, digits: readonly number[]): string {
  switch (judgement.kind) {
    case 'accepted':
      return `${digits.join('')} ${RANK_DESCRIPTIONS[getRank(judgement)]}`;
    case 'rejected': {
      const { firstInvalidDigit } = judgement;
      const prefix = digits.slice(0, firstInvalidDigit + 1).join('');
      const verdict = `It goes wrong at ${formatDigitName(firstInvalidDigit)}: no accepted number starts ${prefix}.`;
      return isAcceptedInReverse(program, digits) ? `${verdict} ${REVERSAL_MESSAGE}` : verdict;
    }
    case 'none':
      return 'No number at all is accepted.';
    case 'unknown':
      return `Further analysis is unavailable: ${judgement.reason}.`;
  }
}

/** Formats the hint for an accepted number: which digit can increase and which can decrease. */
export function formatAdjustmentHint({
  firstIncreasableDigit,
  firstDecreasableDigit,
}: AcceptedResult): string {
  const adjustments = [
    ...(firstIncreasableDigit === undefined
      ? []
      : [`For a larger number, ${formatDigitName(firstIncreasableDigit)} can go up.`]),
    ...(firstDecreasableDigit === undefined
      ? []
      : [`For a smaller number, ${formatDigitName(firstDecreasableDigit)} can go down.`]),
  ];
  if (adjustments.length === 0) return 'No digit can move.';
  return `${adjustments.join(' ')} Later digits may have to move too.`;
}

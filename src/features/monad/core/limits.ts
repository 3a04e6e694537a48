export const MAX_INSTRUCTIONS = 50_000;

/** Maximum number of digits in a model number that the solver supports. */
export const MAX_DIGITS = 1000;

/** Maximum number of decimal digits in any value. */
export const MAX_NUMBER_LENGTH = 5000;

export const MAX_SEARCH_SECONDS = 20;

/** Diagnosis and backward analysis run in addition to a search, so their timeouts are shorter. */
export const MAX_DIAGNOSIS_SECONDS = 5;
export const MAX_BACKWARD_SECONDS = 5;

export const MAX_SEARCH_MEGABYTES = 256;

const UPPER_BOUND = 10n ** BigInt(MAX_NUMBER_LENGTH);
const LOWER_BOUND = -UPPER_BOUND;

export function isTooLarge(value: bigint): boolean {
  return value >= UPPER_BOUND || value <= LOWER_BOUND;
}

export const TOO_LARGE_MESSAGE = `a value exceeds the limit of ${MAX_NUMBER_LENGTH} digits`;

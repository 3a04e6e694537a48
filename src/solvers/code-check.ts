import leven from 'leven';
import { decodeMirroredCode } from '../world/format.ts';
import type { FoundCode, ReferenceRun } from './plan.ts';

export type CodeCheckResult =
  | { readonly kind: 'right'; readonly name: string }
  /** `likelyCause` names the nearly matching code and the difference. */
  | { readonly kind: 'wrong'; readonly likelyCause?: string; readonly isMirroringError?: boolean }
  /** The reference run cannot decide; its `uncertaintyReason` gives the cause. */
  | { readonly kind: 'unknown' };

export const MD5_PATTERN = /^[\da-f]{32}$/i;

/** Maximum edit distance that counts as a typo. Two random codes differ in almost every character. */
const MAX_TYPOS = 2;

/** Lists the codes verified as correct, in game order, starting with `specCode` if it is given. */
export function listKnownCodes({ codes }: ReferenceRun, specCode?: string): readonly FoundCode[] {
  return specCode ? [{ name: 'arch-spec', code: specCode, mirrored: false }, ...codes] : codes;
}

export function checkCode(code: string, referenceRun: ReferenceRun, specCode?: string): CodeCheckResult {
  const knownCodes = listKnownCodes(referenceRun, specCode);
  const exactMatch = knownCodes.find((knownCode) => knownCode.code === code);
  if (exactMatch) return { kind: 'right', name: exactMatch.name };

  for (const knownCode of knownCodes) {
    const mirroringError = knownCode.mirrored ? describeMirrorError(knownCode.code, code) : undefined;
    const likelyCause = mirroringError ?? describeTypo(knownCode.code, code);
    if (likelyCause)
      return {
        kind: 'wrong',
        likelyCause: `it is the ${knownCode.name} code, ${likelyCause}`,
        isMirroringError: mirroringError !== undefined,
      };
  }
  return { kind: referenceRun.uncertaintyReason ? 'unknown' : 'wrong' };
}

export function checkCodeOrHash(
  text: string,
  referenceRun: ReferenceRun,
  specCode?: string,
): CodeCheckResult {
  return (MD5_PATTERN.test(text) ? checkCodeHash : checkCode)(text, referenceRun, specCode);
}

/** Formats the `result` for `text`. Unless `hasSpec`, a code that matches nothing could be the spec's code. */
export function formatVerdict(text: string, result: CodeCheckResult, hasSpec: boolean): string {
  switch (result.kind) {
    case 'right':
      return `right: ${MD5_PATTERN.test(text) ? 'the MD5 of ' : ''}the ${result.name} code`;
    case 'wrong':
      if (result.likelyCause) return `wrong: ${result.likelyCause}`;
      return hasSpec ? 'wrong' : "not one of this binary's seven";
    case 'unknown':
      return 'unknown';
  }
}

/** Removes the quotes and punctuation that surround a code copied from prose. */
export function stripQuotes(text: string): string {
  return text.replace(/^[\s"'`\u2018\u2019\u201c\u201d]+|[\s"'`\u2018\u2019\u201c\u201d.,;]+$/g, '');
}

/**
 * Compares `hash` with the MD5 of each code. Players publish these hashes so that others can verify codes without
 * seeing them.
 */
function checkCodeHash(hash: string, referenceRun: ReferenceRun, specCode?: string): CodeCheckResult {
  // Loaded on demand, because importing it would add 2 ms to every start-up.
  const { createHash } = process.getBuiltinModule('node:crypto');
  const isHashOf = (text: string): boolean =>
    createHash('md5').update(text).digest('hex') === hash.toLowerCase();
  for (const { name, code } of listKnownCodes(referenceRun, specCode)) {
    if (isHashOf(code)) return { kind: 'right', name };
    if (isHashOf(`${code}\n`))
      return { kind: 'wrong', likelyCause: `it is the MD5 of the ${name} code and a newline: use echo -n` };
  }
  return { kind: referenceRun.uncertaintyReason ? 'unknown' : 'wrong' };
}

function describeMirrorError(expected: string, actual: string): string | undefined {
  const mirroredCode = decodeMirroredCode(expected);
  if (actual === mirroredCode) return 'not turned round: reverse it, and swap b with d and p with q';
  if (actual === reverseString(mirroredCode)) return 'reversed but not reflected: swap b with d and p with q';
  return actual === reverseString(expected) ? 'reflected but not reversed: write it backwards' : undefined;
}

function describeTypo(expected: string, actual: string): string | undefined {
  if (actual.toLowerCase() === expected.toLowerCase()) return 'with a letter in the wrong case';
  if (normalizeHomoglyphs(actual) === normalizeHomoglyphs(expected)) {
    const substitutions = [...actual].flatMap((character, index) =>
      character === expected[index] ? [] : `${character} for ${expected[index]}`,
    );
    return `with ${[...new Set(substitutions)].join(' and ')}`;
  }
  if (leven(actual, expected, { maxDistance: MAX_TYPOS + 1 }) > MAX_TYPOS) return undefined;
  const firstDifferenceIndex = [...`${actual} `].findIndex(
    (character, index) => character !== expected[index],
  );
  const errorText =
    actual.length === expected.length
      ? 'a typo'
      : actual.length < expected.length
        ? 'something missing'
        : 'something extra';
  return `with ${errorText} at character ${firstDifferenceIndex + 1}`;
}

/** Maps `I` and `1` to `l`, and `0` to `O`, because many fonts render them alike. */
function normalizeHomoglyphs(code: string): string {
  return code.replace(/[I1]/g, 'l').replaceAll('0', 'O');
}

function reverseString(code: string): string {
  return [...code].reverse().join('');
}

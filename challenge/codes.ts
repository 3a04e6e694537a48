// The image contains only the first code: runtime/codes.asm derives the others from a salt and a key at run time. This
// module implements the same algorithm, to give tests the expected values.
import { MAX_VALUE } from '../src/vm/words.ts';

export const CODE_ALPHABET = 'ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz';
/** Characters whose mirror image is also a valid character. */
export const MIRROR_CODE_ALPHABET = 'AHMTUVWXYbdpqbdpqiovwx8';

const MIRRORED_LETTERS: Readonly<Record<string, string>> = { b: 'd', d: 'b', p: 'q', q: 'p' };

export interface CodeParameters {
  /** The salt of the first code. It is incremented for each subsequent code. */
  readonly salt: number;
  /** The key of the first five codes. */
  readonly key: number;
  /** The key of the sixth code. */
  readonly r7: number;
  /** The operands and operators on the orb's path. Their digest is the key of the last code. */
  readonly tiles: readonly number[];
}

/** Returns the seven codes in submittable form. */
export function generateCodes({ salt, key, r7, tiles }: CodeParameters): string[] {
  const unmirroredCodes = [key, key, key, key, key, r7].map((key, index) =>
    generateCode(salt + index, key, CODE_ALPHABET),
  );
  const pathDigest = tiles.reduce((digest, tile) => (digest * 31 + tile) & MAX_VALUE, 0);
  const mirroredLetters = [...generateCode(salt + 6, pathDigest, MIRROR_CODE_ALPHABET)].map(
    (letter) => MIRRORED_LETTERS[letter] ?? letter,
  );
  return [...unmirroredCodes, mirroredLetters.reverse().join('')];
}

function generateCode(salt: number, key: number, alphabet: string): string {
  let code = '';
  while (code.length < 12) {
    key = (key * 20077 + 12345) & MAX_VALUE;
    salt = (salt * 4093 + key + (key % 251)) & MAX_VALUE;
    code += alphabet[salt % alphabet.length];
  }
  return code;
}

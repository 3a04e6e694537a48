// A generated name consists of a kind prefix and an address: `fn_1200` is the routine at 1200.
import { MEMORY_SIZE } from '../../vm/words.ts';

/** Name prefixes in increasing order of precedence, which applies when an address matches several. */
const NAME_PREFIXES = ['', 'list', 'str', 'var', 'item', 'room', 'at', 'fn'] as const;

export type NamePrefix = Exclude<(typeof NAME_PREFIXES)[number], ''>;

const GENERATED_NAME_PATTERN = new RegExp(`^(?:${NAME_PREFIXES.slice(1).join('|')})_(\\d+)$`, 'i');

/** Extracts the address from a generated `name`. This needs no analysis, so the name stays valid after a patch. */
export function parseGeneratedName(name: string): number | undefined {
  const address = Number(GENERATED_NAME_PATTERN.exec(name)?.[1]);
  return address < MEMORY_SIZE ? address : undefined;
}

export class GeneratedNames {
  private readonly prefixIndexes = new Uint8Array(MEMORY_SIZE);

  add(prefix: NamePrefix, address: number): void {
    this.prefixIndexes[address] = Math.max(this.prefixIndexes[address], NAME_PREFIXES.indexOf(prefix));
  }

  /** Returns a new array that is non-zero at the named addresses. */
  toFlags(): Uint8Array {
    return this.prefixIndexes.slice();
  }

  getPrefix(address: number): NamePrefix | undefined {
    return NAME_PREFIXES[this.prefixIndexes[address]] || undefined;
  }
}

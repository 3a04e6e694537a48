import type { SourceMap } from '../asm/source-map.ts';
import { parseGeneratedName } from './analysis/names.ts';
import type { DebugMetadata } from './debug-metadata.ts';

/** Combines user labels and source labels. A user label shadows a source label. */
export class LabelResolver {
  private sourceLabels?: Map<number, string>;

  constructor(
    private readonly debugMetadata: Pick<DebugMetadata, 'labels' | 'getLabelAddress'>,
    private readonly sourceMap?: SourceMap,
  ) {}

  getLabel(address: number): string | undefined {
    const userLabel = this.debugMetadata.labels.get(address);
    if (userLabel !== undefined || !this.sourceMap) return userLabel;
    // The first of several labels at an address takes precedence. A local label with no preceding global label has no
    // qualified name, and is skipped.
    this.sourceLabels ??= new Map(
      [...this.sourceMap.labels]
        .flatMap(([name, labelAddress]) => (name.startsWith('.') ? [] : [[labelAddress, name] as const]))
        .reverse(),
    );
    const name = this.sourceLabels.get(address);
    return name !== undefined && this.resolveName(name) === address ? name : undefined;
  }

  /** Returns the address of a label, or else of a generated name such as `fn_1480`. */
  readonly resolveName = (name: string): number | undefined =>
    this.debugMetadata.getLabelAddress(name) ?? this.sourceMap?.labels.get(name) ?? parseGeneratedName(name);

  /**
   * Whether `value`, stored at `address`, refers to the label that it equals. Returns `heuristicResult` unless the
   * source map can decide.
   */
  isLabelReference(address: number, value: number, heuristicResult: boolean): boolean {
    return this.sourceMap && !this.debugMetadata.labels.has(value)
      ? this.sourceMap.isLabelReference(address)
      : heuristicResult;
  }

  listAddresses(): number[] {
    return [...this.debugMetadata.labels.keys(), ...(this.sourceMap?.labels.values() ?? [])];
  }

  /** Lists every labelled address with its name, in address order. */
  listLabels(): [address: number, name: string][] {
    return [...new Set(this.listAddresses())]
      .sort((a, b) => a - b)
      .flatMap((address) => {
        const name = this.getLabel(address);
        return name === undefined ? [] : [[address, name] as [number, string]];
      });
  }
}

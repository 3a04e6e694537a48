import { formatLocation } from '../asm/diagnostic.ts';
import type { SourceMap } from '../asm/source-map.ts';
import { LAST_REGISTER } from '../vm/words.ts';
import { type AddressRange, deserializeRange, type SerializedDebugMetadata } from './debug-metadata.ts';
import type { Expression } from './expression/syntax.ts';

/**
 * Remaps `debugMetadata` to an edited version of the source. `removedLocations` lists the deleted lines that had
 * metadata.
 */
export function remapDebugMetadata(
  debugMetadata: SerializedDebugMetadata,
  oldSourceMap: SourceMap,
  newSourceMap: SourceMap,
): { remapped: SerializedDebugMetadata; removedLocations: string[] } {
  const removedLocations = new Set<string>();
  // These helpers return zero or one element, so that `flatMap` drops an entry whose line was deleted.
  const remapAddress = (address: number): number[] => {
    const newAddress = oldSourceMap.remapAddress(address, newSourceMap);
    const statement = oldSourceMap.findStatement(address);
    if (newAddress === undefined && statement) removedLocations.add(formatLocation(statement.location));
    return newAddress === undefined ? [] : [newAddress];
  };
  const remapExpression = (expression: Expression): Expression[] => {
    switch (expression.kind) {
      case 'address':
        return remapAddress(expression.value).map((value) => ({ ...expression, value }));
      case 'memory':
      case 'unary':
        return remapExpression(expression.operand).map((operand) => ({ ...expression, operand }));
      case 'binary':
        return remapExpression(expression.left).flatMap((left) =>
          remapExpression(expression.right).map((right) => ({ ...expression, left, right })),
        );
      default:
        return [expression];
    }
  };
  const remapKeys = <Value>(entries: readonly [number, Value][] = []): [number, Value][] =>
    entries.flatMap(([address, value]) =>
      remapAddress(address).map((newAddress): [number, Value] => [newAddress, value]),
    );
  const remapRange = ({ first, last }: AddressRange): AddressRange[] =>
    remapAddress(first).map((newFirst) => ({
      first: newFirst,
      last: Math.min(newFirst + last - first, LAST_REGISTER),
    }));
  const remapRanges = (ranges: SerializedDebugMetadata['reads']): SerializedDebugMetadata['reads'] =>
    ranges
      .flatMap((range) => remapRange(deserializeRange(range)))
      .map(({ first, last }): [number, number] => [first, last]);

  const remapped: SerializedDebugMetadata = {
    labels: remapKeys(debugMetadata.labels),
    comments: remapKeys(debugMetadata.comments),
    breakpoints: remapKeys(debugMetadata.breakpoints),
    conditionalBreakpoints: remapKeys(debugMetadata.conditionalBreakpoints).flatMap(([address, condition]) =>
      remapExpression(condition).map((newCondition): [number, Expression] => [address, newCondition]),
    ),
    conditionalWatchpoints: debugMetadata.conditionalWatchpoints?.flatMap((watchpoint) =>
      remapRange(watchpoint).flatMap((range) =>
        remapExpression(watchpoint.condition).map((condition) => ({ ...watchpoint, ...range, condition })),
      ),
    ),
    reads: remapRanges(debugMetadata.reads),
    writes: remapRanges(debugMetadata.writes),
    texts: debugMetadata.texts,
  };
  return { remapped, removedLocations: [...removedLocations] };
}

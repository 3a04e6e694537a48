import type { SourceLocation } from './diagnostic.ts';
import type { SourceLine, SourceReader } from './source-reader.ts';
import type { SymbolTable } from './symbol-table.ts';

/** Source information for each word, indexed by address. */
export interface WordOrigins {
  /** Index of the source line that emitted the word. */
  readonly lineIndexes: Int32Array;
  /** 1 if the word was written as a label; 0 otherwise, even if its value equals a label's address. */
  readonly isLabel: Uint8Array;
  /** 1 if the word is the opcode of an instruction in the source. */
  readonly isOpcode: Uint8Array;
}

/**
 * A source line with the address range of its words. If it emitted no words, `address` and `endAddress` are the next
 * word's address.
 */
export interface Statement extends SourceLine {
  readonly lineIndex: number;
  readonly address: number;
  /** Exclusive end address. */
  readonly endAddress: number;
}

/** Maps the addresses of an assembled program to its source lines. */
export class SourceMap {
  private cachedLabels?: Map<string, number>;

  constructor(
    private readonly sourceReader: SourceReader,
    private readonly symbols: SymbolTable,
    private readonly origins: WordOrigins,
    /** The number of words in the program. */
    readonly size: number,
  ) {}

  /** The address of each label, in source order. */
  get labels(): ReadonlyMap<string, number> {
    this.cachedLabels ??= this.symbols.listLabels();
    return this.cachedLabels;
  }

  /** The number of source lines, counting a file once per inclusion. */
  get lineCount(): number {
    return this.sourceReader.lineCount;
  }

  getLine(lineIndex: number): Statement {
    const [address, endAddress] = [this.findFirstAddress(lineIndex), this.findFirstAddress(lineIndex + 1)];
    return { ...this.sourceReader.getLine(lineIndex), lineIndex, address, endAddress };
  }

  /** Returns the line that emitted the word at `address`. */
  findStatement(address: number): Statement | undefined {
    return address < this.size ? this.getLine(this.origins.lineIndexes[address]) : undefined;
  }

  /** Returns the address of the first statement at or after `line` of `file`. */
  findLineAddress({ file, line }: SourceLocation): number | undefined {
    for (
      let statement = this.findStatement(0);
      statement;
      statement = this.findStatement(statement.endAddress)
    )
      if (statement.location.file === file && statement.location.line >= line) return statement.address;
    return undefined;
  }

  startsInstruction(address: number): boolean {
    return this.origins.isOpcode[address] === 1;
  }

  isLabelReference(address: number): boolean {
    return this.origins.isLabel[address] === 1;
  }

  /**
   * Returns the address in `editedMap` that corresponds to `address`. The search is relative to the nearest preceding
   * label. It matches the statement by its text, or by its index if the line was rewritten.
   */
  remapAddress(address: number, editedMap: SourceMap): number | undefined {
    const statement = this.findStatement(address);
    if (!statement) return address;
    const [label, startAddress = 0] =
      [...this.labels].findLast(([, labelAddress]) => labelAddress <= address) ?? [];
    const newStartAddress = label === undefined ? 0 : editedMap.labels.get(label);
    if (newStartAddress === undefined) return undefined;
    if (label !== undefined && address === startAddress) return newStartAddress;

    const [oldStatements, newStatements] = [
      this.listStatementsUntilLabel(startAddress),
      editedMap.listStatementsUntilLabel(newStartAddress),
    ];
    const isSameLine = ({ text }: Statement): boolean => text.trim() === statement.text.trim();
    const precedingStatements = oldStatements.filter((candidate) => candidate.address < statement.address);
    const movedStatement =
      newStatements.filter(isSameLine)[precedingStatements.filter(isSameLine).length] ??
      (newStatements.length === oldStatements.length ? newStatements[precedingStatements.length] : undefined);
    return (
      movedStatement &&
      Math.min(movedStatement.address + address - statement.address, movedStatement.endAddress - 1)
    );
  }

  /** Binary search for the first word emitted by the line at `lineIndex`, or by a later one. */
  private findFirstAddress(lineIndex: number): number {
    let [low, high] = [0, this.size];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.origins.lineIndexes[middle] < lineIndex) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** Lists the statements from `startAddress` up to the next label. */
  private listStatementsUntilLabel(startAddress: number): Statement[] {
    const endAddress = [...this.labels.values()].find((address) => address > startAddress) ?? Infinity;
    const statements: Statement[] = [];
    for (
      let candidate = this.findStatement(startAddress);
      candidate && candidate.address < endAddress;
      candidate = this.findStatement(candidate.endAddress)
    ) {
      statements.push(candidate);
    }
    return statements;
  }
}

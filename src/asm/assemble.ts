// Single-pass assembler. The size of a statement never depends on a later line, so each label gets its address when it
// is read, and forward references become fixups that are applied at the end. An error affects only its own line, so one
// run reports all errors. See docs/machine.md.
import { MEMORY_SIZE } from '../vm/words.ts';
import { AssemblyError, type Diagnostic, LimitExceededError } from './diagnostic.ts';
import { DiagnosticList } from './diagnostic-list.ts';
import { isListingLine, tokenizeAnyDialect } from './dialects.ts';
import { type Encoding, encodeStatement, expectOperands, toWord } from './encode.ts';
import { type Operand, parseOperands } from './operands.ts';
import { SourceMap, type WordOrigins } from './source-map.ts';
import { type IncludeLoader, type SourceFile, SourceReader } from './source-reader.ts';
import { type SymbolDefinition, type SymbolResolver, SymbolTable } from './symbol-table.ts';
import { createUnexpectedTokenError } from './tokens.ts';

export interface AssembledProgram {
  readonly kind: 'image';
  readonly image: Uint16Array;
  /** Returns the value of the label or constant `name`. */
  readonly getAddress: (name: string) => number;
  readonly sourceMap: SourceMap;
}

export type AssemblyResult =
  AssembledProgram | { readonly kind: 'diagnostics'; readonly diagnostics: readonly Diagnostic[] };

/** Origin and external symbols for assembling a patch into an existing program. */
export interface PatchContext {
  /** The address of the patch's first word. */
  readonly origin: number;
  readonly resolveSymbol: SymbolResolver;
}

export function assembleSource(
  source: SourceFile,
  loadInclude: IncludeLoader = rejectInclude,
  patchContext?: PatchContext,
): AssemblyResult {
  const sourceReader = new SourceReader(loadInclude);
  return new Assembler(
    sourceReader,
    new SymbolTable(sourceReader, patchContext?.resolveSymbol),
    patchContext?.origin ?? 0,
  ).assembleProgram(source);
}

function rejectInclude(path: string): never {
  throw new Error(`no include loader is available to read ${path}`);
}

/**
 * An operand with a forward reference. It is evaluated after the last line, using the saved `lineIndex` and `scope`.
 */
interface Fixup {
  readonly operand: Operand;
  /** The constant, or the address of the word, that receives the value. */
  readonly target: SymbolDefinition | number;
  readonly maxValue: number;
  readonly lineIndex: number;
  readonly scope: string;
}

class Assembler {
  private readonly memory = new Uint16Array(MEMORY_SIZE);
  private readonly origins: WordOrigins = {
    lineIndexes: new Int32Array(MEMORY_SIZE),
    isLabel: new Uint8Array(MEMORY_SIZE),
    isOpcode: new Uint8Array(MEMORY_SIZE),
  };
  private readonly constantFixups: Fixup[] = [];
  private readonly wordFixups: Fixup[] = [];
  private readonly diagnostics = new DiagnosticList();
  private nextAddress: number;
  /** Index of the current line, or -1 before the first line. */
  private lineIndex = -1;

  constructor(
    private readonly sourceReader: SourceReader,
    private readonly symbols: SymbolTable,
    private readonly origin: number,
  ) {
    this.nextAddress = origin;
  }

  assembleProgram(mainSource: SourceFile): AssemblyResult {
    const { sourceReader, symbols, diagnostics } = this;
    this.catchAssemblyErrors(() => sourceReader.pushFile(mainSource));
    for (
      let text = sourceReader.readLine();
      text !== undefined && !diagnostics.isFull;
      text = sourceReader.readLine()
    ) {
      this.lineIndex++;
      this.catchAssemblyErrors(() => this.assembleLine(text));
    }
    for (const fixup of this.constantFixups.concat(this.wordFixups)) {
      if (diagnostics.isFull) break;
      this.lineIndex = fixup.lineIndex;
      symbols.scope = fixup.scope;
      this.catchAssemblyErrors(() => this.applyFixup(fixup));
    }

    const sortedDiagnostics = diagnostics.toArray((lineIndex) =>
      lineIndex < 0 ? { file: mainSource.name, line: 1 } : sourceReader.getLine(lineIndex).location,
    );
    if (sortedDiagnostics.length > 0) return { kind: 'diagnostics', diagnostics: sortedDiagnostics };
    return {
      kind: 'image',
      image: this.memory.slice(this.origin, this.nextAddress),
      getAddress: (name) => symbols.resolveFactor(name),
      sourceMap: new SourceMap(sourceReader, symbols, this.origins, this.nextAddress),
    };
  }

  private catchAssemblyErrors(action: () => void): void {
    try {
      action();
    } catch (error) {
      if (!(error instanceof AssemblyError)) throw error;
      this.reportError(error);
    }
  }

  private readonly reportError = (error: AssemblyError): void => {
    const { lineIndex } = this;
    if (lineIndex >= 0 && isListingLine(this.sourceReader.getLine(lineIndex).text))
      this.diagnostics.addListingLine(lineIndex);
    this.diagnostics.add(error, lineIndex);
  };

  private assembleLine(text: string): void {
    const tokens = tokenizeAnyDialect(text, this.reportError);
    let tokenIndex = 0;
    for (; tokens[tokenIndex + 1]?.text === ':'; tokenIndex += 2) {
      const label = tokens[tokenIndex].text;
      if (!label.includes('.')) this.symbols.scope = label;
      this.symbols.defineSymbol(label, { kind: 'label', lineIndex: this.lineIndex, value: this.nextAddress });
    }
    if (tokenIndex === tokens.length) return;

    const firstToken = tokens[tokenIndex];
    if (firstToken.kind !== 'word') throw createUnexpectedTokenError(firstToken);
    if (tokens[tokenIndex + 1]?.text === '=')
      this.defineConstant(firstToken.text, parseOperands(tokens.slice(tokenIndex + 2)));
    else this.assembleStatement(firstToken.text, parseOperands(tokens.slice(tokenIndex + 1)));
  }

  private defineConstant(name: string, operands: readonly Operand[]): void {
    const definition: SymbolDefinition = { kind: 'constant', lineIndex: this.lineIndex, value: undefined };
    this.symbols.defineSymbol(name, definition);
    expectOperands('=', 1, operands);
    this.applyOrDeferFixup(operands[0], definition, Infinity, this.constantFixups);
  }

  private assembleStatement(keyword: string, operands: readonly Operand[]): void {
    const [firstOperand] = operands;
    switch (keyword.toLowerCase()) {
      case '.include':
        expectOperands(keyword, 1, operands);
        if (firstOperand.kind !== 'string')
          throw new AssemblyError('.include needs a file name in double quotes');
        this.sourceReader.includeFile(firstOperand.bytes.toString());
        break;
      case '.zero':
        expectOperands(keyword, 1, operands);
        if (!this.symbols.canEvaluate(firstOperand))
          throw new AssemblyError('.zero can only use names that are defined above it');
        this.reserveWords(this.symbols.evaluateOperand(firstOperand));
        break;
      default:
        this.emitWords(encodeStatement(keyword, operands));
    }
  }

  private emitWords({ words, maxValue, instructionSize }: Encoding): void {
    const startAddress = this.reserveWords(words.length);
    words.forEach((word, offset) => {
      if (instructionSize && offset % instructionSize === 0) this.origins.isOpcode[startAddress + offset] = 1;
      if (typeof word === 'number') this.memory[startAddress + offset] = word;
      else this.applyOrDeferFixup(word, startAddress + offset, maxValue, this.wordFixups);
    });
  }

  private applyOrDeferFixup(
    operand: Operand,
    target: Fixup['target'],
    maxValue: number,
    deferredFixups: Fixup[],
  ): void {
    const fixup = { operand, target, maxValue, lineIndex: this.lineIndex, scope: this.symbols.scope };
    if (this.symbols.canEvaluate(operand)) this.applyFixup(fixup);
    else deferredFixups.push(fixup);
  }

  private applyFixup({ operand, target, maxValue }: Fixup): void {
    const value = this.symbols.evaluateOperand(operand);
    if (typeof target === 'number') {
      this.memory[target] = toWord(value, maxValue);
      this.origins.isLabel[target] = Number(this.symbols.isLabel(operand));
    } else target.value = value;
  }

  /** Advances `nextAddress` by `wordCount`, and returns the address of the first reserved word. */
  private reserveWords(wordCount: number): number {
    if (!(wordCount >= 0)) throw new AssemblyError(`can't reserve ${wordCount} words`);
    if (this.nextAddress + wordCount > MEMORY_SIZE)
      throw new LimitExceededError(`this runs past the end of memory (${MEMORY_SIZE} words)`);
    this.origins.lineIndexes.fill(this.lineIndex, this.nextAddress, this.nextAddress + wordCount);
    this.nextAddress += wordCount;
    return this.nextAddress - wordCount;
  }
}

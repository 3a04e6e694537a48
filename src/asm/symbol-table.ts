import { AssemblyError, formatLocation } from './diagnostic.ts';
import { detectMisspelledRegister } from './dialects.ts';
import { evaluateSum, isSymbolName, type Operand } from './operands.ts';
import type { SourceReader } from './source-reader.ts';

export interface SymbolDefinition {
  readonly kind: 'label' | 'constant';
  /** Index of the line that defines the symbol. */
  readonly lineIndex: number;
  /** Undefined for a constant with a forward reference until its fixup is applied. */
  value: number | undefined;
}

/** Returns the value of a symbol defined outside the source, such as a debugger label. */
export type SymbolResolver = (name: string) => number | undefined;

/** Labels and constants. A name that starts with a dot is local to the preceding global label. */
export class SymbolTable {
  /** The global label that qualifies local names. */
  scope = '';
  private readonly definitions = new Map<string, SymbolDefinition>();

  constructor(
    private readonly sourceReader: SourceReader,
    private readonly resolveExternalSymbol?: SymbolResolver,
  ) {}

  defineSymbol(name: string, definition: SymbolDefinition): void {
    // A hyphen in `name` was already reported. Define the symbol anyway, to avoid an error at each use.
    if (!isSymbolName(name.replaceAll('-', '_'))) throw new AssemblyError(`${name} can't be used as a name`);
    const existingDefinition = this.findDefinition(name);
    if (existingDefinition)
      throw new AssemblyError(
        `${name} is already defined at ${formatLocation(this.sourceReader.getLine(existingDefinition.lineIndex).location)}`,
      );
    this.definitions.set(this.qualifyName(name), definition);
  }

  /** Returns the address of each label by qualified name, in source order. */
  listLabels(): Map<string, number> {
    const labels = new Map<string, number>();
    for (const [name, { kind, value = 0 }] of this.definitions) if (kind === 'label') labels.set(name, value);
    return labels;
  }

  /** Whether every symbol in `operand` already has a value. */
  canEvaluate(operand: Operand): boolean {
    const hasValue = (value: number | string): boolean =>
      typeof value === 'number' || this.findDefinition(value)?.value !== undefined;
    return operand.kind !== 'sum' || operand.terms.every(({ factors }) => factors.every(hasValue));
  }

  /** Whether `operand` consists of a single label. */
  isLabel(operand: Operand): boolean {
    const factors = operand.kind === 'sum' && operand.terms.length === 1 ? operand.terms[0].factors : [];
    const name = factors.length === 1 && factors[0];
    return typeof name === 'string' && this.findDefinition(name)?.kind === 'label';
  }

  evaluateOperand(operand: Operand): number {
    if (operand.kind !== 'sum') throw new AssemblyError(`a ${operand.kind} is not allowed here`);
    const { terms } = operand;
    const hyphenatedDefinition =
      terms.length > 1 && this.findDefinition(terms.map(({ factors }) => factors.join('*')).join('-'));
    if (hyphenatedDefinition) return hyphenatedDefinition.value ?? 0;
    return evaluateSum(terms, (factor) => this.resolveFactor(factor));
  }

  resolveFactor(term: number | string): number {
    if (typeof term === 'number') return term;
    const definition = this.findDefinition(term);
    const value = definition ? definition.value : this.resolveExternalSymbol?.(term);
    if (value !== undefined) return value;
    if (definition) throw new AssemblyError(`${term} is used before it has a value`);
    throw (
      detectMisspelledRegister(term) ??
      new AssemblyError(`${term} is not ${/^r\d+$/i.test(term) ? 'one of r0 to r7' : 'defined'}`)
    );
  }

  private findDefinition(name: string): SymbolDefinition | undefined {
    return this.definitions.get(this.qualifyName(name));
  }

  /** Prefixes a local `name` with `scope`: after `print:`, `.loop` becomes `print.loop`. */
  private qualifyName(name: string): string {
    return name.startsWith('.') ? this.scope + name : name;
  }
}

// Parses values and instructions from one line in assembler syntax, for the debugger's commands.
import { parseRegister } from '../vm/words.ts';
import { assembleSource, type PatchContext } from './assemble.ts';
import { AssemblyError } from './diagnostic.ts';
import { evaluateSum, parseOperands } from './operands.ts';
import type { SymbolResolver } from './symbol-table.ts';
import { type Token, tokenizeLine } from './tokens.ts';

/** Parses `text` as numbers, which may be negative. A string yields its bytes, and a register its address. */
export function parseValues(text: string, resolveSymbol: SymbolResolver): number[] {
  const evaluateFactor = (term: number | string): number => {
    const value = typeof term === 'number' ? term : resolveSymbol(term);
    if (value === undefined)
      throw new AssemblyError(`"${term}" is not a label or a number (decimal, or hex after 0x)`);
    return value;
  };
  return parseOperands(tokenizeLine(text).map(convertRegisterToNumber)).flatMap((operand) => {
    if (operand.kind === 'sum') return evaluateSum(operand.terms, evaluateFactor);
    return operand.kind === 'string' ? [...operand.bytes] : operand.word;
  });
}

/** Assembles the `;`-separated statements in `text`. Throws an `AssemblyError` for the first diagnostic. */
export function assembleStatements(text: string, patchContext: PatchContext): Uint16Array {
  const lines = text.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|;/g, (match) =>
    match === ';' ? '\n' : match,
  );
  const assembly = assembleSource({ name: 'statement', text: lines }, undefined, patchContext);
  if (assembly.kind === 'diagnostics') throw new AssemblyError(assembly.diagnostics[0].message);
  return assembly.image;
}

function convertRegisterToNumber(token: Token): Token {
  const address = parseRegister(token.text);
  return address === undefined ? token : { ...token, text: String(address) };
}

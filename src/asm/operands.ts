import { parseRegister } from '../vm/words.ts';
import { AssemblyError } from './diagnostic.ts';
import { unquoteLiteral } from './quoting.ts';
import { createUnexpectedTokenError, type Token } from './tokens.ts';

export interface Term {
  readonly sign: 1 | -1;
  /** Each factor is a number, or the name of a label or constant. */
  readonly factors: (number | string)[];
}

export type Operand =
  | { readonly kind: 'register'; readonly word: number }
  | { readonly kind: 'string'; readonly bytes: Buffer }
  | { readonly kind: 'sum'; readonly terms: readonly Term[] };

const NUMBER_PATTERN = /^(?:\d+|0x[\da-f]+|0b[01]+)$/i;
const NAME_PATTERN = /^\.?[a-z_][\w.]*$/i;

/** Parses `tokens` as operands separated by spaces or commas. */
export function parseOperands(tokens: readonly Token[]): Operand[] {
  const tokenGroups: Token[][] = [];
  tokens.forEach((token, index) => {
    if (token.text === ',') return;
    if (isSumContinuation(tokens, index)) tokenGroups[tokenGroups.length - 1].push(token);
    else tokenGroups.push([token]);
  });
  return tokenGroups.map(parseOperand);
}

/** `a-1` and `a - 1` are one operand, while `a -1` and `a, -1` are two. */
function isSumContinuation(tokens: readonly Token[], index: number): boolean {
  const [previousToken, token, nextToken] = [tokens[index - 1], tokens[index], tokens[index + 1]];
  if (!previousToken || previousToken.text === ',') return false;
  return (
    isSign(previousToken) ||
    previousToken.text === '*' ||
    token.text === '*' ||
    (isSign(token) && (!token.hasLeadingSpace || token.text === '+' || nextToken?.hasLeadingSpace))
  );
}

function isSign({ text }: Token): boolean {
  return text === '+' || text === '-';
}

function parseOperand(tokens: readonly Token[]): Operand {
  if (tokens.length === 1) {
    const [{ kind, text }] = tokens;
    const word = parseRegister(text);
    if (word !== undefined) return { kind: 'register', word };
    if (kind === 'string') return { kind, bytes: unquoteLiteral(text) };
    if (kind === 'word') return { kind: 'sum', terms: [{ sign: 1, factors: [parseFactor(tokens[0])] }] };
  }
  const terms: Term[] = [];
  let sign: 1 | -1 = 1;
  let isProduct = false;
  for (const [index, token] of tokens.entries()) {
    if (token.text === '-') sign = sign === 1 ? -1 : 1;
    else if (token.text === '*' && index > 0 && tokens[index - 1].kind !== 'punctuation') isProduct = true;
    else if (token.text !== '+') {
      const term = (isProduct && terms.pop()) || { sign: 1, factors: [] };
      term.factors.push(parseFactor(token));
      terms.push({ sign: term.sign === sign ? 1 : -1, factors: term.factors });
      [sign, isProduct] = [1, false];
    }
  }
  const lastToken = tokens[tokens.length - 1];
  if (lastToken.kind === 'punctuation') throw new AssemblyError(`a value must follow ${lastToken.text}`);
  return { kind: 'sum', terms };
}

export function parseFactor(token: Token): number | string {
  const { kind, text } = token;
  if (kind === 'punctuation') throw createUnexpectedTokenError(token);
  if (kind === 'string' || parseRegister(text)) throw new AssemblyError(`${text} can't be part of a sum`);
  if (kind === 'character') {
    const bytes = unquoteLiteral(text);
    if (bytes.length !== 1) throw new AssemblyError(`${text} is not one byte; strings go in double quotes`);
    return bytes[0];
  }
  if (isSymbolName(text)) return text;
  if (!NUMBER_PATTERN.test(text)) throw new AssemblyError(`${text} is neither a number nor a name`);
  if (!Number.isSafeInteger(Number(text))) throw new AssemblyError(`${text} is too large`);
  return Number(text);
}

export function evaluateSum(
  terms: readonly Term[],
  evaluateFactor: (factor: number | string) => number,
): number {
  let sum = 0;
  for (const { sign, factors } of terms) {
    const product = factors.reduce<number>((result, factor) => result * evaluateFactor(factor), sign);
    sum += product;
    if (!Number.isSafeInteger(product) || !Number.isSafeInteger(sum))
      throw new AssemblyError('the value is too large');
  }
  return sum;
}

export function isSymbolName(text: string): boolean {
  return NAME_PATTERN.test(text) && parseRegister(text) === undefined;
}

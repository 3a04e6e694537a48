// Tracks the string literals, here-documents and Markdown fences that enclose instructions. The language is unknown,
// and notes contain unbalanced quotes, so there is no lexer: only the gap between two instructions is examined.

/**
 * How an instruction relates to the previous one.
 * - `same`: both are in one literal, or in none.
 * - `concatenated`: it starts a literal that is concatenated to the previous one.
 * - `listed`: it starts the next element of a list.
 * - `separate`: it starts an unrelated literal, or follows the end of one.
 */
export type LiteralRelation = 'same' | 'concatenated' | 'listed' | 'separate';

interface OpenLiteral {
  readonly end: RegExp;
  /** Whether the opening delimiter is unambiguous. Otherwise a later opening delimiter supersedes it. */
  readonly isCertain: boolean;
}

const LITERAL_START = new RegExp(
  [
    String.raw`(?<triple>"""|'''|\x60{3}|^~~~$)`,
    String.raw`<<[<~-]?(?: (?=["']|eo))?["']?(?<tag>[a-z_]\w+)["']?(?=$|[.);]| [|>])`,
    String.raw`(?:[=([{,:+]|<-|return) ?[a-z@$]{0,2}#*(?<quote>["'\x60])(?!\k<quote>)(?:\w*\(|\\)?$`,
    // Lua, Zig, YAML, and the data section of Perl and Ruby.
    String.raw`= ?\[\[$|=\s+\\\\$|: [|>][-+]?$|^__(?:data|end)__$`,
  ].join('|'),
  'm',
);
/** Matches a quote that directly precedes an instruction, or triple quotes after an assignment. */
const FINAL_QUOTE = /(?:= ?\w?(?<triple>"""|''')\\?\s*|(?<!["'`])(?<quote>["'`])(?:\w*\(|\\n| )?)$/;
const OTHER_LITERAL_END = /\]\]|^;/m;

/** Matches quotes with their prefixes, escaped line breaks, line continuations and white space. */
const STRING_SYNTAX = /\\[rn]?|(?:\b[a-z]|[@$])?["'`]|\s/g;
const CONCATENATION_PATTERN = /^(?:[+.&^]{1,2}|<<|<>|;?[$\w]+[+.]=)$/;
const LIST_SEPARATOR = /^(?:(?:\.\w+\(\))?[,;]?|\);?[\w.]*\.(?:push|add|append|write)\w*\()$/;

export class LiteralTracker {
  private openLiteral?: OpenLiteral;

  get isInLiteral(): boolean {
    return this.openLiteral !== undefined;
  }

  /** Advances over `gap`: the ignored text before an instruction, in lower case, with each line trimmed. */
  readGap(gap: string): LiteralRelation {
    if (gap === '\n' || gap === '\\n') return 'same';
    const previousLiteral = this.openLiteral;
    const end = previousLiteral?.end.exec(gap);
    if (previousLiteral?.isCertain && !end) return 'same';
    const nextLiteral = findOpenLiteral(end ? gap.slice(end.index + end[0].length) : gap);
    if (!end && !nextLiteral) return 'same';
    this.openLiteral = nextLiteral;
    if (!end || !nextLiteral) return 'separate';

    const operator = gap.replace(STRING_SYNTAX, '');
    // C and Python concatenate adjacent literals.
    if (CONCATENATION_PATTERN.test(operator) || (operator === '' && gap.includes('\\n')))
      return 'concatenated';
    return LIST_SEPARATOR.test(operator) ? 'listed' : 'separate';
  }
}

/** Returns the literal that is open at the end of `text`, given that none is open at its start. */
function findOpenLiteral(text: string): OpenLiteral | undefined {
  const finalQuote = FINAL_QUOTE.exec(text);
  if (finalQuote?.groups?.triple) return createLiteral(finalQuote);
  let literal: OpenLiteral | undefined;
  let rest = text;
  for (let start = LITERAL_START.exec(rest); start; start = LITERAL_START.exec(rest)) {
    rest = rest.slice(start.index + start[0].length);
    literal = createLiteral(start);
    if (!literal.isCertain) continue;
    const end = literal.end.exec(rest);
    if (!end) return literal;
    rest = rest.slice(end.index + end[0].length);
    literal = undefined;
  }
  if (finalQuote) return createLiteral(finalQuote);
  return literal?.end.test(rest) ? undefined : literal;
}

function createLiteral({ groups: { triple, tag, quote } = {} }: RegExpExecArray): OpenLiteral {
  if (triple) return { end: new RegExp(triple), isCertain: true };
  // `<<name` is also a shift, so a here-document is not certain.
  if (tag) return { end: new RegExp(`^${tag}\\b`, 'm'), isCertain: false };
  return { end: quote ? new RegExp(quote) : OTHER_LITERAL_END, isCertain: false };
}

// The `if EXPR` clause of breakpoints and watchpoints.
import { UserError } from '../../common/user-error.ts';
import { findConstantTruthValue, isConstant } from '../../debugger/expression/evaluate.ts';
import { formatExpression } from '../../debugger/expression/format.ts';
import type { Expression, VariableName } from '../../debugger/expression/syntax.ts';
import { parseExpressionArgument, wrapInputErrors } from './arguments.ts';
import type { DebugSession } from './session.ts';

export function splitCondition(argument: string): [location: string, condition?: string] {
  const match = /\sif\b/i.exec(argument);
  return match
    ? [argument.slice(0, match.index).trim(), argument.slice(match.index + match[0].length)]
    : [argument];
}

/**
 * Parses `text` as a condition. Rejects a constant condition, which usually means that `100 == 5` was typed for `[100]
 * == 5`.
 */
export function parseCondition(
  session: DebugSession,
  text: string,
  variables: readonly VariableName[],
): Expression {
  const condition = parseExpressionArgument(session, text, variables);
  const truthValue = wrapInputErrors(() => findConstantTruthValue(condition));
  if (truthValue === undefined) return condition;
  const message = `${formatExpression(condition, session.notation)} is always ${truthValue}.`;
  if (condition.kind !== 'binary' || !isConstant(condition)) throw new UserError(message);
  const suggestion: Expression = { ...condition, left: { kind: 'memory', operand: condition.left } };
  throw new UserError(
    `${message} To read the word that is stored there, write \`if ${formatExpression(suggestion, session.notation)}\`.`,
  );
}

/** Formats `condition` as a suffix such as ` if r0 == 4`, which is empty if there is no condition. */
export function formatConditionClause({ notation }: DebugSession, condition?: Expression | null): string {
  return condition ? ` if ${formatExpression(condition, notation)}` : '';
}

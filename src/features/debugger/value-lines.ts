// Renders the values of expressions.
import { isTextCharacter, quoteLiteral } from '../../asm/quoting.ts';
import { createLine, createSpan, type Line } from '../../common/text.ts';
import { tryEvaluateExpression } from '../../debugger/expression/evaluate.ts';
import { formatExpression } from '../../debugger/expression/format.ts';
import { ExpressionError } from '../../debugger/expression/syntax.ts';
import { DECIMAL, HEXADECIMAL } from '../../debugger/radix.ts';
import { MAX_VALUE } from '../../vm/words.ts';
import { renderPointerTarget } from './data-lines.ts';
import type { DebugSession, Display } from './session.ts';
import { VALUE_FORMATS } from './value-formats.ts';

export function renderDisplays(session: DebugSession): Line[] {
  return session.displays.map((display) =>
    createLine(
      createSpan('dim', `${display.id}: `),
      renderExpressionValue(
        session,
        display,
        tryEvaluateExpression(display.expression, session.game.history.machine),
      ),
    ),
  );
}

/** Renders `expression = value`. Without a `format`, the other representations of `value` follow. */
export function renderExpressionValue(
  session: DebugSession,
  { expression, format }: Omit<Display, 'id'>,
  value: number | ExpressionError,
): Line {
  const prefix = `${formatExpression(expression, session.notation)} = `;
  if (value instanceof ExpressionError) return createLine(prefix, createSpan('bad', `<${value.message}>`));
  if (format) return createLine(prefix, createSpan('strong', VALUE_FORMATS[format](value)));

  const { radix } = session;
  const listing = session.createListing('recent');
  const wrappedValue = value & MAX_VALUE;
  const isAddress = expression.kind === 'address';
  const notes = [
    value > 9 && (radix === DECIMAL ? HEXADECIMAL : DECIMAL).format(value),
    !isAddress && isTextCharacter(value) && quoteLiteral(String.fromCharCode(value), "'"),
    isAddress && `holds ${radix.format(listing.memory[value])}`,
    wrappedValue !== value && `wraps to ${radix.format(wrappedValue)}`,
  ].filter(Boolean);
  const target = renderPointerTarget(listing, value);
  return createLine(
    prefix,
    createSpan('strong', radix.format(value)),
    notes.length > 0 ? createSpan('dim', ` (${notes.join(', ')})`) : [],
    target.length > 0 ? createLine('  ', target) : [],
  );
}

import type { Action } from '../../solvers/plan.ts';
import { formatRegister, isRegister, MAX_VALUE } from '../../vm/words.ts';

/** Formats `action` as the equivalent input line. */
export function formatAction(action: Action): string {
  if (action.kind === 'command') return action.text;
  const { address, values } = action;
  const isRegisterWrite = isRegister(address) && values.length === 1 && values[0] <= MAX_VALUE;
  return isRegisterWrite
    ? `/set ${formatRegister(address)} ${values[0]}`
    : `/poke ${address} ${values.join(' ')}`;
}

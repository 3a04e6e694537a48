/** Why a run ended. In every case pc is the address of the first unexecuted instruction. */
export type StopReason =
  { readonly kind: 'input' } | { readonly kind: 'halt' } | { readonly kind: 'budget' } | Fault;

export interface Fault {
  readonly kind: 'fault';
  readonly address: number;
  readonly cause: string;
}

/** `formatNumber` formats the addresses and words in the message, but not a count of words. */
export function describeFault(
  { address, cause }: Fault,
  formatNumber: (value: number) => string = String,
): string {
  const message = `The program faulted at address ${address}: ${cause}.`;
  return message.replace(/\b\d+\b(?! words)/g, (digits) => formatNumber(Number(digits)));
}

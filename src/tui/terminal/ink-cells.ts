// The build aliases @alcalzone/ansi-tokenize to this module. That library copies and compares a style list for every
// cell, which took more than half of the frame time.
export { parseCells as styledCharsFromTokens, serializeCells as styledCharsToString } from './cells.ts';

export const tokenize = (row: string): string => row;

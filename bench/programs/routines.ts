const ROUTINE_COUNT = 400;

/** Generates the source of a program that fills most of memory with hot routines. The output is deterministic. */
export function generateRoutinesSource(): string {
  let seed = 1;
  const generateInt = (upperBound: number): number => {
    seed = (seed * 48271) % (2 ** 31 - 1);
    return seed % upperBound;
  };
  const generateArithmetic = (): string =>
    `${['add', 'mult', 'or', 'add'][generateInt(4)]} r${generateInt(4)} r${generateInt(4)} ${generateInt(32768)}`;

  const generateRoutine = (index: number): string => `
    routine${index}:
      push r4
      set r4 ${2 + generateInt(5)}
    .loop:
      ${generateArithmetic()}
      and r5 r0 255
      add r5 r5 table
      rmem r1 r5
      add r0 r0 r1
      wmem r5 r3
      eq r5 r4 ${1 + generateInt(3)}
      jt r5 .skip
      ${generateArithmetic()}
    .skip:
      add r4 r4 -1
      jt r4 .loop
      ${index % 4 > 0 ? `call routine${generateInt(index)}` : generateArithmetic()}
      pop r4
      ret`;

  const indices = [...Array(ROUTINE_COUNT).keys()];
  return `
      set r6 15000
    round:
      ${indices.map((index) => `call routine${index}`).join('\n')}
      add r6 r6 -1
      jt r6 round
      call print
      halt
    ${indices.map(generateRoutine).join('\n')}
    .include "print.asm"
    table:`;
}

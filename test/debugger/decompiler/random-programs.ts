const ROUTINE_COUNT = 5;
const OPERAND_CONSTANTS = [0, 0, 1, 1, 2, 3, 10, 255, 16384, 31744, 32000, 32766, 32767, 32767];

/**
 * Generates the source of a program from `seed`. A regular program balances its stack and uses only the indirect jumps
 * that compilers generate. An irregular one also pops return addresses, jumps between routines and overwrites code.
 */
export function generateProgram(seed: number, isIrregular: boolean): string {
  let state = seed;
  const generateInt = (limit: number) => {
    state = (state * 48271) % (2 ** 31 - 1);
    return Math.floor(state / 64) % limit;
  };
  const pickRandomItem = <Item>(items: readonly Item[]) => items[generateInt(items.length)];
  const generateLines = (count: number, generateLine: (index: number) => string) =>
    Array.from({ length: count }, (_, index) => generateLine(index)).join('\n');
  const pickRegister = () => `r${pickRandomItem([0, 0, 0, 1, 1, 2, 2, 3, 4, 7])}`;
  const pickValue = () =>
    generateInt(3) > 0 ? pickRegister() : pickRandomItem([...OPERAND_CONSTANTS, generateInt(32768)]);
  let labelCount = 0;
  const createLabel = () => `label${labelCount++}`;
  const allLabels: string[] = [];

  /** `labels` can be jumped to at the current stack depth. Callees have a higher index than `routine`. */
  function generateBlock(routine: number, depth: number, labels: readonly string[]): string {
    const localLabels = Array.from({ length: generateInt(3) }, createLabel);
    allLabels.push(...localLabels);
    const statements = Array.from({ length: 1 + generateInt(5) }, () =>
      generateStatement(routine, depth, [...labels, ...localLabels]),
    );
    for (const label of localLabels) statements.splice(generateInt(statements.length + 1), 0, `${label}:`);
    return statements.join('\n');
  }

  function generateStatement(routine: number, depth: number, labels: readonly string[]): string {
    const [a, b, c, x, y] = [pickRegister(), pickRegister(), pickRegister(), pickValue(), pickValue()];
    const [start, middle, end] = [createLabel(), createLabel(), createLabel()];
    const callee = `routine${routine + 1 + generateInt(ROUTINE_COUNT - routine)}`;
    const generateNestedBlock = (innerLabels = labels) => generateBlock(routine, depth + 1, innerLabels);
    const simpleStatements = [
      `set ${a} ${x}`,
      `add ${a} ${x} ${y}`,
      `add ${a} ${a} ${pickRandomItem([1, -1])}`,
      `${pickRandomItem(['mult', 'and', 'or', 'eq', 'gt'])} ${a} ${x} ${y}`,
      `mult ${a} ${x} ${y}\nmult ${a} ${a} ${pickValue()}\nadd ${b} ${a} ${c}`,
      `mod ${a} ${x} ${pickRandomItem([y, 7, 10, 256])}`,
      `not ${a} ${x}\n${pickRandomItem([`add ${a} ${a} ${y}`, `and ${b} ${a} ${y}`, ''])}`,
      `and r5 ${a} ${b}\nnot r5 r5\nor ${c} ${a} ${b}\nand ${c} ${c} r5`,
      `rmem ${a} ${pickRandomItem([b, `data+${generateInt(8)}`, `data+${generateInt(8)}`])}`,
      `and ${a} ${x} 7\nadd ${a} ${a} data\n${pickRandomItem([`rmem ${b} ${a}`, `wmem ${a} ${y}`])}`,
      `wmem data+${generateInt(8)} ${x}`,
      `out ${x}`,
      pickRandomItem([`in ${a}`, `out ${a}`]),
      `call ${callee}`,
      `call ${callee}\nout ${a}`,
      `set r6 ${callee}\ncall ${pickRandomItem(['r6', 'apply'])}`,
      `and r6 ${x} 1\nadd r6 r6 ${start}\nrmem r6 r6\ncall r6\njmp ${end}\n${start}: .word ${callee} routine${ROUTINE_COUNT}+1\n${end}:`,
      `${pickRandomItem(['eq', 'gt'])} ${a} ${x} ${y}\n${pickRandomItem(['jt', 'jf'])} ${a} ${pickRandomItem([...labels, end])}\n${end}:`,
      `${pickRandomItem(['jt', 'jf'])} ${x} ${pickRandomItem([...labels, end])}\n${end}:`,
    ];
    const compoundStatements = [
      () => `push ${a}\n${generateNestedBlock([])}\npop ${pickRandomItem([a, a, b])}`,
      () => `gt ${a} ${x} ${y}\njf ${a} ${end}\n${generateNestedBlock()}\n${end}:`,
      () =>
        `jt ${a} ${middle}\n${generateNestedBlock()}\njmp ${end}\n${middle}:\n${generateNestedBlock()}\n${end}:`,
      () =>
        `and ${a} ${x} 3\n${start}: jf ${a} ${end}\npush ${a}\n${generateNestedBlock([])}\npop ${a}\nadd ${a} ${a} -1\njmp ${start}\n${end}:`,
      () =>
        `set ${a} 0\n${start}:\n${generateNestedBlock([...labels, end])}\nadd ${a} ${a} 1\ngt r5 4 ${a}\njt r5 ${start}\n${end}:`,
      // A variable number of pushes, and a jump table.
      () =>
        `push 0\nand r5 ${x} 3\n${start}: add r6 r5 1\npush r6\nadd r5 r5 -1\ngt r6 4 r5\njt r6 ${start}\n${middle}: pop r5\nout r5\njt r5 ${middle}`,
      () =>
        `and r5 ${x} 1\nadd r5 r5 ${start}\nrmem r5 r5\njmp r5\n${start}: .word ${middle} ${end}\n${middle}: noop\nout ${a}\njmp ${end}\n${end}:`,
    ];
    const irregularStatements = [
      `push ${x}`,
      `pop ${a}`,
      `pop r5\npop ${a}\npush ${x}\npush r5`,
      `pop r5\njmp r5`,
      `push ${end}\nret\n${end}:`,
      `set r5 ${end}\njt ${a} r5\nout 1\n${end}:`,
      `jt ${a} ${pickRandomItem([...allLabels, callee])}`,
      `jmp ${callee}`,
      `call routine${generateInt(ROUTINE_COUNT)}`,
      `wmem ${end}+1 ${x}\n${end}: out 0`,
      `wmem ${a} ${x}`,
      `call ${a}`,
      'halt',
      'ret',
    ];
    if (isIrregular && generateInt(8) === 0) return pickRandomItem(irregularStatements);
    return depth < 2 && generateInt(3) === 0
      ? pickRandomItem(compoundStatements)()
      : pickRandomItem(simpleStatements);
  }

  const generateRoutine = (index: number) => {
    const savedRegisters = [0, 1, 2, 3, 4].filter(() => generateInt(3) === 0);
    const exitLabel = createLabel();
    return `routine${index}:
      ${savedRegisters.map((register) => `push r${register}`).join('\n')}
      ${generateBlock(index, 0, [exitLabel])}
      ${exitLabel}:
      ${savedRegisters
        .toReversed()
        .map((register) => `pop r${register}`)
        .join('\n')}
      ret`;
  };
  // Two routines share the last label: `routineN+1` omits the `noop`.
  return `
    ${generateLines(2, () => `call routine${generateInt(2)}\nout ${pickRegister()}`)}
    call routine${ROUTINE_COUNT}+1
    ${generateLines(8, (index) => `rmem r5 data+${index}\nout r5`)}
    halt
    ${generateLines(ROUTINE_COUNT, generateRoutine)}
    apply: push r3\nadd r3 r3 1\ncall r6\nout r3\npop r3\nret
    routine${ROUTINE_COUNT}: noop\nadd ${pickRegister()} ${pickRegister()} 1\nret
    data: .word 5 40000 32768 65535 0 1 32767 300`;
}

// A typical hand-written VM that shares no code with src/vm. Each `hasQuirk('…')` enables a bug or a valid behaviour
// variant. It is plain JavaScript so that toy-main.js can also run it as a process.

const MNEMONICS =
  'halt set push pop eq gt jmp jt jf add mult mod and or not rmem wmem call ret out in noop'.split(' ');
const OPERAND_COUNTS = [0, 2, 1, 1, 3, 3, 1, 2, 2, 3, 3, 3, 3, 3, 2, 2, 2, 1, 0, 1, 1, 0];
const WALKTHROUGH = 'take tablet\nuse tablet\ndoorway\nlook at the puzzle\n';

/** Thrown to simulate an infinite loop. */
export class InfiniteLoopError extends Error {}

function loadProgram(bytes, hasQuirk) {
  if (hasQuirk('byte per word')) return [...bytes];
  const byteCount = hasQuirk('16-bit file size') ? bytes.length & 0xffff : bytes.length;
  const words = [];
  for (let offset = 0; offset < byteCount - (hasQuirk('last word dropped') ? 2 : 0); offset += 2) {
    const [lowByte, highByte] = hasQuirk('big-endian')
      ? [bytes[offset + 1], bytes[offset]]
      : [bytes[offset], bytes[offset + 1]];
    words.push((hasQuirk('signed low byte') ? (lowByte << 24) >> 24 : lowByte) + 256 * highByte);
  }
  return words;
}

function prepareInput(input, hasQuirk) {
  let lines = ((hasQuirk('built-in walkthrough') ? WALKTHROUGH : '') + input).match(/.*\n/g) ?? [];
  if (hasQuirk('debugger commands')) lines = lines.filter((line) => !/^([!./]|save|reg|q|\w\n)/.test(line));
  if (hasQuirk('in skips empty lines')) lines = lines.filter((line) => line !== '\n');
  return lines.map((line) => {
    if (hasQuirk('in loses spaces')) return line.replaceAll(' ', '');
    if (hasQuirk('in drops the newline')) return line.trimEnd();
    if (hasQuirk('in ends lines with CR')) return line.replace('\n', '\r');
    if (hasQuirk('in takes the first character')) return line[0];
    if (hasQuirk('in reverses the line')) return [...line].reverse().join('');
    if (hasQuirk('in has a short buffer')) return line.replace(/(?<=.{80}).+/, '');
    return hasQuirk('normalises input') ? `${line.trim().toLowerCase()}\n` : line;
  });
}

/** Returns when the program halts, and throws to simulate a crash. mutants.test.ts defines `mutation`. */
export function runToyVm(
  bytes,
  input,
  quirks,
  {
    write,
    trace,
    mutation,
    patch,
    maxSteps = 2_000_000,
    describeUnknownOpcode = (opcode) => `unknown opcode ${opcode}`,
  },
) {
  const quirkSet = new Set(quirks);
  const hasQuirk = (quirk) => quirkSet.has(quirk);
  const words = loadProgram(bytes, hasQuirk);
  const memorySizesByQuirk = {
    'memory sized to file': words.length,
    'memory of 16384': 16384,
    'memory one short': 32767,
  };
  const memorySize = memorySizesByQuirk[quirks.find((quirk) => quirk in memorySizesByQuirk)] ?? 32768;
  const memory = new Int32Array(memorySize);
  memory.set(words.slice(0, memorySize));
  if (hasQuirk('game patches')) memory.fill(21, 521, 524).fill(21, 5451, 5496);
  const code = hasQuirk('code is a copy') ? memory.slice() : memory;
  const registers = Array(8).fill(hasQuirk('registers not cleared') ? 77 : 0);
  if (hasQuirk('r7 starts set')) registers[7] = 25734;
  const stack = [];
  const callStack = hasQuirk('separate call stack') ? [] : stack;
  const lines = prepareInput(input, hasQuirk);
  let pendingCharacters = [];

  const throwFault = (message) => {
    throw new RangeError(message);
  };
  const readWord = (source, address) => source[address] ?? throwFault(`no address ${address}`);
  const firstRegister = hasQuirk('r0 is a literal') ? 32769 : hasQuirk('32767 is a register') ? 32767 : 32768;
  const lastRegister = hasQuirk('r7 is a literal') ? 32774 : 32775;
  const resolveOperand = (word) =>
    word >= firstRegister && word <= lastRegister ? (registers[word - 32768] ?? 0) : word;
  const modulus = hasQuirk('modulus 32767') ? 32767 : 32768;
  const pushWord = (targetStack, word) => {
    if (hasQuirk('stack of 65536') && targetStack.length === 65536) throwFault('stack overflow');
    if (hasQuirk('stack of 256')) targetStack.splice(0, targetStack.length - 255);
    if (hasQuirk('push at the bottom')) targetStack.unshift(word);
    else targetStack.push(word);
  };

  // Precomputed per opcode to keep the long-running tests fast.
  const rawOperandFlags = MNEMONICS.map((name) =>
    ['a', 'b', 'c'].map((operandName) => hasQuirk(`${name} raw ${operandName}`)),
  );
  const missingOpcodeFlags = MNEMONICS.map((name) => hasQuirk(`${name} missing`));
  const stubFlags = MNEMONICS.map((name) => hasQuirk(`${name} does nothing`));
  const instructionLengths = MNEMONICS.map(
    (name, opcode) =>
      1 + OPERAND_COUNTS[opcode] + hasQuirk(`${name} too long`) - hasQuirk(`${name} too short`),
  );
  const overshootFlags = MNEMONICS.map((name) => hasQuirk(`${name} overshoots`));
  const dereferencedTargetFlags = MNEMONICS.map((name) => hasQuirk(`${name} looks up its target`));

  const fetchLimit = hasQuirk('fetches only from the file') ? words.length : Infinity;
  let [pc, nextPc, opcode, target, a] = [0, 0, 0, 0, 0];
  const mutatedOpcode = MNEMONICS.indexOf(mutation?.instruction);
  const mutateValue = (slot, value) =>
    opcode === mutatedOpcode && slot === mutation.slot ? mutation.mutate(value) : value;
  const readOperand = (operandIndex) => {
    const word = code[pc + 1 + operandIndex];
    if (opcode === mutatedOpcode && operandIndex === mutation.aliasedOperand && word === target) return 0;
    return rawOperandFlags[opcode][operandIndex] ? word : mutateValue(operandIndex, resolveOperand(word));
  };
  const storeResult = (correctResult) => {
    const result = mutateValue('result', correctResult);
    if (result === undefined) return;
    registers[dereferencedTargetFlags[opcode] ? a & 7 : target - 32768] = hasQuirk('8-bit registers')
      ? result & 255
      : result;
    if (target === 32775 && hasQuirk('r7 is pc')) nextPc = result;
    if (hasQuirk('registers in low memory')) memory[target - 32768] = result;
  };
  const setJumpTarget = (correctAddress) => {
    const address = mutateValue('destination', correctAddress);
    if (address !== undefined && (address !== 0 || !hasQuirk('jump to 0 is no jump')))
      nextPc = address + (overshootFlags[opcode] ? instructionLengths[opcode] : 0);
  };

  for (let stepCount = 0; ; stepCount++) {
    if (stepCount === maxSteps) throw new InfiniteLoopError();
    if (hasQuirk('r7 forced')) registers[7] = 25734;
    if (pc >= fetchLimit) throwFault('pc out of range');
    opcode = readWord(code, pc);
    patch?.(pc, registers, memory);
    if (!MNEMONICS[opcode] || missingOpcodeFlags[opcode]) {
      if (!hasQuirk('skips unknown opcodes')) throwFault(describeUnknownOpcode(opcode));
      pc++;
      continue;
    }
    target = code[pc + 1];
    a = readOperand(0);
    const b = readOperand(1);
    const c = readOperand(2);
    nextPc = pc + instructionLengths[opcode];
    if (trace) {
      const operands = [...code.slice(pc + 1, pc + 1 + OPERAND_COUNTS[opcode])];
      const operandNames = operands.map((word) => (word > 32767 ? `r${word - 32768}` : word));
      trace([pc, MNEMONICS[opcode], ...operandNames, '|', ...registers].join(' '));
    }

    const isIgnored =
      opcode === mutatedOpcode && [a, b, c][mutation.slot] === undefined && mutation.slot >= 0;
    if (isIgnored || stubFlags[opcode]) {
      pc = nextPc;
      continue;
    }

    // biome-ignore format: a table
    switch (MNEMONICS[opcode]) {
      case 'halt': if (hasQuirk('halt prompts')) lines.shift(); else if (!hasQuirk('halt is ignored')) return; break;
      case 'set':  storeResult(b); break;
      case 'eq':   if (b === c || !hasQuirk('eq leaves false alone')) storeResult(b === c ? (hasQuirk('eq gives 255') ? 255 : 1) : 0); break;
      case 'gt':   storeResult(Number(hasQuirk('gt is at least') ? b >= c : hasQuirk('gt is less') ? b < c : b > c)); break;
      case 'add':  storeResult(hasQuirk('add does not wrap') ? b + c : (b + c) % modulus); break;
      case 'mult': storeResult((b * c) % (hasQuirk('mult wraps at 16 bits') ? 65536 : modulus)); break;
      case 'mod':  storeResult(hasQuirk('mod divides') ? Math.floor(b / c) : b % c); break;
      case 'and':  storeResult(hasQuirk('and is logical') ? Number(b > 0 && c > 0) : b & c); break;
      case 'or':   storeResult(hasQuirk('or is xor') ? b ^ c : b | c); break;
      case 'not':  storeResult(hasQuirk('not is negative') ? ~b : ~b & (hasQuirk('not has 16 bits') ? 65535 : 32767)); break;
      case 'jmp':  setJumpTarget(a); break;
      case 'jt':   if (hasQuirk('jt only on 1') ? a === 1 : a !== 0) setJumpTarget(b); break;
      case 'jf':   if ((a === 0) !== hasQuirk('jf inverted')) setJumpTarget(b); break;
      case 'call': pushWord(callStack, hasQuirk('call pushes itself') ? pc : mutateValue('return address', nextPc)); setJumpTarget(a); break;
      case 'rmem': storeResult(hasQuirk('rmem reads registers') ? resolveOperand(readWord(memory, b)) : readWord(memory, b)); break;
      case 'push':
        if (hasQuirk('push rejects a literal') && target < 32768) throwFault('not a register');
        pushWord(stack, a);
        break;
      case 'pop':
        if (stack.length === 0 && !hasQuirk('pop empty is ignored')) throwFault('pop from an empty stack');
        storeResult((hasQuirk('pop peeks') ? stack.at(-1) : hasQuirk('pop from the bottom') ? stack.shift() : stack.pop()) ?? 0);
        break;
      case 'wmem': {
        const [address, word] = hasQuirk('wmem swapped') ? [b, a] : [a, b];
        readWord(memory, address);
        memory[address] = word;
        break;
      }
      case 'ret':
        if (callStack.at(-1) === 0 && hasQuirk('ret takes 0 for empty')) return;
        if (callStack.length > 0) setJumpTarget(hasQuirk('ret peeks') ? callStack.at(-1) : callStack.pop());
        else if (hasQuirk('ret empty crashes')) throwFault('pop from an empty list');
        else if (hasQuirk('ret empty restarts')) nextPc = 0;
        else if (!hasQuirk('ret empty is ignored')) return;
        break;
      case 'out':
        write(hasQuirk('out prints numbers') ? `${a}` : String.fromCharCode(a) + (hasQuirk('out adds newlines') ? '\n' : ''));
        break;
      case 'in':
        if (pendingCharacters.length === 0) {
          if (lines.length === 0 && hasQuirk('spins at end of input')) throw new InfiniteLoopError();
          if (lines.length === 0) throwFault('end of input');
          pendingCharacters = [...lines.shift()];
          if (hasQuirk('verbose')) write(`> ${pendingCharacters.join('')}`);
        }
        storeResult(pendingCharacters.shift()?.charCodeAt(0) ?? 0);
    }
    pc = nextPc;
  }
}

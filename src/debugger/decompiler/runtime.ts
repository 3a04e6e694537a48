// The support code of a standalone script. `identifiers.ts` reserves each name that it declares.
import { STACK_LIMIT } from '../../vm/interpreter.ts';

/** Support code that a script includes only if it uses the name. */
export const OPTIONAL_RUNTIME: Readonly<Record<string, string>> = {
  load: `function load(address) {
  if (address >= memory.length) throw new Error(\`Address \${address} is outside memory.\`);
  return memory[address];
}`,
  store: `function store(address, value) {
  if (address >= memory.length) throw new Error(\`Address \${address} is outside memory.\`);
  if (CODE_RANGES.some(([first, last]) => address >= first && address <= last))
    throw new Error(\`The program overwrites its own code at address \${address}.\`);
  memory[address] = value;
}`,
  mod: `function mod(dividend, divisor) {
  if (divisor === 0) throw new Error('The program executed mod by zero.');
  return dividend % divisor;
}`,
  callIndirect: `function callIndirect(address, registers, targets) {
  if (!targets.has(address)) unknownJump(address);
  ADAPTERS[address](registers);
  return registers;
}`,
  unknownJump: `function unknownJump(address) {
  throw new Error(\`The program jumps to address \${address}, which was not decompiled for that jump.\`);
}`,
  invalidCode: `function invalidCode(address) {
  throw new Error(\`The program reached address \${address}, which held no valid instruction when it was decompiled.\`);
}`,
  ExplicitStack: `// The words that one call has pushed.
class ExplicitStack extends Array {
  push(value) {
    if (this.length >= ${STACK_LIMIT}) throw new Error('The stack is full.');
    this[this.length] = value;
  }
  pop() {
    if (this.length === 0) throw new Error('A routine pops a word that it did not push.');
    return super.pop();
  }
  assertEmpty() {
    if (this.length > 0) throw new Error('A routine returns to a word that it pushed, which was not decompiled.');
  }
}`,
  input: `// Returns the next byte of standard input. Every line ends with one line feed, and a byte-order mark is skipped.
function input() {
  while (io.input.length === 0) {
    io.flush();
    const buffer = Buffer.alloc(65536);
    let text = buffer.toString('latin1', 0, io.retry(() => io.fs.readSync(0, buffer)));
    if (text === '' && /^[\\r\\n]?$/.test(io.lastCharacter)) throw new Stop('The input ended.');
    const skipped = io.lastCharacter === '' ? '\\xef\\xbb\\xbf' : io.lastCharacter === '\\r' ? '\\n' : '';
    text ||= '\\n';
    io.lastCharacter = text.at(-1);
    if (text.startsWith(skipped)) text = text.slice(skipped.length);
    io.input = [...Buffer.from(text.replace(/\\r\\n?/g, '\\n'), 'latin1')].reverse();
  }
  return io.input.pop();
}`,
};

export const REQUIRED_RUNTIME = `// Writes a string, or the character with the given code.
function out(value) {
  const text = typeof value === 'string' ? value : String.fromCharCode(value & 255);
  io.output += text;
  if (text.includes('\\n') || io.output.length > 4096) io.flush();
}

function halt(r0) {
  throw new Stop(\`r0 = \${r0}\`);
}

class Stop extends Error {}

const io = {
  output: '',
  input: [],
  lastCharacter: '',
  flush() {
    let bytes = Buffer.from(io.output, 'latin1');
    io.output = '';
    while (bytes.length > 0) bytes = bytes.subarray(io.retry(() => io.fs.writeSync(1, bytes)));
  },
  // A non-blocking pipe fails with EAGAIN until it is ready. Windows reports the end of a pipe as EOF.
  retry(transfer) {
    for (;;) {
      try {
        return transfer();
      } catch (error) {
        if (error.code === 'EOF') return 0;
        if (error.code === 'EPIPE') process.exit(0);
        if (error.code !== 'EAGAIN') throw error;
        Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5);
      }
    }
  },
};

async function runScript(registers, run) {
  io.fs = await import('node:fs');
  const { Worker, isMainThread } = await import('node:worker_threads');
  const [, path, ...assignments] = process.argv;
  // A worker thread can have a larger stack, which deep recursion needs.
  if (isMainThread && path && path !== '-') {
    const worker = new Worker(path, { argv: assignments, resourceLimits: { stackSizeMb: 512 } });
    worker.on('exit', (code) => (process.exitCode = code));
    return;
  }
  try {
    for (const assignment of assignments) {
      const [, name, value] = /^(r[0-7])=(\\d+|0x[\\da-f]+)$/.exec(assignment.toLowerCase()) ?? [];
      if (!(Number(value) <= 32767))
        throw new Error(\`Invalid argument "\${assignment}". Expected r0 to r7 and a value from 0 to 32767, as in r0=2.\`);
      registers[name] = Number(value);
    }
    run(registers);
    halt(registers.r0);
  } catch (error) {
    io.flush();
    io.fs.writeSync(2, \`\${error instanceof Stop ? error.message : error}\\n\`);
    process.exitCode = error instanceof Stop ? 0 : 1;
  }
}`;

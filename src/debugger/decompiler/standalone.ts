// Generates a Node script from a routine, the routines that it can reach, and the memory that they can read. The script
// checks at run time what the decompiler had to assume: that code is not overwritten, that each computed jump or call has
// an expected destination, and that an explicit stack is balanced.
import { chunk, range } from 'es-toolkit';
import type { Task } from '../../common/task.ts';
import { toPlainText } from '../../common/text.ts';
import { UserError } from '../../common/user-error.ts';
import { MEMORY_SIZE, REGISTER_COUNT } from '../../vm/words.ts';
import type { Listing } from '../listing/listing.ts';
import { listInstructions, listWordAddresses } from './control-flow.ts';
import { formatRegisterObject, type ScriptContext } from './expression-printer.ts';
import { Identifiers } from './identifiers.ts';
import { type Expression, getRequired, type Interval, listNodes } from './ir.ts';
import { analyzeProgram, type DecompiledRoutine, decompileRoutine } from './pipeline.ts';
import { printRoutine } from './printer.ts';
import { DECOMPILE_PROGRESS } from './routines.ts';
import { OPTIONAL_RUNTIME, REQUIRED_RUNTIME } from './runtime.ts';

const WORDS_PER_LINE = 16;

/**
 * Returns the script for the routine at `entryPoint`. Throws a `UserError` if the script cannot match the machine's
 * behaviour.
 */
export function* generateScript(listing: Listing, entryPoint: number): Task<string> {
  const program = yield* analyzeProgram(listing, entryPoint, true);
  const identifiers = new Identifiers(listing);
  const entryName = identifiers.getRoutineName(entryPoint);
  // At address 0 the stack is empty, so the script's fault on `pop` is the machine's.
  if (entryPoint !== 0 && getRequired(program.routines, entryPoint).graph.stackEffect !== undefined)
    throw new UserError(
      `${entryName} cannot run standalone: it pops its return address or its caller's stack. Decompile a routine that calls it.`,
    );

  const routines = new Map<number, DecompiledRoutine>();
  const addresses = new Set([entryPoint]);
  const nodes: Expression[] = [];
  for (const address of addresses) {
    const routine = yield* decompileRoutine(program, address);
    routines.set(address, routine);
    const start = nodes.length;
    for (const { statements } of routine.blocks) for (const { value } of statements) listNodes(value, nodes);
    for (const node of nodes.slice(start))
      if (node.kind === 'call') for (const callee of node.callees) addresses.add(callee);
    yield DECOMPILE_PROGRESS;
  }

  const codeRanges = findCodeRanges([...routines.values()]);
  const declarations = new Set<string>();
  const targetLists = new Map<string, string>();
  const adapters = new Set<string>();
  const script: ScriptContext = {
    containsCode: ([min, max]) => codeRanges.some(([first, last]) => first <= max && last >= min),
    declareConstant: (name, address) => declarations.add(`const ${name} = ${address};`),
    declareRoutineAddress(address) {
      const name = identifiers.getRoutineName(address);
      declarations.add(
        routines.has(address) ? `${name}.address = ${address};` : `const ${name} = { address: ${address} };`,
      );
    },
    declareTargets(callees) {
      const list = callees.join(', ');
      if (!targetLists.has(list)) {
        targetLists.set(list, `TARGETS_${targetLists.size + 1}`);
        declarations.add(`const ${targetLists.get(list)} = new Set([${list}]);`);
        for (const callee of callees)
          adapters.add(`  ${callee}: ${formatAdapter(getRequired(routines, callee), identifiers)},`);
      }
      return getRequired(targetLists, list);
    },
  };
  const functions = [...routines.values()].map((routine) =>
    printRoutine({ program, listing, identifiers, script }, routine)
      .map(({ text }) => toPlainText(text))
      .join('\n'),
  );

  const code = functions.join('\n\n');
  const usesName = (name: string): boolean =>
    new RegExp(`\\b${name}\\(`).test(code) || (name === 'unknownJump' && usesName('callIndirect'));
  const registers = range(REGISTER_COUNT);
  const sections = [
    `// ${entryName}, decompiled by synacor. Run it with: node FILE r0=2 r7=5\n// A register that is not given is 0. The final r0 is written to standard error.\n'use strict';`,
    code,
    [...declarations].join('\n'),
    usesName('callIndirect') ? `const ADAPTERS = {\n${[...adapters].join('\n')}\n};` : '',
    usesName('store')
      ? `const CODE_RANGES = [${codeRanges.map((bounds) => `[${bounds.join(', ')}]`).join(', ')}];`
      : '',
    ...Object.entries(OPTIONAL_RUNTIME).flatMap(([name, source]) => (usesName(name) ? source : [])),
    REQUIRED_RUNTIME,
    /\bmemory\[/.test(code) || usesName('load') || usesName('store')
      ? formatMemory(program.memory, nodes)
      : '',
    `runScript(\n  ${formatRegisterObject(
      registers,
      registers.map(() => '0'),
    )},\n  ${formatAdapter(getRequired(routines, entryPoint), identifiers)},\n);`,
  ];
  return `${sections.filter(Boolean).join('\n\n')}\n`;
}

/**
 * Returns the source of a function that calls a routine with arguments from `registers`, and stores the results in
 * `registers`.
 */
function formatAdapter({ graph, parameters, results }: DecompiledRoutine, identifiers: Identifiers): string {
  const formatList = (registers: readonly number[]): string =>
    registers.map((register) => `registers.r${register}`).join(', ');
  const call = `${identifiers.getRoutineName(graph.address)}(${formatList(parameters)})`;
  if (results.length === 0) return `(registers) => ${call}`;
  return `(registers) => (${results.length > 1 ? `[${formatList(results)}]` : formatList(results)} = ${call})`;
}

/**
 * Returns the address ranges that `routines` were decoded from. Throws if a routine patches code that another executes
 * unpatched.
 */
function findCodeRanges(routines: readonly DecompiledRoutine[]): Interval[] {
  const isCode = new Uint8Array(MEMORY_SIZE);
  const patches = new Map(routines.flatMap(({ graph }) => [...graph.patches]));
  for (const { graph } of routines) {
    for (const word of listInstructions(graph.nodes).flatMap(listWordAddresses)) {
      isCode[word] = 1;
      if (patches.get(word) !== graph.patches.get(word))
        throw new UserError(
          `A standalone script cannot be faithful: the instruction at ${patches.get(word)} overwrites the code at ${word}, which another routine executes.`,
        );
    }
  }
  return findRuns(isCode);
}

/** Lists the maximal ranges in which `flags` is not zero. */
function findRuns(flags: Uint8Array): Interval[] {
  const runs: [number, number][] = [];
  flags.forEach((flag, address) => {
    if (flag && flags[address - 1]) runs[runs.length - 1][1] = address;
    else if (flag) runs.push([address, address]);
  });
  return runs;
}

/** Declares `memory` with the words that a load among `nodes` can read. */
function formatMemory(memory: Uint16Array, nodes: readonly Expression[]): string {
  const isRead = new Uint8Array(MEMORY_SIZE);
  for (const node of nodes)
    if (node.kind === 'operation' && node.operator === 'load' && node.bounds)
      isRead.fill(1, node.bounds[0], node.bounds[1] + 1);
  const lines = findRuns(isRead).flatMap(([first, last]) =>
    chunk([...memory.subarray(first, last + 1)], WORDS_PER_LINE).flatMap((words, index) =>
      words.some(Boolean) ? `memory.set([${words.join(', ')}], ${first + index * WORDS_PER_LINE});` : [],
    ),
  );
  return [`const memory = new Uint16Array(${MEMORY_SIZE});`, ...lines].join('\n');
}

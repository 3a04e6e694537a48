// Pass 3: translates a control-flow graph to basic blocks of the intermediate representation. Each instruction becomes
// one block, and each chain of blocks without a branch or join is then concatenated.
import type { Instruction } from '../../vm/instruction.ts';
import type { Mnemonic } from '../../vm/opcodes.ts';
import { FIRST_REGISTER, isRegister } from '../../vm/words.ts';
import type { FlowGraph, FlowNode } from './control-flow.ts';
import {
  type Block,
  createConstant,
  createOperation,
  createVariable,
  type Expression,
  findPredecessors,
  getOperator,
  getRequired,
  getTerminator,
  type Statement,
  sortBlocks,
} from './ir.ts';
import { joinOutput } from './simplify.ts';
import { assignStackSlots } from './stack-slots.ts';

type Translation = (a: Expression, b: Expression) => Expression;

/** For each instruction that does not use the stack or jump, its value given the operands that it reads. */
const TRANSLATIONS_BY_MNEMONIC: Partial<Record<Mnemonic, Translation>> = {
  set: (a) => a,
  eq: (a, b) => createOperation('toInteger', createOperation('===', a, b)),
  gt: (a, b) => createOperation('toInteger', createOperation('>', a, b)),
  add: (a, b) => createOperation('wrap', createOperation('+', a, b)),
  mult: (a, b) => createOperation('wrap', createOperation('*', a, b)),
  mod: (a, b) => createOperation('%', a, b),
  and: (a, b) => createOperation('&', a, b),
  or: (a, b) => createOperation('|', a, b),
  not: (a) => createOperation('wrap', createOperation('~', a)),
  rmem: (a) => createOperation('load', a),
  wmem: (a, b) => createOperation('store', a, b),
  out: (a) => createOperation('output', a),
  in: () => createOperation('input'),
};

function liftOperands({ address, operands }: Instruction): Expression[] {
  return operands.map((value, index) =>
    isRegister(value)
      ? createVariable(value - FIRST_REGISTER)
      : createConstant(value, { address: address + 1 + index, value }),
  );
}

/** Returns the blocks of `graph`. The first has no predecessors. */
export function liftRoutine(graph: FlowGraph): Block[] {
  const { slots, epilogues } = assignStackSlots(graph);
  const patchAddresses = new Set(graph.patches.values());
  const blocks = new Map<number, Block>();
  for (const address of graph.nodes.keys()) blocks.set(address, { address, statements: [], successors: [] });
  const getBlock = (address: number): Block => getRequired(blocks, address);

  const liftNode = ({ address, instruction, transfer, destinations, next }: FlowNode): Block => {
    const createStatement = (value: Expression, ...targets: number[]): Statement => ({
      targets,
      value,
      addresses: [address],
    });
    const createBlock = (values: Expression[], successors: Block[] = []): Block => ({
      address,
      statements: values.map((value) => createStatement(value)),
      successors,
    });
    const createGoto = (destination: number): Block =>
      createBlock([createOperation('goto')], [getBlock(destination)]);
    const createJump = (destination: Expression): Block => {
      if (transfer === 'tailCall')
        return createBlock([
          ...(graph.hasExplicitStack ? [createOperation('assertEmpty')] : []),
          createOperation('call', destination),
          createOperation('return'),
        ]);
      if (destination.kind === 'constant') return createGoto(destination.value);
      const terminator = createOperation(
        'switch',
        destination,
        ...destinations.map((value) => createConstant(value)),
      );
      return createBlock([terminator], destinations.map(getBlock));
    };
    const createBranch = (condition: Expression, ...successors: Block[]): Block =>
      createBlock([createOperation('branch', condition)], successors);

    const liftEffect = ({ opcode, operands }: Instruction, values: Expression[]): Statement[] => {
      const targets = opcode.roles[0] === 'target' ? [operands[0] - FIRST_REGISTER] : [];
      const [a, b] = values.slice(targets.length);
      const slot = slots.get(address);
      if (patchAddresses.has(address)) return [createStatement(createOperation('patch', a, b))];
      if (opcode.name === 'push')
        return [slot === undefined ? createStatement(createOperation('push', a)) : createStatement(a, slot)];
      if (opcode.name === 'pop')
        return [
          createStatement(slot === undefined ? createOperation('pop') : createVariable(slot), ...targets),
        ];
      if (opcode.name === 'call')
        return [
          createStatement(
            transfer === 'call'
              ? createOperation('call', a)
              : createOperation('push', createConstant(address + 2)),
          ),
        ];
      const value = TRANSLATIONS_BY_MNEMONIC[opcode.name]?.(a, b);
      return value ? [createStatement(value, ...targets)] : [];
    };

    const liftTransfer = ({ opcode, operands }: Instruction, values: Expression[]): Block => {
      if (opcode.flow === 'stop') return createBlock([createOperation('halt')]);
      if (opcode.flow === 'return') {
        const returnBlock = createBlock([createOperation('return')]);
        return transfer
          ? createBranch(
              createOperation('===', createOperation('stackSize'), createConstant(0)),
              returnBlock,
              createJump(createOperation('pop')),
            )
          : returnBlock;
      }
      if (next !== undefined && (!transfer || transfer === 'call')) return createGoto(next);
      const jump = createJump(values[values.length - 1]);
      if (next === undefined) return jump;
      const condition = createOperation(opcode.name === 'jt' ? '!==' : '===', values[0], createConstant(0));
      return createBranch(condition, isRegister(operands[1]) ? jump : getBlock(operands[1]), getBlock(next));
    };

    if (!instruction)
      return transfer
        ? createJump(createConstant(address))
        : createBlock([createOperation('invalid', createConstant(address))]);
    const operands = liftOperands(instruction);
    const block = liftTransfer(instruction, operands);
    block.statements.unshift(...liftEffect(instruction, operands));
    if (epilogues.has(address)) block.statements.unshift(createStatement(createOperation('assertEmpty')));
    return block;
  };

  for (const node of graph.nodes.values()) Object.assign(getBlock(node.address), liftNode(node));
  const statements = [{ targets: [], value: createOperation('goto'), addresses: [] }];
  const basicBlocks = concatenateBlocks({
    address: graph.address,
    statements,
    successors: [getBlock(graph.address)],
  });
  basicBlocks.forEach(joinOutput);
  return basicBlocks;
}

/** Appends to each block that ends in `goto` its successor, if that has no other predecessor. */
export function concatenateBlocks(entry: Block): Block[] {
  const blocks = sortBlocks(entry);
  const predecessors = findPredecessors(blocks);
  const mergedBlocks = new Set<Block>();
  for (const block of blocks) {
    if (mergedBlocks.has(block)) continue;
    while (getOperator(getTerminator(block).value) === 'goto') {
      const [successor] = block.successors;
      if (getRequired(predecessors, successor).length > 1) break;
      block.statements.pop();
      for (const statement of successor.statements) block.statements.push(statement);
      block.successors = successor.successors;
      mergedBlocks.add(successor);
    }
  }
  return blocks.filter((block) => !mergedBlocks.has(block));
}

// Prints a structured routine as lines of JavaScript, each with the addresses of the instructions that it stands for.
import { createLine, createSpan, type Line } from '../../common/text.ts';
import { type FlowGraph, listSuccessors } from './control-flow.ts';
import { ExpressionPrinter, formatRegisterObject, type PrintContext } from './expression-printer.ts';
import { formatComment } from './identifiers.ts';
import {
  type Expression,
  getOperands,
  getOperator,
  getRequired,
  listNodes,
  listTargets,
  type Statement,
} from './ir.ts';
import type { DecompiledRoutine } from './pipeline.ts';
import type { Condition, SwitchCase, SyntaxNode } from './structure.ts';

/** Maximum length of a guard clause that is printed on one line. */
const MAX_GUARD_LENGTH = 76;

export interface DecompiledLine {
  /** Indented code, and any comment. */
  readonly text: Line;
  /** The instructions that this line stands for, in address order. Each instruction is in at least one line. */
  readonly addresses: readonly number[];
  /** The first routine that this line calls directly. */
  readonly callTarget?: number;
}

interface DraftLine {
  readonly depth: number;
  readonly code: string;
  readonly notes: readonly string[];
  readonly addresses: number[];
  readonly callTarget?: number;
}

export function printRoutine(context: PrintContext, routine: DecompiledRoutine): DecompiledLine[] {
  const { graph, blocks, body, variableNames } = routine;
  const printer = new ExpressionPrinter(context, variableNames);
  const lines: DraftLine[] = [];
  const getName = (id: number): string => getRequired(variableNames, id);
  const addLine = (depth: number, code: string, source?: Condition): void => {
    const call = source && listNodes(source.value).find((node) => node.kind === 'call' && !node.isIndirect);
    const callTarget = call?.kind === 'call' ? call.callees[0] : undefined;
    lines.push({
      depth,
      code,
      notes: [...printer.notes],
      addresses: [...(source?.addresses ?? [])],
      callTarget,
    });
    printer.notes.clear();
  };

  const formatStatement = ({ targets, value }: Statement): string => {
    if (getOperator(value) === 'return') {
      const results = getOperands(value).map((result) => printer.print(result));
      return results.length > 1 ? `return [${results.join(', ')}]` : ['return', ...results].join(' ');
    }
    const code = printer.print(value);
    const names = targets.map((target) => (target === undefined ? undefined : getName(target)));
    if (names.every((name) => name === undefined)) return code;
    if (value.kind === 'call' && value.isIndirect)
      return `(${formatRegisterObject(value.results, names)} = ${code})`;
    const [left, right] = getOperands(value);
    const operator = getOperator(value) ?? '';
    if (/^[-+*&|]$/.test(operator) && left.kind === 'variable' && getName(left.id) === names[0])
      return `${names[0]} ${operator}= ${printer.print(right)}`;
    return `${names.length > 1 ? `[${names.join(', ').replace(/[, ]+$/, '')}]` : names[0]} = ${code}`;
  };

  const printIf = (
    { condition, body, elseBody }: Extract<SyntaxNode, { kind: 'if' }>,
    depth: number,
    prefix = '',
  ): void => {
    const start = lines.length;
    addLine(depth, `${prefix}if (${printer.print(condition.value)}) {`, condition);
    printNodes(body, depth + 1);
    const [firstElse] = elseBody;
    if (firstElse?.kind === 'if' && elseBody.length === 1) printIf(firstElse, depth, '} else ');
    else if (firstElse) printBlock('} else {', elseBody, depth);
    else if (prefix || !joinGuardClause(lines, start)) addLine(depth, '}');
  };
  const printBlock = (
    openingCode: string,
    nodes: readonly SyntaxNode[],
    depth: number,
    condition?: Condition,
  ): void => {
    addLine(depth, openingCode, condition);
    printNodes(nodes, depth + 1);
    addLine(depth, '}');
  };
  const printCases = (cases: readonly SwitchCase[], depth: number): void => {
    for (const [value, nodes] of cases) {
      addLine(depth, `case ${value}:`);
      printNodes(nodes, depth + 1);
    }
  };

  const printNode = (node: SyntaxNode, depth: number): void => {
    switch (node.kind) {
      case 'statement':
        if (getOperator(node.statement.value) !== 'parameters')
          addLine(depth, `${formatStatement(node.statement)};`, node.statement);
        break;
      case 'if':
        printIf(node, depth);
        break;
      case 'labelled':
        printBlock(`${node.label}: {`, node.body, depth);
        break;
      case 'loop': {
        const { precondition, postcondition } = node;
        const label = node.label ? `${node.label}: ` : '';
        const loopHeader = postcondition
          ? 'do'
          : `while (${precondition ? printer.print(precondition.value) : 'true'})`;
        addLine(depth, `${label}${loopHeader} {`, precondition);
        printNodes(node.body, depth + 1);
        addLine(
          depth,
          postcondition ? `} while (${printer.print(postcondition.value)});` : '}',
          postcondition,
        );
        break;
      }
      case 'dispatch':
        addLine(depth, `for (let pc = ${node.pc}; ; ) switch (pc) {`);
        printCases(node.cases, depth + 1);
        addLine(depth, '}');
        break;
      case 'switch':
        addLine(depth, `switch (pc = ${printer.print(node.condition.value, 0, 'number')}) {`, node.condition);
        printCases(node.cases, depth + 1);
        addLine(depth + 1, 'default: unknownJump(pc);');
        addLine(depth, '}');
        break;
      case 'goto':
        addLine(depth, `pc = ${node.pc};`);
        addLine(depth, 'continue;');
        break;
      default:
        addLine(depth, `${node.kind}${node.label ? ` ${node.label}` : ''};`);
    }
  };

  const printNodes = (nodes: readonly SyntaxNode[], depth: number): void => {
    for (const node of nodes) printNode(node, depth);
  };

  const statements = blocks.flatMap((block) => block.statements);
  const parameters = listTargets(statements[0]).map(getName);
  const locals = [...new Set(variableNames.values())].filter((name) => !parameters.includes(name)).sort();
  if (graph.stackEffect !== undefined)
    printer.notes.add("pops its caller's stack, so calls to it are inlined");
  addLine(0, `function ${context.identifiers.getRoutineName(graph.address)}(${parameters.join(', ')}) {`);
  if (routine.usesExplicitStack) addLine(1, 'const stack = new ExplicitStack();');
  if (locals.length > 0) addLine(1, `let ${locals.join(', ')};`);
  const lastNode = body.at(-1);
  const finalReturn =
    lastNode?.kind === 'statement' && isVoidReturn(lastNode.statement.value) ? lastNode.statement : undefined;
  printNodes(finalReturn ? body.slice(0, -1) : body, 1);
  addLine(0, '}', finalReturn);
  assignRemovedInstructions(lines, graph);
  return lines.flatMap((line) => renderDraftLine(line, context));
}

function isVoidReturn(value: Expression): boolean {
  return getOperator(value) === 'return' && getOperands(value).length === 0;
}

/** Joins the `if` at index `start` with its body, if that is one short statement. Returns whether it did. */
function joinGuardClause(lines: DraftLine[], start: number): boolean {
  if (lines.length !== start + 2) return false;
  const [openingLine, body] = lines.slice(start);
  const code = openingLine.code.slice(0, -1) + body.code;
  if (code.length > MAX_GUARD_LENGTH || body.code.startsWith('if ')) return false;
  lines.splice(start, 2, {
    depth: openingLine.depth,
    code,
    notes: [...new Set([...openingLine.notes, ...body.notes])],
    addresses: [...openingLine.addresses, ...body.addresses],
    callTarget: openingLine.callTarget ?? body.callTarget,
  });
  return true;
}

/** Assigns each instruction that left no code, such as a `push` that saves a register, to the next line executed. */
function assignRemovedInstructions(lines: readonly DraftLine[], { nodes }: FlowGraph): void {
  const linesByAddress = new Map(
    lines.flatMap((line) => line.addresses.map((address) => [address, line] as const)),
  );
  for (const start of nodes.keys()) {
    const path = new Set<number>();
    let address: number | undefined = start;
    for (
      ;
      address !== undefined && !linesByAddress.has(address) && !path.has(address);
      [address] = listSuccessors(getRequired(nodes, address))
    )
      path.add(address);
    const line = linesByAddress.get(address ?? -1) ?? lines[lines.length - 1];
    for (const removedAddress of path) {
      line.addresses.push(removedAddress);
      linesByAddress.set(removedAddress, line);
    }
  }
  // The node of a tail call has the address of the callee's first instruction.
  for (const { addresses } of lines)
    addresses.splice(
      0,
      Infinity,
      ...addresses.filter((address) => nodes.get(address)?.instruction || !nodes.get(address)?.transfer),
    );
}

/** Renders a `DraftLine` as styled text, preceded by the user's comments on its instructions. */
function renderDraftLine(
  { depth, code, notes, addresses, callTarget }: DraftLine,
  { listing }: PrintContext,
): DecompiledLine[] {
  const indent = '  '.repeat(depth);
  const sortedAddresses = [...new Set(addresses)].sort((a, b) => a - b);
  const comments = sortedAddresses.flatMap((address) => listing.annotations.comments?.get(address) ?? []);
  const text = createLine(
    indent,
    code.startsWith('function ') ? createSpan('command', code) : code,
    notes.length > 0 ? createSpan('dim', ` ${formatComment(notes.join('; '))}`) : [],
  );
  return [
    ...comments.map((comment) => ({
      text: createLine(indent, createSpan('strong', formatComment(comment))),
      addresses: [],
    })),
    { text, addresses: sortedAddresses, callTarget },
  ];
}

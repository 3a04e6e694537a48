// Encodes the subset of the WebAssembly binary format that is needed for one function over 32-bit integers.

/** Any object can identify a block or a loop. The format requires nesting depths, which `flattenToBytes` computes. */
type Label = object;
type LabelMarker = { readonly opens: Label } | { readonly closes: Label } | { readonly depthOf: Label };
/**
 * A WebAssembly code fragment, as nested arrays of bytes. A function is a lazy fragment, evaluated during flattening,
 * which keeps its allocations short-lived.
 */
export type Wasm = number | LabelMarker | readonly Wasm[] | (() => Wasm);

export type Memory = { readonly buffer: ArrayBuffer };
export type CompiledFunction = (...values: number[]) => number[];

// TypeScript declares `WebAssembly` only in the DOM library, which this project does not include.
declare const WebAssembly: {
  Memory: new (pages: { initial: number }) => Memory;
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { run: CompiledFunction } };
};

const I32_TYPE = 0x7f;
const EMPTY_BLOCK_TYPE = 0x40;
const END_OPCODE = 0x0b;

/** Encodes a non-negative `value` as LEB128. Pass 0x40 as `lastByteLimit` for the signed encoding. */
function encodeLeb128(value: number, lastByteLimit = 0x80): Wasm {
  return value < lastByteLimit ? value : [(value & 0x7f) | 0x80, encodeLeb128(value >> 7, lastByteLimit)];
}

export const emitConstant = (value: number): Wasm => [0x41, encodeLeb128(value, 0x40)];
export const emitLocalGet = (local: number): Wasm => [0x20, local];
export const emitLocalSet = (local: number, value: Wasm): Wasm => [value, 0x21, local];
export const emitLoadByte = (base: number, offset: Wasm): Wasm => [offset, 0x2d, 0, encodeLeb128(base)];
export const emitLoadWord = (base: number, offset: Wasm): Wasm => [offset, 0x2f, 1, encodeLeb128(base)];
export const emitStoreWord = (base: number, offset: Wasm, word: Wasm): Wasm => [
  offset,
  word,
  0x3b,
  1,
  encodeLeb128(base),
];

// biome-ignore format: a table
const OPERATOR_OPCODES = {
  '==': 0x46, '!=': 0x47, '<': 0x48, '>': 0x4a,
  '+': 0x6a, '-': 0x6b, '*': 0x6c, '%': 0x70, '&': 0x71, '|': 0x72, '^': 0x73, '<<': 0x74,
};

/** If `right` is a number, it is emitted as a constant. */
export function emitBinaryOp(left: Wasm, operator: keyof typeof OPERATOR_OPCODES, right: Wasm): Wasm {
  return [left, typeof right === 'number' ? emitConstant(right) : right, OPERATOR_OPCODES[operator]];
}

function emitScope(opcode: number, label: Label, body: Wasm): Wasm {
  return [opcode, EMPTY_BLOCK_TYPE, { opens: label }, body, { closes: label }, END_OPCODE];
}

/** A jump to a block goes to its end, and a jump to a loop to its start. */
export const emitBlock = (label: Label, body: Wasm): Wasm => emitScope(0x02, label, body);
export const emitLoop = (label: Label, body: Wasm): Wasm => emitScope(0x03, label, body);
export const emitIf = (condition: Wasm, body: Wasm): Wasm => [condition, emitScope(0x04, {}, body)];
export const emitJump = (label: Label): Wasm => [0x0c, { depthOf: label }];

export function emitJumpTable(index: Wasm, labels: readonly Label[]): Wasm {
  return [index, 0x0e, encodeLeb128(labels.length - 1), labels.map((label) => ({ depthOf: label }))];
}

/** Emits `prologue` and then `parts` in sequence, nested so that each can jump to the start of any later part. */
export function emitNestedBlocks(prologue: Wasm, parts: readonly (readonly [Label, Wasm])[]): Wasm {
  const blocks = parts.map(([label]) => [0x02, EMPTY_BLOCK_TYPE, { opens: label }]).reverse();
  return [blocks, prologue, parts.map(([label, code]) => [{ closes: label }, END_OPCODE, code])];
}

const isFragmentList: (code: Wasm) => code is readonly Wasm[] = Array.isArray;

function flattenToBytes(root: Wasm): number[] {
  const bytes: number[] = [];
  const labelDepths = new Map<Label, number>();
  const appendCode = (code: Wasm): void => {
    if (typeof code === 'number') bytes.push(code);
    else if (isFragmentList(code)) for (let index = 0; index < code.length; index++) appendCode(code[index]);
    else if (typeof code === 'function') appendCode(code());
    else if ('opens' in code) labelDepths.set(code.opens, labelDepths.size + 1);
    else if ('closes' in code) labelDepths.delete(code.closes);
    else appendCode(encodeLeb128(labelDepths.size - Number(labelDepths.get(code.depthOf))));
  };
  appendCode(root);
  return bytes;
}

const prependLength = (bytes: number[]): number[] => flattenToBytes(encodeLeb128(bytes.length)).concat(bytes);
const encodeSection = (id: number, entryBytes: number[]): number[] =>
  [id].concat(prependLength([1].concat(entryBytes)));
const encodeName = (text: string): number[] => prependLength([...Buffer.from(text)]);

export function allocateMemory(byteCount: number): Memory {
  return new WebAssembly.Memory({ initial: Math.ceil(byteCount / 2 ** 16) });
}

/** Compiles a function with `parameterCount` i32 parameters and as many results, plus `localCount` further locals. */
export function compileFunction(
  body: Wasm,
  parameterCount: number,
  localCount: number,
  memory: Memory,
): CompiledFunction {
  const types = prependLength(Array(parameterCount).fill(I32_TYPE));
  const bytes = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0].concat(
    encodeSection(1, [0x60, ...types, ...types]), // the function's type
    encodeSection(2, [...encodeName('host'), ...encodeName('memory'), 0x02, 0, 0]), // the memory, imported
    encodeSection(3, [0]), // the function
    encodeSection(7, [...encodeName('run'), 0x00, 0]), // its export
    encodeSection(10, prependLength(flattenToBytes([1, localCount, I32_TYPE, body, END_OPCODE]))), // its locals and code
  );
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(new Uint8Array(bytes)), {
    host: { memory },
  });
  return exports.run;
}

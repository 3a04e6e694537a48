import { assembleSource } from '../../src/asm/assemble.ts';
import { formatDiagnostic } from '../../src/asm/diagnostic.ts';

/** Assembles `source`, and throws if it has errors. */
export function assembleImage(source: string): Uint16Array {
  const assembly = assembleSource({ name: 'test.asm', text: source });
  if (assembly.kind === 'diagnostics') throw new Error(assembly.diagnostics.map(formatDiagnostic).join('\n'));
  return assembly.image;
}

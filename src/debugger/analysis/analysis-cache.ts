import type { Machine } from '../../vm/machine.ts';
import { listChangedAddresses } from '../../vm/snapshot.ts';
import { Analysis } from './analysis.ts';

/**
 * Maximum number of changed words for reusing an analysis. A larger change, such as self-decryption, usually alters the
 * data layout.
 */
const MAX_CHANGED_WORDS = 256;

/** Caches the analysis of a running machine. It is computed on first use, and recomputed only when stale. */
export class AnalysisCache {
  private analysis?: Analysis;

  /** Returns an analysis of the exact current memory of `machine`. */
  getExact(machine: Machine): Analysis {
    return this.getOrAnalyze(machine, 0);
  }

  /**
   * Returns an analysis whose code is current, although up to `MAX_CHANGED_WORDS` data words may differ. A listing
   * reads data from live memory, so stepping through writes needs no new analysis.
   */
  getRecent(machine: Machine): Analysis {
    return this.getOrAnalyze(machine, MAX_CHANGED_WORDS);
  }

  private getOrAnalyze(machine: Machine, maxChangedWords: number): Analysis {
    const { memory, pc, instruction } = machine;
    const hasInstructionAtPc = (analysis: Analysis): boolean =>
      !instruction || analysis.startsInstruction(pc);
    const cachedAnalysis = this.analysis;
    if (cachedAnalysis) {
      const changedAddresses = listChangedAddresses(memory, cachedAnalysis.memory, maxChangedWords + 1);
      if (
        changedAddresses.length <= maxChangedWords &&
        !changedAddresses.some((address) => cachedAnalysis.isCode(address)) &&
        hasInstructionAtPc(cachedAnalysis)
      )
        return cachedAnalysis;
    }
    const newAnalysis = new Analysis(memory);
    this.analysis = hasInstructionAtPc(newAnalysis) ? newAnalysis : new Analysis(memory, pc);
    return this.analysis;
  }
}

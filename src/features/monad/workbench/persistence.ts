// Persists the workbench in the settings between sessions.

import { isDeepStrictEqual } from 'node:util';
import { clamp } from 'es-toolkit';
import type { Settings } from '../../../storage/settings.ts';
import { parseProgram } from '../core/parse.ts';
import { formatInstruction } from '../core/program.ts';
import { Workbench } from './workbench.ts';

/**
 * Longer programs are not persisted, because the settings are read at every start. A puzzle input has about 2,100
 * characters.
 */
const MAX_PERSISTED_SOURCE_LENGTH = 64_000;

export function loadWorkbench({ values: { workbench: storedState } }: Settings): Workbench | undefined {
  const parseResult = storedState && parseProgram(storedState.source);
  if (parseResult?.kind !== 'program' || !storedState) return undefined;
  const workbench = new Workbench(storedState.name, parseResult.program);
  workbench.shownHintCount = clamp(storedState.hints, 0, workbench.hints.topics.length);
  return workbench;
}

/**
 * Returns a function that writes the workbench to `settings` only if it has changed. A program that another client has
 * stored is replaced only when this client opens a different one.
 */
export function createWorkbenchSaver(settings: Settings): (workbench: Workbench, isShown: boolean) => void {
  let lastSavedState = settings.values.workbench;
  let sourceCache: { readonly workbench: Workbench; readonly source: string } | undefined;
  return (workbench, isShown) => {
    if (sourceCache?.workbench !== workbench)
      sourceCache = { workbench, source: workbench.program.map(formatInstruction).join('\n') };
    const { source } = sourceCache;
    const state = { name: workbench.name, source, hints: workbench.shownHintCount, isShown };
    if (source.length > MAX_PERSISTED_SOURCE_LENGTH || isDeepStrictEqual(state, lastSavedState)) return;
    const isNewProgram = source !== lastSavedState?.source;
    lastSavedState = state;
    settings.update('workbench', (storedState) =>
      isNewProgram || !storedState || storedState.source === source ? state : storedState,
    );
  };
}

import { useSyncExternalStore } from 'react';
import type { ChangeStore } from '../change-store.ts';

/** Re-renders the component when the model behind `store` changes. */
export function useStore(store: ChangeStore): void {
  useSyncExternalStore(store.subscribe, store.getVersion);
}

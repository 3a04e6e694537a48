/**
 * Adapts a mutable model to `useSyncExternalStore`. Changes accumulate until `flush`, so that a paste of 1,000 lines
 * renders once per frame.
 */
export class ChangeStore {
  isDirty = false;
  private version = 0;
  private readonly listeners = new Set<() => void>();

  readonly subscribe = (listener: () => void): (() => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  readonly getVersion = (): number => this.version;

  invalidate(): void {
    this.isDirty = true;
  }

  flush(): void {
    if (!this.isDirty) return;
    this.isDirty = false;
    this.version++;
    for (const listener of this.listeners) listener();
  }
}

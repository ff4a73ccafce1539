export interface Store {
  /** Returns the function that unsubscribes. */
  subscribe: (listener: () => void) => () => void;
}

export function createListeners(): Store & { notify: () => void } {
  const listeners = new Set<() => void>();
  return {
    subscribe: (listener) => {
      listeners.add(listener);
      return () => void listeners.delete(listener);
    },
    notify: () => {
      for (const listener of [...listeners]) listener();
    },
  };
}

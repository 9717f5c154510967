// Listeners by name. One that throws disturbs neither the others nor the caller.

export class Listeners {
  /** @type {Set<{name: string, listener(value: any): void}>} */
  #all = new Set();

  /** @type {(name: string, listener: (value: any) => void, signal?: AbortSignal) => () => void} */
  add(name, listener, signal) {
    const entry = { name, listener };
    const remove = () => void this.#all.delete(entry);
    if (!signal?.aborted) this.#all.add(entry);
    signal?.addEventListener("abort", remove);
    return remove;
  }

  /** @param {string} name */
  has(name) {
    return [...this.#all].some((entry) => entry.name === name);
  }

  /** @type {(name: string, value: unknown) => void} */
  tell(name, value) {
    for (const entry of [...this.#all]) {
      try {
        if (entry.name === name && this.#all.has(entry)) entry.listener(value);
      } catch (error) {
        throwLater(error);
      }
    }
  }
}

/** @param {unknown} error It is reported as uncaught. */
export const throwLater = (error) =>
  queueMicrotask(() => {
    throw error;
  });

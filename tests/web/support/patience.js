// Waiting for a condition, long enough for a loaded machine.
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = 30000;

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(50);
    }
  }
}

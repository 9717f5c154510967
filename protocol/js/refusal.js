// How a request fails.
/** @import { Failure } from "./battisi.js" */

export class Refusal extends Error {
  /** @param {Failure} failure */
  constructor(failure) {
    super(failure.message ?? failure.code);
    this.name = "Refusal";
    this.code = failure.code;
    this.cause = failure.cause;
    this.failure = failure;
  }
}

export const offline = (message = "there is no connection to the server") =>
  new Refusal({ code: "offline", message });

/** @param {unknown} error Any other than a Refusal is a fault of the program's, and is thrown on. */
export function failureOf(error) {
  if (error instanceof Refusal) return error.failure;
  throw error;
}

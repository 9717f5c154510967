// How the page reaches its daemon, and how that fails.
/** @import { Replies } from "../types" */
import { Link } from "../../../protocol/js/link.js";
import { offline, Refusal } from "../../../protocol/js/refusal.js";
import { overWebSocket } from "../../../protocol/js/websocket.js";

export * from "../../../protocol/js/refusal.js";

/** @type {import("../../../protocol/js/link.js").Dial} */
export const dial = (ends) => overWebSocket(`${location.origin.replace("http", "ws")}/ws`)(ends);

/** @param {unknown} error */
export const codeOf = (error) => (error instanceof Refusal ? error.code : "");

/** @param {unknown} error */
export const causeOf = (error) => (error instanceof Refusal ? error.cause : undefined);

/**
 * Asks one thing on a new link, and closes it.
 * @type {<T extends keyof Replies>(type: T, fields: object) => Promise<Replies[T]>}
 */
export const askOnce = (type, fields) =>
  new Promise((resolve, reject) => {
    /** @type {Link} */
    const link = new Link(dial, {
      opened: () =>
        link
          .request(type, fields)
          .then(resolve, reject)
          .finally(() => link.close()),
      lost: () => reject(offline()),
    });
  });

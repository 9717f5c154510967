// The package, where there are WebSockets.
import { readAddress } from "./address.js";
import { connectBy } from "./client.js";
import { overWebSocket } from "./websocket.js";

export * from "./board.js";
export { STANDARD_RULES } from "./facts.js";
export { Refusal } from "./refusal.js";

/** @type {typeof import("./battisi.js").connect} */
export async function connect(address, options) {
  const { webSocket, place, pin } = readAddress(address);
  return connectBy(overWebSocket(webSocket), place, { ...options, pin: options?.pin ?? pin });
}

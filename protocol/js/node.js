// The package, in Node.js.
import { readAddress } from "./address.js";
import { connect as connectOverWebSocket } from "./browser.js";
import { connectBy } from "./client.js";
import { overTcp } from "./tcp.js";

export * from "./browser.js";

/** @type {typeof import("./battisi.js").connect} */
export async function connect(address, options) {
  const { isSecure, host, port, place, pin } = readAddress(address);
  if (!isSecure)
    return connectBy(overTcp(host, port), place, { ...options, pin: options?.pin ?? pin });
  // Only a web proxy speaks TLS, and it passes no lines.
  if (typeof WebSocket === "undefined") throw new TypeError("https needs Node.js 22 or later");
  return connectOverWebSocket(address, options);
}

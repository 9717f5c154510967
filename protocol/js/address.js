// Where a server is: HOST[:PORT], or the address that a browser would open.
import { DEFAULT_PORT } from "./facts.js";

/** @param {string} address */
export function readAddress(address) {
  const url = typeof address === "string" && urlOf(address.trim());
  if (!url || url.port === "0") {
    const shown = String(address).slice(0, 64);
    throw new TypeError(`"${shown}" is neither HOST[:PORT] nor a browser address`);
  }
  const isSecure = url.protocol === "https:";
  return {
    isSecure,
    host: url.hostname.replace(/^\[|\]$/g, ""),
    port: Number(url.port) || (isSecure ? 443 : 80),
    webSocket: `${isSecure ? "wss" : "ws"}://${url.host}/ws`,
    /** Without any PIN, for messages. */
    place: url.host,
    pin: new URLSearchParams(url.hash.slice(1)).get("k") ?? undefined,
  };
}

/** @param {string} text */
function urlOf(text) {
  try {
    if (/^https?:\/\//i.test(text)) return new URL(text);
    // A bare IPv6 address has several colons, and no port.
    const whole = /^[^[]*:.*:/.test(text) ? `[${text}]` : text;
    const [, host, port = DEFAULT_PORT] = /^(\[.*\]|[^:/@#?\\]+)(?::(\d+))?$/.exec(whole) ?? [];
    return host ? new URL(`http://${host}:${port}`) : null;
  } catch {
    return null;
  }
}

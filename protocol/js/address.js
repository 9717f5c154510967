// Where a server is: HOST[:PORT], or the address that a browser would open.
import { DEFAULT_PORT } from "./facts.js";

const SCHEMES = ["http:", "https:"];

/** @param {string} address */
export function readAddress(address) {
  const text = String(address).trim();
  const isUrl = text.includes("://");
  // A bare IPv6 address has several colons, and no port.
  const hostAndPort = /^[^[]*:.*:/.test(text) ? `[${text}]` : text;
  const hasPort = /:[^\]]*$/.test(hostAndPort);
  const url = urlOf(isUrl ? text : `http://${hostAndPort}${hasPort ? "" : `:${DEFAULT_PORT}`}`);
  if (typeof address !== "string" || !url || !SCHEMES.includes(url.protocol) || url.port === "0")
    throw new TypeError(`"${text.slice(0, 64)}" is neither HOST[:PORT] nor a browser address`);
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
    return new URL(text);
  } catch {
    return null;
  }
}

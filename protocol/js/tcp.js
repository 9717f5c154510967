// Messages as lines over TCP, for Node.js.
import { connect } from "node:net";
import { MAX_LINE_BYTES } from "./facts.js";

/** @type {(host: string, port: number) => import("./link.js").Dial} */
export const overTcp = (host, port) => (ends) => {
  // A name such as localhost may have addresses of both families, and a server only one.
  const socket = connect({ host, port, noDelay: true, autoSelectFamily: true }, ends.opened);
  let unread = "";
  socket.setEncoding("utf8");
  socket.on("data", (text) => {
    const lines = (unread + text).split("\n");
    unread = lines.pop() ?? "";
    for (const line of lines) if (line.trim()) ends.heard(line);
    if (unread.length > MAX_LINE_BYTES + 1) ends.closed(`a line had over ${MAX_LINE_BYTES} bytes`);
  });
  socket.on("error", (/** @type {Error & {code?: string}} */ error) =>
    ends.closed(error.code ?? error.message),
  );
  socket.on("close", () => ends.closed("the server closed the connection"));
  return { send: (line) => socket.write(`${line}\n`), close: () => socket.destroy() };
};

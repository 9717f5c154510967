// Messages as WebSocket frames.

/** @type {(url: string) => import("./link.js").Dial} */
export const overWebSocket = (url) => (ends) => {
  const socket = new WebSocket(url);
  socket.onopen = ends.opened;
  socket.onmessage = ({ data }) => ends.heard(data);
  socket.onclose = socket.onerror = () => ends.closed("the WebSocket was refused or closed");
  return socket;
};

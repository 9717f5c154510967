// A relay between a browser and the daemon that a test can cut, as bad Wi-Fi would.
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { HOST } from "./daemon.js";

export class Wifi {
  #up = true;
  #sockets = new Set();
  #server;

  async start(daemonPort) {
    this.#server = createServer((near) => {
      if (!this.#up) return near.destroy();
      const far = connect(daemonPort, "127.0.0.1");
      for (const [from, to] of [
        [near, far],
        [far, near],
      ]) {
        this.#sockets.add(from);
        from.on("error", () => to.destroy()).pipe(to);
      }
    });
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.address = `http://${HOST}:${this.#server.address().port}/`;
  }

  /** Both ends see their connections close. */
  cut() {
    this.#up = false;
    for (const socket of this.#sockets) socket.destroy();
    this.#sockets.clear();
  }

  /** The present connections carry nothing more, and neither end is told. */
  fade() {
    for (const socket of this.#sockets) socket.unpipe();
  }

  restore() {
    this.#up = true;
  }

  close() {
    this.cut();
    this.#server.close();
  }
}

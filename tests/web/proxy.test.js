// The page behind a real nginx that adds TLS, with the manual's lines.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { HOST, PIN } from "./support/daemon.js";
import { eventually } from "./support/patience.js";
import { suite } from "./support/room.js";

const NGINX = fileURLToPath(new URL("../system/nginx.sh", import.meta.url));

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

/** `body` gets the proxy's address. */
async function behindNginx({ folder, port }, body) {
  const outer = await freePort();
  const ports = `s/listen 443/listen 127.0.0.1:${outer}/; s/:16032/:${port}/`;
  const nginx = spawn(NGINX, [folder, ports], { stdio: "inherit" });
  const ended = once(nginx, "exit");
  try {
    await eventually(() => assert.ok(existsSync(join(folder, "nginx.pid")), "nginx is not up"));
    await body(`https://${HOST}:${outer}/`);
  } finally {
    nginx.kill("SIGKILL");
    await ended;
  }
}

suite("behind a proxy that adds TLS", (test) => {
  test(
    "a guest follows an invitation to the proxy, and plays",
    (room) =>
      behindNginx(room.daemon, async (address) => {
        const options = { ignoreHTTPSErrors: true };
        const riya = await room.phone("Riya", { address, ...options });
        await riya.press("Invite");
        await riya.sees(PIN, ".address");
        const invitation = await riya.page.locator(".address").textContent();
        assert.equal(invitation, `${address}#k=${PIN}`);

        const asif = await room.stranger(options);
        const socket = asif.page.waitForEvent("websocket");
        await asif.page.goto(invitation);
        await asif.submit("name", "Asif");
        assert.equal((await socket).url(), `${address.replace("https", "wss")}ws`);
        const { tariq, game } = await room.againstTcp(asif);
        await asif.move("c4", "c5");
        await eventually(async () => assert.equal((await tariq.ask("sync", { game })).ply, 1));
      }),
    ["--trust-proxy", "127.0.0.1"],
  );
});

// The way in: the address, the PIN, the name, the language and the invitation.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { PIN } from "./support/daemon.js";
import { START, suite } from "./support/room.js";

suite("arriving", (test) => {
  test("a name is asked once, and the Guru is two taps away", async (room) => {
    const { page } = await room.stranger({ hasTouch: true, isMobile: true });
    const elsewhere = [];
    page.on("request", (request) => {
      if (!request.url().startsWith(room.daemon.address)) elsewhere.push(request.url());
    });
    await page.goto(`${room.daemon.address}#k=${PIN}`);
    assert.equal(await page.evaluate(() => isSecureContext), false);
    await page.getByLabel("Your name").fill("Riya");
    await page.getByRole("button", { name: "Come in" }).tap();
    await page.getByText("Chai stall").waitFor();
    assert.doesNotMatch(page.url(), /k=/);
    await page.reload();
    await page.getByRole("button", { name: "Play the Guru" }).tap();
    await page.getByRole("button", { name: "Start" }).tap();
    await page.getByRole("button", { name: "c4, Red, can move" }).tap();
    await page.getByRole("button", { name: "c5, empty, move here" }).tap();
    await page.getByRole("log").getByText("Guru (Easy)").waitFor();
    assert.deepEqual(elsewhere, []);
  });

  test("a bad name, a missing PIN and a wrong one are each explained", async (room) => {
    const phone = await room.stranger();
    const enter = async (label, text) => {
      await phone.page.getByLabel(label).fill(text);
      await phone.press("Come in");
    };
    await phone.page.goto(room.daemon.address);
    await enter("Your name", "Riya");
    await phone.sees("Ask the host for the 4-digit PIN");
    await enter("PIN", "1111");
    await phone.sees("Wrong PIN. 4 tries left.");
    await phone.page.getByLabel("Your name").fill("Guru");
    await enter("PIN", "০৪২৭");
    await phone.sees(/name.* is taken/);
    await enter("Your name", "Riya");
    await phone.sees("Play the Guru");
  });

  test("a token that the server has forgotten is replaced only when its player says so", async (room) => {
    const phone = await room.phone("Riya");
    await phone.page.evaluate(() => localStorage.setItem("battisi.token", `"${"0".repeat(32)}"`));
    await phone.page.reload();
    await phone.sees("The server no longer knows this phone as you.");
    await phone.press("Come in as a new player", /No, I am another/);
    await phone.start("Open a table");
    await phone.sees("Riya", ".near");
  });

  test("the language follows the browser, until it is switched", async (room) => {
    const phone = await room.phone("রিয়া", { locale: "bn-BD" });
    await phone.sees("গুরুর সঙ্গে খেলুন");
    await phone.press("নাম ও ভাষা");
    await phone.page.getByLabel("हिन्दी").click();
    await phone.sees("गुरु से खेलें");
    await phone.page.reload();
    await phone.sees("गुरु से खेलें");
    assert.equal(await phone.page.getAttribute("html", "lang"), "hi");
  });
});

suite("other people", (test) => {
  test("the QR code decodes to an address that leads to the table", async (room) => {
    const riya = await room.phone("Riya");
    await riya.start("Open a table", { "Hide from the lobby": true });
    await riya.press("Invite");
    const path = join(room.daemon.folder, "qr.png");
    await riya.page.getByRole("img", { name: "QR code" }).screenshot({ path });
    const address = execFileSync("zbarimg", ["--quiet", "--raw", "--nodbus", path])
      .toString()
      .trim();
    assert.equal(address, `${room.daemon.address}#k=${PIN}&g=${riya.game}`);

    const asif = await room.stranger();
    await asif.page.goto(address);
    await asif.page.getByLabel("Your name").fill("Asif");
    await asif.press("Come in", "Join");
    await riya.sees("Your turn");
    await asif.shows(START);
  });

  test("names stay text, and other scripts come back intact", async (room) => {
    const markup = `<img src=x onerror=alert(1)>{n}`;
    const scripts = `"র‍্যাব" क्‍ष 👩‍👩‍👧 &amp;`;
    const [phone, watcher] = [await room.phone(scripts), await room.phone("Mina")];
    const other = await room.tcp(markup);
    const { game } = await other.ask("create");
    const staysText = async ({ page }, ...names) => {
      for (const name of names) await page.locator("#screen").getByText(name).first().waitFor();
      assert.equal(await page.locator("img[src=x]").count(), 0);
    };
    await staysText(phone, markup);
    await phone.press(/Join/);
    await staysText(phone, markup, scripts);
    await staysText(watcher, markup, scripts);
    assert.equal((await other.turn(game, 17, 22)).players.blue.name, scripts);
    await phone.sees(`${markup}: c4 to c5`, "#spoken");
    await other.ask("resign", { game });
    await phone.sees(`${markup} resigned.`);
    await watcher.press("Past games");
    await staysText(watcher, markup, scripts);
  });

  test("a page from another site cannot open the socket, unless its origin is allowed", async (room) => {
    const site = createServer((_, response) => response.end("another site"));
    await once(site.listen(0, "127.0.0.1"), "listening");
    const origin = (name) => `http://${name}.test:${site.address().port}`;
    try {
      await room.daemon.kill();
      await room.daemon.start("--allow-origin", origin("friend"));
      const { page } = await room.stranger();
      const socketFrom = async (name) => {
        await page.goto(origin(name));
        const open = (url) =>
          new Promise((done) => {
            const socket = new WebSocket(url);
            socket.onopen = socket.onerror = (event) => done(event.type);
          });
        return page.evaluate(open, `${room.daemon.address.replace("http", "ws")}ws`);
      };
      assert.equal(await socketFrom("stranger"), "error");
      assert.equal(await socketFrom("friend"), "open");
    } finally {
      site.close();
      site.closeAllConnections();
    }
  });
});

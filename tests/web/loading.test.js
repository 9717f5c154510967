// Fetching the page: how much, how often, after an upgrade, and in a browser that is too old.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PIN } from "./support/daemon.js";
import { suite } from "./support/room.js";
import { inSources } from "./support/stack.js";
import { WEB } from "./support/texts.js";
import { recordTraffic } from "./support/traffic.js";

const MOST_FIRST_BYTES = 58000;

/** Makes the daemon seem to have been upgraded, by what its index.html names. */
async function upgrade(room, { page }) {
  await page.route(room.daemon.address, async (route) => {
    if (route.request().isNavigationRequest()) return route.continue();
    await route.fulfill({ body: '<script src="built/0123456789abcdef/main.js">' });
  });
  await page.evaluate(() => (window.isOld = true));
  const asked = page.waitForResponse(room.daemon.address);
  await room.daemon.restart();
  await asked;
  await page.unroute(room.daemon.address);
}

const hasReloaded = ({ page }) => page.waitForFunction(() => !window.isOld);

suite("loading", (test) => {
  test("a first visit fetches little, and a reload only asks after the index", async (room) => {
    const phone = await room.stranger({ locale: "bn-IN" });
    const traffic = await recordTraffic(phone.page);
    const visit = async (go) => {
      traffic.length = 0;
      await go();
      await phone.page.locator("[name=name]").waitFor();
      await phone.page.waitForLoadState();
      return traffic.filter(({ bytes }) => bytes > 0);
    };
    const first = await visit(() => phone.page.goto(`${room.daemon.address}#k=${PIN}`));
    assert.deepEqual(
      [...new Set(first.map(({ path }) => path.replace(/built\/\w+\//, "")))].sort(),
      ["/", "/boot.js", "/icon.svg", "/main.js", "/style/all.css", "/text/bn.js"],
    );
    const bytes = first.reduce((sum, each) => sum + each.bytes, 0);
    assert.ok(bytes <= MOST_FIRST_BYTES, `${bytes} bytes`);
    const again = await visit(() => phone.page.reload());
    assert.deepEqual(
      again.map(({ path }) => path),
      ["/"],
    );
  });

  test("each part is one file, which runs no second copy of the page", async (room) => {
    const { page } = await room.phone("Mina");
    const parts = await page
      .locator("meta[name^=part-][content$='.js']:not([name=part-en])")
      .evaluateAll((tags) => tags.map(({ content }) => `/${content}`));
    assert.ok(parts.length > 30);
    const asked = [];
    page.on("request", (request) => asked.push(new URL(request.url()).pathname));
    page.on("websocket", (socket) => asked.push(socket.url()));
    await page.evaluate((paths) => Promise.all(paths.map((path) => import(path))), parts);
    assert.deepEqual(asked.filter((path) => path !== "/").sort(), parts.sort());
  });

  test("a screen that could not be fetched is fetched at the next try", async (room) => {
    const phone = await room.phone("Mina");
    await phone.page.route("**/built/**", (route) => route.abort());
    const failed = phone.page.waitForEvent("requestfailed");
    await phone.press("Past games");
    await failed;
    await phone.page.unroute("**/built/**");
    await phone.press("Try again");
    await phone.page.locator("[name=search]").waitFor();
  });

  test("a stack trace leads to the lines of the source, in main.js and in a part", async (room) => {
    const phone = await room.phone("Mina");
    await phone.page.evaluate(() => {
      const make = document.createElement.bind(document);
      document.createElement = (tag) => {
        if (tag === "input") window.stack ??= new Error().stack;
        return make(tag);
      };
    });
    await phone.press("Past games");
    const stack = await (await phone.page.waitForFunction(() => window.stack)).jsonValue();
    const readable = await inSources(stack, room.daemon.port);
    const lineIn = (path) => {
      const [, line] = readable.match(`server/web/${path}:(\\d+)`) ?? assert.fail(readable);
      return readFileSync(new URL(path, WEB), "utf8").split("\n")[line - 1];
    };
    assert.match(lineIn("ui/dom.js"), /document\.createElement\(/);
    assert.match(lineIn("screens/archive.js"), /textInput\(/);
  });

  test("after an upgrade the page reloads itself, but not during a game", async (room) => {
    const [idle, playing] = [await room.phone("Mina"), await room.phone("Riya")];
    await upgrade(room, idle);
    await hasReloaded(idle);
    await playing.start("Pass and play");
    await upgrade(room, playing);
    await playing.move("c4", "c5");
    await playing.sees("Blue to move");
    assert.equal(await playing.page.evaluate(() => window.isOld), true);
    await playing.press("Back");
    await hasReloaded(playing);
    await playing.sees("Blue to move", ".own");
  });

  test("a browser that is too old is told so in its language", async (room) => {
    const phone = await room.stranger({ locale: "hi-IN" });
    await phone.page.addInitScript(() => delete window.HTMLDialogElement);
    await phone.page.goto(room.daemon.address);
    await phone.sees("यह ब्राउज़र इस खेल के लिए बहुत पुराना है");
    assert.equal(await phone.page.title(), "बत्तीसी");
  });
});

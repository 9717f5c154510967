// People on the page: who is here, challenges, kinds of game, and moving to another phone.
import assert from "node:assert/strict";
import { PIN } from "./support/daemon.js";
import { eventually } from "./support/patience.js";
import { position, suite } from "./support/room.js";

const MARKUP = "<img src=x onerror=alert(1)>";
const CLOCK = { base_ms: 600000 };
const CROWD = 1000;

const idOf = async (phone) => (await phone.recall("id")).split(" ")[1];
const buttonsOf = ({ page }, within) => page.locator(`${within} button:visible`).allTextContents();

async function makeCode(phone, ...presses) {
  await phone.press("Make a code", ...presses);
  return phone.page.locator("dialog .secret").textContent();
}

suite("who is here", (test) => {
  test("two taps challenge, the other accepts from any screen, and names stay text", async (room) => {
    const [riya, other] = await Promise.all([room.phone("Riya"), room.phone(MARKUP)]);
    await riya.visit("learn");
    await other.press("Who is here", /^Challenge$/);
    await other.sees("Waiting for Riya");
    await riya.barSays(`${MARKUP} challenges youNo clock`);
    await riya.page.reload();
    await riya.press("Accept");
    await other.move("c4", "c5");
    await riya.sees("Your turn");
    await riya.visit("who");
    await riya.sees(`${MARKUP}Playing`, ".person");
    assert.equal(await riya.page.locator("img[src=x]").count(), 0);
  });

  test("a challenge has terms, and can be declined or withdrawn", async (room) => {
    const [riya, tariq] = [await room.phone("Riya"), await room.tcp("Tariq")];
    const player = await idOf(riya);
    const first = await tariq.ask("challenge", { player, strict: true, clock: CLOCK });
    await riya.press("Accept");
    await riya.sees(/You would play Blue.*10 min each · Strict/, "dialog");
    await tariq.ask("abort", { game: first.game });
    await riya.page.locator("dialog").waitFor({ state: "detached" });
    await riya.sees(/^$/, "#call");
    await tariq.ask("challenge", { player });
    await riya.press("Decline");
    await riya.sees(/^$/, "#call");
    await assert.rejects(tariq.ask("challenge", { player }), /not_allowed/);

    await riya.visit("who");
    await riya.press("Rated or timed");
    await riya.page.getByLabel("Time for one turn").selectOption({ label: "30 seconds" });
    await riya.press(/^Challenge$/);
    await riya.sees("At most 30 seconds a turn");
    const { game } = riya;
    await riya.visit("who");
    await tariq.ask("decline_challenge", { game });
    await riya.barSays("Tariq declined");
    await riya.press(/^Challenge$/);
    await riya.sees(/They declined. You can ask again in [01]:\d\d/, "#toasts");
  });

  test("look-alikes get their ids, rows outlast a restart, and a search finds the absent", async (room) => {
    const [mina, gone] = [await room.organiser("Mina"), await room.tcp("Asif Ali")];
    gone.close();
    await mina.ask("create");
    const riya = await room.phone("Riya");
    await riya.sees(/^Mina$/, ".tables .seat");
    const mimic = await room.tcp("\u041cINA", undefined, { bot: true });
    const { game } = await mimic.ask("create");
    await riya.sees(`Mina#${mina.id},\u041cINA#${mimic.id}`, ".tables .seat");
    await mina.ask("join", { game });
    await riya.visit(`game/${game}`);
    await riya.sees(`Mina#${mina.id},\u041cINA#${mimic.id}`, ".plate .seat");
    await riya.visit("who");
    await riya.sees(/^.INA#p\dPlaying · Program[^,]*,Mina#p\dPlaying · Organiser[^,]*$/, ".person");
    const before = await riya.places();
    await room.daemon.restart();
    await riya.sees(/Away · Program.*Away · Organiser/, ".person");
    await room.tcp("Mina", mina.token);
    await riya.sees("Here · Organiser", ".person");
    assert.deepEqual(await riya.places(), before);
    await riya.submit("search", "ALI");
    await riya.sees(/^Asif AliAway[^,]*$/, ".person");
  });

  test(
    "a crowd that comes and goes at once moves no row, and draws few",
    async (room) => {
      const [tariq, riya] = [await room.tcp("Tariq"), await room.phone("Riya")];
      await riya.visit("who");
      await riya.sees("TariqHere");
      const before = await riya.places();
      const crowd = await room.crowd(CROWD);
      await riya.button("Show more").waitFor();
      const full = await riya.places();
      assert.deepEqual(full.slice(0, before.length), before);
      for (const client of [tariq, ...crowd.slice(0, CROWD / 2)]) client.close();
      await riya.sees("TariqAway");
      assert.deepEqual(await riya.places(), full);
      assert.equal(await riya.page.locator(".person").count(), 36);
      await riya.press("Show more");
      await eventually(async () => assert.equal(await riya.page.locator(".person").count(), 72));
      await riya.visit("");
      await riya.visit("who");
      await riya.press("Show more");
      await eventually(async () => assert.equal(await riya.page.locator(".person").count(), 72));
    },
    ["--max-connections", "2000"],
  );
});

suite("kinds of game", (test) => {
  test("a strict game needs a clock, counts its turn down, and offers nothing that it refuses", async (room) => {
    const [riya, tariq] = [await room.phone("Riya"), await room.tcp("Tariq")];
    await riya.press("Open a table");
    await riya.page.locator("summary").click();
    await riya.page.getByLabel(/^Strict/).check();
    await riya.page.getByLabel("Time for one turn").selectOption({ label: "60 seconds" });
    await riya.press("Start");
    await riya.sees("A strict game needs a clock.", "dialog");
    await riya.page.locator("[name=clock]").selectOption({ label: "30 min each" });
    await riya.press("Start");
    await riya.sees("Strict · First move within 2 minutes · At most 60 seconds a turn");
    await tariq.ask("join", { game: riya.game });
    await riya.sees(/This turn0:5\d/, ".near .turn-clock:visible");
    assert.deepEqual(await buttonsOf(riya, ".actions"), ["Offer a draw", "More"]);
    await riya.press("More");
    assert.deepEqual(await buttonsOf(riya, ".menu"), [
      "Offer a draw",
      "Turn the board round",
      "Rules",
      "Invite someone to watch",
      "Resign",
    ]);
  });

  test("rows tell the kind and who starts, results their ruling, and Hidden shows anywhere", async (room) => {
    const [me, robot] = [await room.tcp("Riya"), await room.tcp("Robot")];
    const start = position({ red: [12, 2], blue: [32, 42] }).replace(" r ", " b ");
    await robot.ask("create", { position: start });
    await robot.ask("create", { level: "hard", nodes: 20000 });
    const absent = await me.ask("create", {
      strict: true,
      clock: CLOCK,
      no_show_ms: 1000,
      side: "blue",
    });
    await robot.ask("join", { game: absent.game });
    const { game } = await robot.ask("create");
    await me.ask("join", { game });
    await robot.turn(game, 17, 22);
    await robot.ask("resign", { game, ruling: "engine_failed" });
    await eventually(async () => assert.ok((await me.ask("sync", { game: absent.game })).result));
    await me.ask("create", { listed: false });
    const riya = await room.phoneOf(me);
    await riya.sees("Hidden · Waiting for a player", ".own");
    await riya.sees("From a set position · Blue moves first", ".tables");
    await riya.sees("The Guru weighs 20,000 positions a turn", ".tables");
    await riya.visit("archive");
    await riya.sees("Riya wins · The program Robot failed.");
    await riya.sees(/(Robot made no first move|Neither player came)\./);
  });
});

suite("another phone", (test) => {
  test("a scanned code brings the player once, and a typed one shuts the other phone out", async (room) => {
    const [old, fresh] = [await room.phone("Riya"), await room.stranger()];
    await room.againstTcp(old);
    await old.visit("");
    await old.press("Switch player", "Play on another phone");
    await makeCode(old);
    const link = await old.page.locator(".address").textContent();
    await fresh.page.goto(link);
    await fresh.sees("Your turn", ".own");
    assert.equal(fresh.page.url(), `${room.daemon.address}#/`);
    await old.sees("or on another phone");

    await fresh.press("Name and language", "Play on another phone");
    await fresh.page.getByLabel("Shut out").check();
    const code = await makeCode(fresh, "Shut them out");
    await fresh.page.reload();
    await fresh.sees("Your turn", ".own");
    await old.press("Play here instead", "I have a card or a code");
    await old.submit("code", ` ${code.toLowerCase().replace("-", " – ")}`);
    await old.sees("Your turn", ".own");
    assert.deepEqual(await old.recall("others"), []);
  });

  test("a phone that shuts others out stays in, whether or not the reply comes", async (room) => {
    const riya = await room.stranger();
    let losesReply = true;
    let atPong;
    await riya.page.routeWebSocket("**/ws", (socket) => {
      const server = socket.connectToServer();
      let token;
      server.onMessage((line) => {
        const message = JSON.parse(line);
        if (message.type === "recovery") token = message.token;
        if (!token || !losesReply) return socket.send(line);
        server.close();
        socket.close();
      });
      socket.onMessage(async (line) => {
        if (token && JSON.parse(line).type === "pong")
          atPong ??= { stored: await riya.recall("token"), sent: token };
        server.send(line);
      });
    });
    await riya.arrive(room.daemon.address, "Riya");
    const shutOut = async () => {
      await riya.press("Name and language", "Play on another phone");
      await riya.page.getByLabel("Shut out").check();
      await riya.press("Make a code", "Shut them out");
    };
    const before = [await riya.recall("id"), await riya.recall("token")];
    await shutOut();
    await riya.sees("No connection", "#toasts");
    await riya.page.reload();
    losesReply = false;
    await riya.button("Open a table").waitFor();
    assert.deepEqual([await riya.recall("id"), await riya.recall("token")], before);
    await shutOut();
    await eventually(() => assert.equal(atPong.stored, atPong.sent));
    assert.notEqual(atPong.sent, before[1]);
  });

  test("a link waits for a tap, keeps the phone's players, and is never tried again", async (room) => {
    const [tariq, phone] = [await room.tcp("Tariq"), await room.phone("Riya")];
    const follow = async (code) => {
      await phone.page.goto(`${room.daemon.address}#c=${code}`);
      await phone.sees(/stays under Switch player/);
      await phone.press("Come in");
    };
    const names = async () => [
      await phone.recall("name"),
      ...(await phone.recall("others")).map(({ name }) => name),
    ];
    const { code } = await tariq.ask("recovery");
    await follow(code);
    await phone.sees("Playing as Tariq", "#who");
    await follow(code);
    await phone.sees("That code is wrong, or has been used. 4 tries left.");
    await phone.page.reload();
    await phone.submit("code", "22222 2222O");
    await phone.sees("none of these: 0 O 1 I");
    await phone.submit("code", code);
    await phone.sees("3 tries left.");
    assert.deepEqual(await names(), ["Tariq", "Riya"]);
    await follow((await room.daemon.admin("code", "Riya")).code);
    await phone.sees("Playing as Riya", "#who");
    assert.deepEqual(await names(), ["Riya", "Tariq"]);
    const guess = () => assert.rejects(room.tcp("Guesser", undefined, { code }));
    for (let count = 0; count < 5; count++) await guess();
    await follow(code);
    await phone.sees(/Too many wrong tries. Wait 4:5[0-7]/);
  });

  test("an invitation never carries a PIN that has changed", async (room) => {
    const riya = await room.phone("Riya");
    const isDropped = async () => {
      await riya.sees("The PIN has changed.", "dialog");
      await riya.sees(/\/$/, ".address");
    };
    const restart = async (pin) => {
      room.daemon.pin = pin;
      await room.daemon.kill();
      await riya.sees("Reconnecting", "#link");
      await room.daemon.start();
      await riya.sees(/^$/, "#link");
      await riya.press("Invite");
    };
    await restart(PIN);
    await riya.sees(`k=${PIN}`, ".address");
    await riya.press("Close");
    await restart(null);
    await riya.page.locator("details").evaluate((fold) => (fold.open = true));
    const { pin: first } = await room.daemon.admin("door", "open");
    await riya.submit("pin", first);
    await riya.sees(`k=${first}`, ".address");
    const { pin } = await room.daemon.admin("pin");
    await isDropped();
    await riya.submit("pin", pin);
    await riya.sees(`k=${pin}`, ".address");
    await eventually(async () => assert.ok(await riya.recall("pinStamp")));
    await riya.press("Close");
    await restart(pin === "9999" ? "9998" : "9999");
    await isDropped();
  });
});

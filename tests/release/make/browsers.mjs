// browsers.mjs PORT ORGANISERS_TOKEN: uses the web board and the wall, and prints what each browser
// then remembers.
import { openWall } from "../../web/support/events.js";
import { launchBrowser, Room } from "../../web/support/room.js";

const browser = await launchBrowser();
const room = new Room(browser);
room.daemon.port = Number(process.argv[2]);
const remembered = (phone) => phone.page.evaluate(() => ({ ...localStorage }));

async function resignsOffline() {
  const wifi = await room.wifi();
  const phone = await room.phone("Mou", { address: wifi.address });
  await phone.start("Pass and play");
  await phone.move("c4", "c5");
  await phone.move("c6", "c4");
  await phone.sees("c6 to c4", "#spoken");
  await phone.shows("_rrr__rrr_rrrrrrrbrr.....bb.bbbbbbb_bbb__bbb_");
  wifi.cut();
  await phone.sees("Reconnecting", "#link");
  await phone.press("More", "Resign", "Resign");
  await phone.sees("It is sent as soon as you are connected.");
  return { game: phone.game, storage: await remembered(phone) };
}

async function learnsInHindi() {
  const phone = await room.phone("मीना");
  await phone.press("Play the Guru");
  await phone.page.getByLabel("Greedy").click();
  await phone.press("Start");
  await phone.move("a4", "a5");
  await phone.sees("Guru (Greedy): ", "#spoken");
  const { game } = phone;
  await phone.press("Back", "Name and language");
  await phone.page.getByLabel("हिन्दी").click();
  await phone.sees("गुरु से खेलें");
  await phone.page.goto(`${room.daemon.address}#/lesson/moving`);
  await phone.move("c6", "c5");
  await phone.sees("शाबाश!");
  await phone.page.goto(`${room.daemon.address}#/lesson/chains`);
  await phone.page.locator("[data-use=lift]").first().waitFor();
  return { game, storage: await remembered(phone) };
}

/** The second player calls a game off while offline, and leaves an announcement unread. */
async function isShared(organiser) {
  const [phone, wifi] = await room.phoneOnWifi("Sister");
  await phone.visit("lesson/moving");
  await phone.move("c6", "c5");
  await phone.sees("Well done!");
  await phone.visit("");
  await phone.press("Name and language");
  await phone.page.getByLabel("Sound and vibration").uncheck();
  await phone.page.keyboard.press("Escape");
  await phone.press("Switch player", "Add a player");
  await phone.submit("name", "Brother");
  await phone.sees("Playing as Brother", "#who");
  await organiser.ask("admin_announce", { text: "Tea at five" });
  await phone.barSays("Tea at five");
  await phone.start("Pass and play");
  await phone.page.locator("[data-use=lift]").first().waitFor();
  wifi.cut();
  await phone.sees("Reconnecting", "#link");
  await phone.press("More", "Abort the game", "Abort the game");
  await phone.sees("It is sent as soon as you are connected.");
  return { game: phone.game, storage: await remembered(phone) };
}

async function isTheWall() {
  const wall = await room.stranger();
  await openWall(wall.page, room.daemon.address);
  await wall.sees("0427");
  return { storage: await remembered(wall) };
}

try {
  const browsers = {
    resigner: await resignsOffline(),
    learner: await learnsInHindi(),
    shared: await isShared(await room.tcp(undefined, process.argv[3])),
    wall: await isTheWall(),
  };
  console.log(JSON.stringify(browsers));
} finally {
  await room.close();
  await browser.close();
}

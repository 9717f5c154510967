// Every screen on one picture, to look at after a change.
//   node tests/web/screenshots.js OUT.png [en|hi|bn] [light|dark] [phone|large|laptop] [TOUR|SCREEN,...]
import { launchBrowser, Room } from "./support/room.js";
import { TOURS } from "./support/tours.js";

const DEVICES = {
  phone: { viewport: { width: 360, height: 640 }, columns: 6, shownWidth: 330 },
  large: { viewport: { width: 360, height: 640 }, columns: 6, shownWidth: 330, textSize: 24 },
  laptop: { viewport: { width: 1280, height: 720 }, columns: 4, shownWidth: 500 },
};
const GAP = 6;

const [path, language = "en", colorScheme = "light", device = "phone", only] =
  process.argv.slice(2);
const { viewport, columns, shownWidth, textSize } = DEVICES[device];
const browser = await launchBrowser();
const wanted = only?.split(",") ?? Object.keys(TOURS);

async function picturesOf([title, tour]) {
  const pictures = [];
  if (wanted.every((name) => name in TOURS && name !== title)) return pictures;
  const look = async (name, { page }) => {
    if (wanted.includes(title) || wanted.includes(name)) pictures.push(await page.screenshot());
  };
  const room = new Room(browser);
  try {
    await room.daemon.start();
    await tour(room, language, look, { viewport, colorScheme, textSize });
  } finally {
    await room.close();
  }
  if (room.faults.length) throw new Error(room.faults.join("\n"));
  return pictures;
}

try {
  const pictures = [];
  for (const tour of Object.entries(TOURS)) pictures.push(...(await picturesOf(tour)));
  const width = Math.min(columns, pictures.length) * (shownWidth + GAP);
  const sheet = await browser.newPage({ viewport: { width, height: 1 } });
  const tags = pictures.map(
    (png) => `<img width=${shownWidth} src="data:image/png;base64,${png.toString("base64")}">`,
  );
  const style = `display: flex; flex-wrap: wrap; align-items: start; gap: ${GAP}px; margin: 0; background: #888`;
  await sheet.setContent(`<body style="${style}">${tags.join("")}`);
  await sheet.screenshot({ path, fullPage: true });
} finally {
  await browser.close();
}

// The tour goes on: a new box is set up, and looked after.
import { Box, SECRET } from "./box.js";

/** As `tour`. */
export async function boxTour(room, { phone, page, names, press, stop, sheet }) {
  const box = await new Box(room.daemon).start();
  box.facts = ["phones 7 7", "stick 7 8000000000 6500000000", "club 2026-03-09"];
  await page.goto(room.daemon.address);
  await phone.submit("name", names[0]);
  await stop("new_box", ".door details");
  await press("set_up_box");
  await phone.submit("secret", "mango");
  await stop("set_up", ".problem");
  await phone.submit("secret", SECRET);
  await stop("new_key", ".pin");
  await press("key_noted");
  await stop("box", ".row");
  await page.locator(".row").last().scrollIntoViewIfNeeded();
  await stop("box_facts", ".row");
  await press("restore_club");
  await sheet("restore");
  await press("use_stick");
  await sheet("use_stick");
  await press("switch_off");
  await sheet("switch_off");
  await press("room_sheet");
  await stop("room_sheet", ".room-sheet");
}

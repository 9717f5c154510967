// The screens of events, as an organiser has them.
import { screenWith } from "../events/screen.js";
import { t } from "../text/language.js";
import { button } from "../ui/controls.js";
import { showCreating } from "./create.js";
import { makeDesk } from "./desk.js";

export const eventsScreen = screenWith({
  aboveList: (session, signal) =>
    button({ label: t("new_event"), look: "primary", run: () => showCreating(session, signal) }),
  makeDesk,
});

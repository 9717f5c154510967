// Between them, these stop at every screen. Each needs a room of its own.
import { boxTour } from "./box_tour.js";
import { cardTour } from "./card_tour.js";
import { organiserTour, peopleTour } from "./club_tour.js";
import { eventTour } from "./event_tour.js";
import { guruTour } from "./guru_tour.js";
import { guide, tour } from "./tour.js";

/** A tour calls `look(name, phone)` at each stop. `options` are Playwright's. */
const guided = (walk) => async (room, language, look, options) =>
  walk(room, await guide(room, language, look, options));

export const TOURS = {
  play: guided(tour),
  guru: guided(guruTour),
  people: guided(peopleTour),
  organiser: guided(organiserTour),
  event: guided(eventTour),
  card: guided(cardTour),
  box: guided(boxTour),
};

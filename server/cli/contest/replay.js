// Replays a contest's games, on the page that contest_page.cpp makes. It knows no rules, since each
// turn comes with what it took.
/* global document */
const TURN_MS = 500;
const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrs";

const dialog = document.querySelector("dialog");
const [choice, slider, caption, trail] = ["select", "input", "p", "polyline"].map((name) =>
  dialog.querySelector(name),
);
const { back, play, forth } = dialog.querySelector("form").elements;
/** @type {SVGCircleElement[]} By the point's number. */
const circles = [];
for (const circle of dialog.querySelectorAll("circle")) circles[circle.dataset.point] = circle;

/** @type {{ board: string[], path: number[], taken: number[] }[]} The start, and each turn. */
let frames = [];
let timer = 0;

/** @param {HTMLOptionElement} game */
function framesOf({ dataset: { start, turns } }) {
  const made = [{ board: [...start], path: [], taken: [] }];
  for (const turn of turns ? turns.split(" ") : []) {
    const [path, taken = []] = turn.split("-").map((part) => [...part].map(pointOf));
    const board = [...made[made.length - 1].board];
    const bead = board[path[0]];
    for (const point of [path[0], ...taken]) board[point] = ".";
    board[path[path.length - 1]] = bead;
    made.push({ board, path, taken });
  }
  return made;
}

/** @param {string} letter */
function pointOf(letter) {
  return LETTERS.indexOf(letter);
}

/** @param {number} turn The slider keeps it within the game. */
function show(turn) {
  slider.value = turn;
  const { board, path, taken } = frames[slider.value];
  circles.forEach((circle, point) =>
    circle.setAttribute(
      "class",
      taken.includes(point) && board[point] === "." ? "taken" : board[point],
    ),
  );
  const stops = path.map((point) => circles[point]);
  const places = stops.map((each) => `${each.getAttribute("cx")},${each.getAttribute("cy")}`);
  trail.setAttribute("points", places.join(" "));
  const move = stops.map((each) => each.dataset.name).join(taken.length ? "x" : "-");
  const [red, blue] = ["r", "b"].map((side) => board.filter((each) => each === side).length);
  const stage = move ? `Turn ${slider.value} of ${slider.max}: ${move}` : "Start";
  caption.textContent = `${stage}. Red ${red}, Blue ${blue}`;
  if (slider.value !== slider.max) return;
  caption.textContent += `. ${choice.selectedOptions[0].dataset.ending}`;
  pause();
}

function pause() {
  clearInterval(timer);
  timer = 0;
  play.textContent = "Play";
}

/** @param {number} turns */
function step(turns) {
  show(slider.valueAsNumber + turns);
}

function showChosenGame() {
  pause();
  frames = framesOf(choice.selectedOptions[0]);
  slider.max = frames.length - 1;
  show(0);
}

choice.onchange = showChosenGame;
slider.oninput = () => step(0);
back.onclick = () => step(-1);
forth.onclick = () => step(1);
dialog.onclose = pause;
play.onclick = () => {
  if (timer) return pause();
  if (slider.value === slider.max) show(0);
  play.textContent = "Pause";
  timer = setInterval(step, TURN_MS, 1);
};

for (const cell of document.querySelectorAll("[data-games]")) {
  cell.onclick = () => {
    choice.replaceChildren(document.getElementById(cell.dataset.games).content.cloneNode(true));
    choice.selectedIndex = 0;
    showChosenGame();
    dialog.showModal();
    slider.focus();
  };
}

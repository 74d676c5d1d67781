// Turns the pointer and the keys into gestures at the board.

import { CELLS, cellName, centre, PITCH, placeOf } from "/page/static/board.js";
import { $, redraw } from "/page/static/dom.js";
import { nameOf, t } from "/page/static/words.js";
import { disc, showCursor } from "./disc.js";
import { gesture, isForTheTable } from "./gestures.js";

const DRAG_FROM = PITCH / 5; // less is a click with a shaky hand
const SWIPE_FROM_PX = 10; // a pointer that goes further has not clicked
const ARROWS = { ArrowUp: "up", ArrowRight: "right", ArrowDown: "down", ArrowLeft: "left" };

const table = $("table");
let scene;
let holes = [];
let grip = null;
let cursor = null; // for putting pyramids on by keyboard

export function follow(latest) {
  scene = latest;
  const covers = ([, column, row], cell) =>
    Math.abs(column - (cell % 8)) <= 0.5 && Math.abs(row - Math.floor(cell / 8)) <= 0.5;
  holes = CELLS.filter((cell) => !scene.pyramids.some((each) => covers(each, cell)));
  for (const element of disc.querySelectorAll(".cell")) {
    const cell = CELLS.find((each) => cellName(each) === element.dataset.cell);
    const movable = scene.placing || (!holes.includes(cell) && holes.some((hole) => inLine(hole, cell)));
    element.classList.toggle("movable", movable);
  }
  table.dataset.holes = holes.map(cellName).join(" ");
  if (!scene.placing) cursor = null;
  showCursor(cursor);
  tell();
}

const inLine = (one, other) => one % 8 === other % 8 || one >> 3 === other >> 3;
const quarters = () => ((Math.round(scene.angle / 90) % 4) + 4) % 4;

/** For screen readers: the cursor's cell or the hole, counted as the display counts. */
function tell() {
  const cell = cursor ?? (holes.length === 1 ? holes[0] : null);
  if (cell == null) return;
  const chip = scene.chips[cell];
  const what = chip ? nameOf(chip) : holes.includes(cell) ? t("Empty") : t("Pyramid");
  const text = t("Row {row}, column {column}: {what}", { ...placeOf(cell, scene.angle), what });
  redraw($("seen"), text, () => text);
}

// The pointer

function within(element, event) {
  return new DOMPoint(event.clientX, event.clientY).matrixTransform(element.getScreenCTM().inverse());
}

function bearing(event) {
  const { x, y } = within(table, event);
  return (Math.atan2(y, x) * 180) / Math.PI;
}

disc.addEventListener("pointerdown", (event) => {
  if (!scene || grip || event.button) return;
  disc.setPointerCapture(event.pointerId);
  const cell = CELLS.find((each) => cellName(each) === event.target.dataset.cell);
  grip = { id: event.pointerId, cell, down: event, from: within(disc, event), bearing: bearing(event) };
});

disc.addEventListener("pointermove", (event) => {
  if (grip?.id !== event.pointerId) return;
  grip.moved ||= Math.hypot(event.clientX - grip.down.clientX, event.clientY - grip.down.clientY) > SWIPE_FROM_PX;
  if (grip.cell === undefined) swing(event);
  else if (!scene.placing) drag(event);
});

function swing(event) {
  const degrees = ((bearing(event) - grip.bearing + 540) % 360) - 180;
  grip.bearing += degrees;
  grip.swung = true;
  gesture({ do: "swing", degrees });
}

function drag(event) {
  const [x, y] = centre(grip.cell);
  const offsets = holes.map((hole) => [centre(hole)[0] - x, centre(hole)[1] - y]);
  grip.way ??= offsets.find((offset) => Math.hypot(...offset) === PITCH);
  if (!grip.way) return;
  const now = within(disc, event);
  const along = ((now.x - grip.from.x) * grip.way[0] + (now.y - grip.from.y) * grip.way[1]) / PITCH;
  // It must go more towards the hole than across.
  grip.heads = along > 0 && along * Math.SQRT2 > Math.hypot(now.x - grip.from.x, now.y - grip.from.y);
  grip.dragged ||= grip.heads && along > DRAG_FROM;
  const share = Math.min(1, Math.max(0, along / PITCH));
  if (grip.dragged) gesture({ do: "drag", cell: cellName(grip.cell), share });
}

for (const ending of ["pointerup", "pointercancel"]) {
  disc.addEventListener(ending, (event) => {
    if (grip?.id !== event.pointerId) return;
    const { cell, dragged, swung, moved } = grip;
    grip = null;
    if (swung) gesture({ do: "turn", quarters: 0 });
    else if (dragged) gesture({ do: "drop" });
    else if (cell !== undefined && !moved && ending === "pointerup") gesture({ do: "touch", cell: cellName(cell) });
  });
}

// A finger that turns the disc or drags a pyramid must not scroll the page. Any other swipe does.
table.addEventListener("touchmove", (event) => (grip?.swung || grip?.heads || grip?.dragged) && event.cancelable && event.preventDefault(), { passive: false });

// The keys

const turn = (count) => gesture({ do: "turn", quarters: count });
$("turn-left").onclick = () => turn(-1);
$("turn-right").onclick = () => turn(1);

addEventListener("keydown", (event) => {
  if (!scene || !isForTheTable(event)) return;
  const direction = ARROWS[event.key];
  const way = { q: -1, e: 1 }[event.key.toLowerCase()];
  const placing = cursor != null && event.target === table && ["Enter", " "].includes(event.key);
  if (!direction && !way && !placing) return;
  event.preventDefault();
  if (direction && scene.placing) moveCursor(direction);
  else if (event.repeat) return;
  else if (direction) gesture({ do: "push", direction });
  else if (way) turn(way);
  else gesture({ do: "touch", cell: cellName(cursor) });
});

function moveCursor(direction) {
  const step = [8, 1, -8, -1][(Object.values(ARROWS).indexOf(direction) + 4 - quarters()) % 4];
  const next = cursor == null ? 27 : cursor + step;
  if (next in CELLS && inLine(cursor ?? next, next)) cursor = next;
  table.focus();
  showCursor(cursor);
  tell();
}

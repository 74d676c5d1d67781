// The simulated table's page.

import { CELLS, cellName } from "/page/static/board.js";
import { $, picture, redraw } from "/page/static/dom.js";
import { showGame } from "/page/static/game.js";
import { connect } from "/page/static/link.js";
import { newGame } from "/page/static/newgame.js";
import { isComputersTurn, isOn, isOver, isWaiting } from "/page/static/state.js";
import { isReady } from "/page/static/taps.js";
import { chosenLanguage, t, vocabulary } from "/page/static/words.js";
import { labelButtons, showDisplay, silence, sound } from "./device.js";
import { flash, showPointers, showScene } from "./disc.js";
import { gesture } from "./gestures.js";
import { follow } from "./handling.js";
import { forgetSpeech, speak } from "./voice.js";
import { showWorkbench } from "./workbench.js";

let state, scene;

const handlers = {
  access() {
    silence();
    forgetSpeech();
  },
  state(latest) {
    celebrate(state, latest);
    state = latest;
    showState();
    showAdvice();
  },
  scene(latest) {
    scene = latest;
    showScene(scene);
    follow(scene);
    showWorkbench(scene);
    showAdvice();
  },
  display: showDisplay,
  buzzer: sound,
  speech: speak,
};
connect("/sim/stream", handlers, (language) => {
  focusTable(); // or the arrow keys would go on changing the language
  return gesture({ do: "language", language });
});

const focusTable = () => $("table").focus({ preventScroll: true, focusVisible: false });

function showState() {
  const { game, page } = state;
  labelButtons(page?.prompt);
  showPointers(page?.prompt.board);
  const welcoming = !game && Boolean(page?.at_home);
  $("welcome").hidden = !welcoming;
  $("practise").classList.toggle("primary", Boolean(page?.first_start));
  $("play").classList.toggle("primary", !page?.first_start);
  $("now").hidden = welcoming;
  $("again").hidden = !isOver(state);
  $("new-game").disabled = $("language").disabled = !state.running;
  $("display").setAttribute("aria-label", page?.prompt.described ?? t("The game is switched off."));
  $("to-companion").search = chosenLanguage() && `lang=${chosenLanguage()}`;
  showGame(state, { paired: true, atTheBoard: true });
}

function showAdvice() {
  if (!state || !scene) return;
  const count = scene.pyramids.length;
  $("chores").hidden = !state.running || isOn(state) || (isOver(state) && !state.page.prompt.board) || state.page.practising;
  $("clear").disabled = count === 0;
  $("shuffle").disabled = count > 0;
  $("fill").disabled = !scene.placing;
  const [wanted, clockwise] = [isTurnWanted(), state.page?.prompt.clockwise];
  document.body.classList.toggle("turn-wanted", wanted);
  $("turn-left").classList.toggle("wanted", wanted && clockwise !== true);
  $("turn-right").classList.toggle("wanted", wanted && clockwise !== false);
  const text = advice();
  redraw($("how"), text, () => text);
}

function isTurnWanted() {
  const { kind, picture } = state.page?.prompt ?? {};
  if (kind === "Board" || kind === "Menu") return false;
  if (state.game?.step.kind === "turn") return !isComputersTurn(state) && !isWaiting(state);
  return kind === "Dial" || (kind === "Progress" && picture === "turn");
}

/** Such a picture shows no cell, and only how the board is to stand. */
const isAskingForAngle = ({ board, buttons }) => board && buttons.ok && board.cursor == null && !board.holes.length && !board.marked.length;

function advice() {
  if (!state.running) return t("The power is switched on again at the workbench.");
  const { prompt, at_home, restoring, paused } = state.page;
  if (isTurnWanted()) return t("Drag the disc round, or use the round buttons or Q and E.");
  if (isAskingForAngle(prompt)) return t("Turn the disc as the display shows, and then press OK or the key 3.");
  const asksForOk = prompt.buttons.ok && !prompt.buttons.ok.hold && prompt.kind !== "Progress";
  if (paused || state.page.asking || (asksForOk && !at_home && state.game?.step.kind !== "question")) {
    return t("Go on with the buttons under the display, or the keys 1 to 4.");
  }
  if (isComputersTurn(state) && !restoring) return t("A simulated hand plays for the computer.");
  if (state.game?.step.kind === "question" && !restoring) return t("Answer the card's question first.");
  if (isOver(state) && !prompt.board) return t("The game is over.");
  if (isWaiting(state) && !prompt.board?.slide) return t("Wait a moment…");
  if (scene.placing) return t("Click a cell to put a pyramid on or take it off. Or use the arrow keys and Enter.");
  if (!isOn(state) && prompt.board && !prompt.board.slide) return t("The button “Take all pyramids off” does that for you.");
  return t("Click or drag a pyramid beside the hole, or use the arrow keys.");
}

/** A wave round the hole, for a find or a miss that has just happened. */
function celebrate(before, now) {
  if (!before?.game || !now.game || now.page.moves <= before.page.moves) return;
  const told = before.page.story.at(-1)?.number ?? -1;
  const verdict = now.page.story.findLast(
    (line) => line.number > told && ["Found", "Missed"].includes(line.kind),
  );
  if (verdict) flash(CELLS.find((cell) => cellName(cell) === now.game.hole), verdict.picture);
}

function play(seats, preset) {
  gesture({ do: "play", seats, preset, prompt_id: state.prompt_id });
  focusTable();
  scrollTo(0, 0);
}

$("practise").onclick = ({ detail }) => {
  if (detail > 1) return;
  gesture({ do: "practise" });
  focusTable();
};
$("play").onclick = ({ detail }) => {
  if (detail > 1) return; // a double click
  const seat = (character, computer) => ({ name: vocabulary.characters[character], character, computer });
  play([seat("cat"), seat("falcon", "easy")], "classic");
};
$("again").onclick = () => {
  if (!isReady("step")) return;
  const { seats, preset, presets } = state.page;
  const cast = seats.map((seat, n) => ({ ...seat, character: state.game.players[n].character }));
  play(cast, presets.includes(preset) ? preset : presets[0]);
};
$("new-game").onclick = $("choose").onclick = () =>
  newGame(() => state, [t("Set up by hand"), "/page/command", "prepare"], [t("Play at once"), "/sim/gesture", "play"]);
for (const chore of ["clear", "shuffle", "fill"]) $(chore).onclick = () => gesture({ do: chore });

$("parade").append(...["duck", "mummy", "sphinx", "hippo", "parrot"].map(picture));
$("turn-left").append(picture("undo"));
$("turn-right").append(picture("turn"));

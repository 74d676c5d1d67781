// Speech, with the browser's voice. The buzzer waits until the end of each line is reported.

import { $ } from "/page/static/dom.js";
import { post } from "/page/static/link.js";

const synthesis = window.speechSynthesis;
let latest = null; // the line last sent; the one from before connecting stays unheard
let speaking = null; // kept, as a browser may drop the events of an utterance that nobody holds
let touched = false; // browsers allow speech only after the first touch

/** Only voices of this computer: the others would send the players' names to a server. */
const localVoices = () => synthesis?.getVoices().filter((voice) => voice.localService) ?? [];
const isOn = () => touched && $("voice").checked && !document.hidden && localVoices().length > 0;
const report = (speaks) => latest && post("/sim/spoken", { number: latest.number, speaks });

function voiceFor(language) {
  const voices = localVoices().filter((voice) => voice.lang.split(/[-_]/)[0] === language.split("_")[0]);
  return voices.find((voice) => voice.default) ?? voices.find((voice) => voice.lang === navigator.language) ?? voices[0];
}

function hush() {
  speaking = null;
  synthesis?.cancel();
}

export function speak(line) {
  const isFresh = latest !== null;
  latest = line;
  hush();
  if (!isOn() || !line.text) return;
  if (!isFresh) return report(true);
  const voice = voiceFor(line.language);
  if (!voice) return report(false);
  const utterance = (speaking = new SpeechSynthesisUtterance(line.text));
  Object.assign(utterance, { voice, lang: voice.lang, rate: line.rate, volume: line.volume });
  utterance.onend = utterance.onerror = (event) => speaking === utterance && report(event.type === "end");
  synthesis.speak(utterance);
}

export function forgetSpeech() {
  latest = null;
  hush();
}

function switched() {
  hush();
  report(isOn());
}
$("voice").onchange = switched;
document.addEventListener("visibilitychange", switched);
addEventListener("pagehide", hush);
for (const touch of ["pointerup", "keydown"]) {
  addEventListener(touch, () => {
    if (touched) return;
    touched = true;
    if (isOn()) report(true);
  });
}

// The list of voices may come late, or stay empty.
const offerSwitch = () => ($("voice").disabled = localVoices().length === 0);
if (synthesis) synthesis.onvoiceschanged = offerSwitch; // Safari 15 has no addEventListener here.
offerSwitch();

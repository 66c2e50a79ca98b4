// Draw a digit, see how a softmax layer reads it, and correct the layer.

import { post } from "../shared/net/api.js";
import { View } from "../shared/net/view.js";
import { integer, list, tuple } from "../shared/state/schema.js";
import { html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { fixed, percent } from "../shared/ui/numbers.js";
import { drawingText, SAMPLES, strokesOf } from "./parts/digits/drawing.js";
import { pad, sketch } from "./parts/digits/pad.js";
import { DIGITS, Pixels } from "./parts/digits/pixels.js";

/** @typedef {import("../shared/net/api.js").ReplyOf<"digits/read">} Reading */
/** @typedef {import("../shared/state/store.js").StateOf<typeof table>} State */
/** @typedef {import("../shared/state/store.js").StoreOf<typeof table>} Store */

const MAX_CORRECTIONS = 50;
// The sizes that get the whole colour. They stand still, so that a change shows as one.
const FULL = { weight: 1.5, evidence: 1.2, change: 0.1 };

/** Each correction is a drawing, and what it should have been read as.
 * @satisfies {import("../shared/state/store.js").Table} */
export const table = {
  drawing: [SAMPLES[3], drawingText],
  corrections: [[], list(tuple(drawingText, integer(0, 9)), 0, MAX_CORRECTIONS)],
};
export const page = { path: "digits", state: {} };
export const controls = {};
export const parts = ["pad", "pixels", "evidence", "samples", "probabilities", "corrections"];

/** @param {State} state */
const ask = ({ drawing, corrections }) =>
  post("digits/read", {
    strokes: strokesOf(drawing),
    corrections: corrections.map(([drawn, label]) => ({ strokes: strokesOf(drawn), label })),
  });

/** The label of the last correction, if that was of the drawing on show. @param {State} state */
function justTaught({ drawing, corrections }) {
  const [drawn, label] = corrections.at(-1) ?? [];
  return drawn === drawing ? label : undefined;
}

/** @param {Reading} reading */
const isBlank = ({ pixels }) => !pixels.some(Boolean);

/** @param {Reading} reading */
function readingStory(reading) {
  if (isBlank(reading)) return t("Draw a digit. With no strokes, only the biases speak.");
  const { digit, probabilities, entropy } = reading;
  return t("It reads {digit}, with a probability of {share}. The entropy is {bits} bits.", {
    digit,
    share: percent(probabilities[digit], 0),
    bits: fixed(entropy),
  });
}

/** @param {Reading} reading @param {State} state */
function correctionStory(reading, state) {
  const label = justTaught(state);
  const accuracy = t("The test accuracy is {share}.", { share: percent(reading.test_accuracy) });
  if (label === undefined || isBlank(reading))
    return `${t("Each digit has a weight for each pixel: blue speaks for it, and orange against.")} ${accuracy}`;
  const step = t(
    "One step raised the weights of {digit} under the ink and lowered the others, so its probability went from {before} to {after}.",
    {
      digit: label,
      before: percent(reading.earlier_probabilities[label]),
      after: percent(reading.probabilities[label]),
    },
  );
  const again = reading.digit === label ? "" : ` ${t("Press again for another step.")}`;
  return `${step}${again} ${t("A step for one picture can cost others.")} ${accuracy}`;
}

/** @param {string} text @param {() => void} onclick @returns {HTMLButtonElement} */
const button = (text, onclick) => html("button", { type: "button", onclick }, text);

/** The pad, and what the layer makes of it. @param {Store} store @param {View<Reading, State>} view */
function desk(store, view) {
  const [seen, evidence] = [new Pixels("ink"), new Pixels()];
  const verdict = html("span");
  const answer = html("b", { class: "read-as result", "aria-hidden": "true" });
  /** @param {string} name @param {Pixels} pixels @param {string | Node} caption */
  const inset = (name, { canvas }, caption) =>
    html("div", { class: "inset result", "data-control": name }, canvas, caption);
  const clear = button(t("Clear"), () => store.set({ drawing: "" }));
  const samples = SAMPLES.map((drawing, digit) => {
    const pick = button("", () => store.set({ drawing }));
    pick.ariaLabel = t("Write {digit}", { digit });
    pick.append(sketch(drawing));
    return pick;
  });
  view.onChange(() => {
    if (!view.shown) return;
    const { reply } = view.shown;
    seen.show(reply.pixels);
    evidence.show(reply.evidence, FULL.evidence);
    setText(answer, isBlank(reply) ? "" : String(reply.digit));
    setText(verdict, t("For and against {digit}", { digit: isBlank(reply) ? "…" : reply.digit }));
  });
  const prompt = html("span", { class: "hint" }, t("Draw a digit here"));
  return html(
    "div",
    { class: "desk" },
    html("div", { class: "slate", "data-control": "pad" }, pad(store), prompt, answer, clear),
    inset("pixels", seen, t("What it sees")),
    inset("evidence", evidence, verdict),
    html("div", { class: "by-digit samples", "data-control": "samples" }, ...samples),
  );
}

/** @param {View<Reading, State>} view */
function bars(view) {
  const columns = DIGITS.map((digit) => {
    const [share, bar] = [html("small"), html("i")];
    const label = html("b", {}, String(digit));
    return { share, column: html("div", { role: "listitem" }, label, bar, share) };
  });
  view.onChange(() => {
    if (!view.shown) return;
    const { probabilities, digit: likeliest } = view.shown.reply;
    columns.forEach(({ share, column }, digit) => {
      const probability = probabilities[digit];
      setText(share, probability < 0.005 ? "" : percent(probability, 0));
      column.style.setProperty("--share", String(probability));
      column.classList.toggle("likeliest", digit === likeliest);
    });
  });
  return html(
    "div",
    {
      class: "by-digit odds result",
      role: "list",
      "aria-label": t("Probabilities"),
      "data-control": "probabilities",
    },
    ...columns.map(({ column }) => column),
  );
}

/** Each digit's weights, on the button that teaches it. @param {Store} store @param {View<Reading, State>} view */
function teacher(store, view) {
  const tiles = DIGITS.map((digit) => {
    const [weights, change] = [new Pixels(), new Pixels()];
    const teach = button(String(digit), () => {
      const { drawing, corrections } = store.state;
      if (corrections.length < MAX_CORRECTIONS)
        store.set({ corrections: [...corrections, [drawing, digit]] });
    });
    teach.ariaLabel = t("It should have been {digit}", { digit });
    teach.prepend(weights.canvas);
    return { weights, change, teach };
  });
  const forget = button(t("Forget my corrections"), () => {
    // This button is about to be hidden.
    tiles[0].teach.focus({ preventScroll: true });
    store.set({ corrections: [] });
  });
  const story = html("p", { class: "story" });
  const changes = html(
    "div",
    { class: "result", hidden: true },
    html("div", { class: "by-digit" }, ...tiles.map(({ change }) => change.canvas)),
    html("p", { class: "hint" }, t("What the last step added to the weights")),
  );
  forget.hidden = true;
  view.onChange(() => {
    if (!view.shown) return;
    const { reply, state } = view.shown;
    tiles.forEach(({ weights, change, teach }, digit) => {
      weights.show(reply.weights[digit], FULL.weight);
      change.show(reply.change[digit], FULL.change);
      teach.disabled = isBlank(reply) || state.corrections.length === MAX_CORRECTIONS;
    });
    changes.hidden = forget.hidden = state.corrections.length === 0;
    setText(story, correctionStory(reply, state));
  });
  return html(
    "div",
    { class: "teacher", "data-control": "corrections" },
    html("p", {}, t("Wrong? Teach it what it should have been:")),
    html("div", { class: "by-digit" }, ...tiles.map(({ teach }) => teach)),
    changes,
    story,
    forget,
  );
}

/** @type {import("../shared/ui/figure.js").Draw<typeof table>} */
export function draw(element, store) {
  const story = html("p", { class: "story", role: "status" });
  const view = new View(store, {
    within: element,
    keys: Object.keys(table),
    ask,
    show: (reading) => setText(story, readingStory(reading)),
  });
  const results = html("div", { class: "reading" }, story, bars(view), teacher(store, view));
  element.append(html("div", { class: "digit-reader" }, desk(store, view), results));
}

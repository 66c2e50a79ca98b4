// One step: predict, try it, and get the reason. The engine supplies the answer.

import { onlyRefusal, post, request } from "../shared/net/api.js";
import { byId, html, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { dismiss, inform } from "../shared/ui/notices.js";
import { parseNumber, percent, plain } from "../shared/ui/numbers.js";
import { recordResult } from "./progress.js";
import { openStage } from "./stage.js";

/** The lesson's data set, or its substitute if that is not on this server. @param {any} lesson */
async function datasetOf({ data }) {
  if (!data) return null;
  const listed = await request("GET", "datasets");
  return listed.find(({ id }) => id === data.wanted.id).available ? data.wanted : data.substitute;
}

/** @param {any} check @param {any} dataset @returns {Promise<Record<string, any>>} */
async function askEngine({ path, body, read, times }, dataset) {
  const reply = await post(path, { ...body, ...(dataset && { dataset }) });
  const valueAt = (/** @type {string} */ keys) =>
    keys.split(".").reduce((part, key) => part[key], reply);
  const values = Object.fromEntries(
    Object.entries(read).map(([name, keys]) => [name, valueAt(keys)]),
  );
  for (const [name, factor] of Object.entries(times)) values[name] *= factor;
  return values;
}

/** @param {any} choice @param {any} answer */
function holds({ above, below, equals }, answer) {
  if (equals !== null) return String(answer) === equals;
  return (above === null || answer > above) && (below === null || answer < below);
}

/** {name} is a value from the engine, and {name%} the same as a percentage. @param {string} text @param {Record<string, any>} values */
const filled = (text, values) =>
  text.replace(/\{(\w+)(%?)\}/g, (_, name, asPercent) =>
    asPercent ? percent(values[name]) : plain(values[name]),
  );

/** @param {any} step @param {AbortSignal} signal @returns {Promise<any>} the choice or the number */
function prediction(step, signal) {
  const isTyped = step.choices.length === 0;
  const controls = () => byId("predict").querySelectorAll("button, input");
  const guess = new Promise((resolve) => {
    const buttons = step.choices.map((choice) => {
      const onclick = (/** @type {Event} */ { target }) => {
        target.classList.add("chosen");
        resolve(choice);
      };
      return html("button", { type: "button", onclick }, choice.text);
    });
    byId("choices").replaceChildren(...buttons);
    const submit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const number = parseNumber(byId("guess").value);
      setText(
        byId("guess-problem"),
        Number.isNaN(number) ? t("Type a number, such as 0.5 or 1/3.") : "",
      );
      if (!Number.isNaN(number)) resolve(number);
    };
    byId("predict").addEventListener("submit", submit, { signal });
  });
  setText(byId("question"), step.question);
  [byId("typed").hidden, byId("choices").hidden, byId("guess").value] = [!isTyped, isTyped, ""];
  for (const control of controls()) control.disabled = false;
  return guess.finally(() => {
    for (const control of controls()) control.disabled = true;
  });
}

/** @param {any} step @param {any} guess @param {Record<string, any>} values @returns {boolean} whether it was right */
function showReason(step, guess, values) {
  const { answer } = values;
  const right = step.choices.find((choice) => holds(choice, answer));
  const isRight = right ? guess === right : Math.abs(guess - answer) <= step.tolerance;
  const truth = { answer: right?.text ?? plain(answer) };
  byId("why").className = `stack ${isRight ? "right" : "wrong"}`;
  setText(
    byId("verdict"),
    isRight ? t("You predicted it.") : t("Not quite. The answer: {answer}", truth),
  );
  setText(byId("reason"), filled(step.reason, values));
  return isRight;
}

/** On a phone the reason is above the page, and jumping there would end a drag. @param {AbortSignal} signal */
function bringReasonNear(signal) {
  byId("guide").scrollTop = byId("guide").scrollHeight;
  if (byId("why").getBoundingClientRect().top >= 0) return;
  const onclick = () => {
    dismiss("reason");
    byId("why").scrollIntoView();
  };
  inform("reason", byId("verdict").textContent, html("button", { onclick }, t("Read why")));
  signal.addEventListener("abort", () => dismiss("reason"));
}

/** @param {any} lesson @param {number} at @param {AbortSignal} signal the learner has left @param {() => void} onDone */
export async function runStep(lesson, at, signal, onDone) {
  const step = lesson.steps[at];
  for (const id of ["verdict", "reason", "guess-problem"]) setText(byId(id), "");
  for (const id of ["try", "next", "lesson-note"]) byId(id).hidden = true;
  byId("why").className = "stack";
  byId("cover").hidden = !step.covered;
  const predicted = prediction(step, signal);

  const dataset = await datasetOf(lesson);
  if (signal.aborted) return;
  byId("lesson-note").hidden = !dataset || dataset === lesson.data.wanted;
  setText(byId("lesson-note"), lesson.data?.note ?? "");
  const { id: data, ...options } = dataset ?? {};
  const state = { ...step.state, ...(data && { data, ...options }) };
  let stage;
  const tried = new Promise((resolve) => {
    stage = openStage(step, state, signal, resolve);
  });

  const guess = await predicted;
  if (signal.aborted) return;
  setText(byId("task"), step.task);
  [byId("cover").hidden, byId("try").hidden, byId("show-me").hidden] = [true, false, false];
  byId("try").focus();
  byId("show-me").addEventListener("click", stage.setGoal, { signal });
  stage.point();

  const [values] = await Promise.all([askEngine(step.check, dataset).catch(onlyRefusal), tried]);
  if (signal.aborted) return;
  const hadFocus = byId("try").contains(document.activeElement);
  [byId("show-me").hidden, byId("next").hidden] = [true, false];
  if (values instanceof Error) return setText(byId("reason"), values.message);
  recordResult(lesson, at, showReason(step, guess, values));
  if (hadFocus) byId("next").focus();
  else bringReasonNear(signal);
  onDone();
}

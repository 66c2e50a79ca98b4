// "Why is my loss NaN?": one answer for the pasted or saved batch, and how that batch was read.

import { Refusal, readJson, remembering, sendForm } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { byId, fillSlots, html, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { plain, precise, whole } from "../../shared/ui/numbers.js";
import { copy } from "../../shared/ui/sharing.js";
import { fileWith, startFiles } from "./files.js";
import { showRecipes, showRows, written } from "./recipes.js";
import { classAxis, laidOut, shapeOf } from "./shapes.js";
import { holdsExample } from "./state.js";

/** @import { Diagnosis } from "./recipes.js" */
/** @import { State } from "./state.js" */

/**
 * @typedef {object} Findings
 * @property {Diagnosis} reply
 * @property {import("./shapes.js").Batch | null} batch null for a file, whose numbers stay unsent
 * @property {Record<string, string | null>} reading what each choice is when it is left to the batch
 */

/** @type {Record<string, string>} */
const BOXES = { logits: t("Logits"), labels: t("Labels"), loss: t("Your loss") };
const CHOICES = ["shape", "chosenType", "task", "inputs", "library"];

const read = remembering("diagnose/read");
const diagnose = remembering("diagnose");

/** @template {object} T @param {T} options */
const withoutBlanks = (options) =>
  /** @type {{[K in keyof T]?: Exclude<T[K], "" | null>}} */ (
    Object.fromEntries(
      Object.entries(options).filter(([, value]) => value !== "" && value !== null),
    )
  );

/** @param {State} state */
const chosenOptions = ({ loss, chosenType, task, inputs, library, ignored }) =>
  withoutBlanks({
    loss: loss.trim(),
    dtype: chosenType,
    task,
    inputs,
    library,
    ignore_index: ignored,
  });

/** @param {number[]} shape */
const shapeName = (shape) => shape.map(whole).join(" × ");

/** @param {State} state @returns {Promise<Findings>} */
async function diagnosePaste(state) {
  if (state.labelsFile) {
    const msg = t("The labels are in a file, so choose a file for the logits too.");
    throw new Refusal({ loc: [], type: "file_needed", msg });
  }
  const given = await read({ logits: state.logits, labels: state.labels });
  const { library, inputs, loss } = given;
  const guessed = withoutBlanks({ dtype: given.dtype ?? state.dtype, inputs, library, loss });
  const batch = laidOut(given, state.shape);
  const class_axis = classAxis(given, state.shape);
  const reply = await diagnose({ ...batch, class_axis, ...guessed, ...chosenOptions(state) });
  const shape = shapeName(shapeOf(given.logits));
  const labels = written(given.labels.flat(), plain);
  return {
    reply,
    batch,
    reading: { shape, chosenType: given.dtype ?? state.dtype, inputs, library, loss, labels },
  };
}

/** @param {State} state @returns {Promise<Findings>} */
async function diagnoseFile(state) {
  const file = fileWith(state.logitsFile);
  const labels = state.labelsFile ? fileWith(state.labelsFile) : state.labels.trim();
  const fields = /** @type {Record<string, string | Blob>} */ (
    withoutBlanks({ file, labels, ...chosenOptions(state) })
  );
  const reply = readJson((await sendForm("diagnose/file", fields, () => {})).text);
  return { reply, batch: null, reading: { shape: shapeName(reply.shape) } };
}

/** Name what was read in the first option of each list. @param {Record<string, string | null>} reading */
function showReading(reading) {
  for (const key of CHOICES) {
    /** @type {HTMLOptionElement[]} */
    const [automatic, ...options] = byId(`${key}-select`).options;
    const value = options.find((option) => option.value === reading[key])?.text ?? reading[key];
    setText(automatic, value ? t("{value} (automatic)", { value }) : t("Automatic"));
  }
  byId("labels-text").placeholder = reading.labels
    ? t("{value} (automatic)", { value: reading.labels })
    : "";
  byId("loss-text").placeholder = reading.loss
    ? t("{value} (automatic)", { value: reading.loss })
    : t("What your code gave");
}

/** @param {{row: number | null, column: number | null}} answer */
function placeOf({ row, column }) {
  if (row === null) return "";
  return column === null
    ? t("Row {row}", { row })
    : t("Row {row}, column {column}", { row, column });
}

/** @param {{type: string, conditional: boolean}} answer */
function headingOf({ type, conditional }) {
  if (type === "nothing_wrong") return t("No fault found");
  if (type === "loss_unexplained") return t("The losses differ");
  return conditional ? t("A possible cause") : t("The cause");
}

/** @param {Diagnosis} reply */
function showAnswer({ answer, causes, loss, exact, perplexity, shape, dtype }) {
  const isFine = answer.type === "nothing_wrong";
  const library = byId("library-select").querySelector(`[value="${answer.library}"]`).text;
  byId("answer").classList.toggle("faulty", !isFine);
  byId("fix").hidden = !answer.fix;
  byId("perplexity").hidden = perplexity === null;
  byId("yours").hidden = loss === null;
  fillSlots({
    yours: loss === null ? "" : plain(loss),
    heading: headingOf(answer),
    place: placeOf(answer),
    cause: answer.msg,
    fixTitle: t("The fix in {library}", { library }),
    fix: answer.fix ?? "",
    loss: precise(exact.mean, 6),
    perplexity: perplexity === null ? "" : precise(perplexity, 6),
    judged: `${shapeName(shape)} · ${dtype}`,
  });
  const others = causes.filter(
    ({ type, msg }) => type !== answer.type && !answer.msg.includes(msg),
  );
  byId("also").hidden = others.length === 0;
  byId("causes").replaceChildren(...others.map(({ msg }) => html("li", { class: "warning" }, msg)));
}

/** @param {import("./state.js").Store} store */
export function startDiagnosis(store) {
  const view = new View(store, {
    tabs: ["diagnose"],
    keys: [
      "logits",
      "labels",
      "logitsFile",
      "labelsFile",
      "loss",
      "dtype",
      "ignored",
      "measure",
      ...CHOICES,
    ],
    ask: (state) => (state.logitsFile ? diagnoseFile(state) : diagnosePaste(state)),
    show({ reply, batch, reading }, state) {
      // The reply tells what was read only where nothing was chosen.
      const used = {
        chosenType: reply.dtype,
        task: reply.task,
        inputs: reply.inputs,
        library: reply.answer.library,
      };
      const unchosen = Object.entries(used).filter(
        ([key]) => !state[/** @type {keyof typeof used} */ (key)],
      );
      showReading({ ...reading, ...Object.fromEntries(unchosen) });
      showAnswer(reply);
      const library = state.library || reading.library;
      showRecipes(reply, library);
      byId("ignoring").hidden = reply.task !== "multiclass";
      byId("row-by-row").hidden = !batch;
      if (batch) showRows(batch, reply, state.measure, library);
    },
    report(refusal) {
      const box = BOXES[refusal?.location[1] ?? ""];
      const problem = refusal ? [box, refusal.message].filter(Boolean).join(": ") : "";
      setText(byId("paste-problem"), problem);
      byId("findings").hidden = refusal !== null;
      if (!refusal) return;
      showReading({});
      byId("ignoring").hidden = true;
    },
  });

  startFiles(store, view.refresh);
  // An example's labels go with its logits, or they would be taken for the user's own.
  // A typed loss belongs to one batch.
  /** @type {HTMLTextAreaElement} */
  const box = byId("logits-text");
  box.addEventListener("beforeinput", () => {
    const replacesAll = box.selectionEnd - box.selectionStart === box.value.length;
    if (replacesAll && holdsExample(store.state)) store.set({ labels: "", loss: "" });
    else if (replacesAll && box.value) store.set({ loss: "" });
  });
  store.watch(["logitsFile"], ({ logitsFile }) => {
    byId("shape-select").disabled = Boolean(logitsFile);
  });
  byId("copy-fix").addEventListener("click", async () => {
    const fix = (await view.current())?.reply.answer.fix;
    if (fix) copy(fix, t("Fix copied."));
  });
}

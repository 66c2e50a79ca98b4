// The model file, predictions, the script and the curl command.

import { fittingOf, hasClasses } from "../../figures/parts/judge.js";
import { curlCommand, pythonRequest } from "../../shared/net/api.js";
import { byId, fillSlots, html, onFile, saveFile, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { complain, dismiss } from "../../shared/ui/notices.js";
import { plain, shortened, whole } from "../../shared/ui/numbers.js";
import { copy } from "../../shared/ui/sharing.js";
import { Reader } from "./reading.js";

/** @import { Api, Model } from "../../figures/parts/judge.js" */

/** @param {{model?: Model}} holder */
export const modelFile = ({ model }) =>
  new File([`${JSON.stringify(model, null, 2)}\n`], "model.json");

/** @param {import("./study.js").Study} study @param {typeof curlCommand} [write] */
function command({ state, found: { model } }, write = curlCommand) {
  if (!model) return "";
  if (state.model) {
    const row = Object.fromEntries(model.columns.map(({ name, fill }) => [name, fill]));
    return write("predict", { model, rows: [row] });
  }
  if (hasClasses(model)) return write("train", fittingOf(state));
  const threshold = state.bestF1 ? "f1" : model.threshold;
  return write("train", { ...fittingOf(state), threshold });
}

/** @param {import("./study.js").Study} study @returns {(file: File) => void} */
function startPredicting(study) {
  const reader = new Reader("predict", predict);

  /** @param {import("./reading.js").Reading} reading */
  async function predict(reading) {
    byId("predict-notes").replaceChildren();
    // A file can be dropped while a new model is still being fitted.
    if (!(await study.view.current())?.model)
      return complain("predict", t("There is no model yet, so nothing was predicted."));
    dismiss("predict");
    const reply = await reader.send("predict/file", reading, { model: modelFile(study.found) });
    if (!reply) return;
    const name = `${reading.file.name.replace(/\.\w+$/, "")}-predictions.csv`;
    // Reading the reply as text dropped the byte order mark, by which Excel knows UTF-8.
    saveFile(name, new Blob(["\ufeff", reply.text], { type: "text/csv" }));
    if (reader.reading !== reading) return;
    const rows = whole(Number(reply.header("X-Rows")));
    setText(byId("predict-status"), t("Saved as {name}. Rows predicted: {rows}.", { name, rows }));
    /** @type {Api["Notice"][]} */
    const notes = JSON.parse(reply.header("X-Notes") ?? "[]");
    byId("predict-notes").replaceChildren(...notes.map(({ msg }) => html("li", {}, msg)));
    reader.offerOptions(notes);
  }

  const useFile = (/** @type {File} */ file) => predict({ file, options: {} });
  onFile("new-rows", useFile);
  return useFile;
}

/** @param {Api["NeuronFile"]} model */
function aboutYes({ label, weights, threshold }) {
  const facts = {
    name: shortened(label.name, 40),
    value: shortened(label.positive, 40),
    count: whole(weights.length),
    threshold: plain(threshold, 4),
  };
  return {
    modelSummary: t(
      "Yes means {name} = {value}. Features: {count}. Threshold: {threshold}.",
      facts,
    ),
    probabilityOf: t(
      "The probability is that of {name} = {value}, which is the answer from {threshold} up.",
      facts,
    ),
  };
}

/** @param {Api["LayerFile"]} model */
const aboutClasses = ({ label, weights }) => ({
  modelSummary: t("Label: {name}. Classes: {classes}. Features: {count}.", {
    name: shortened(label.name, 40),
    classes: whole(label.classes.length),
    count: whole(weights[0].length),
  }),
  probabilityOf: t(
    "The answer is the likeliest class. Every class's probability follows in a column of its own.",
  ),
});

/** @param {import("./study.js").Study} study @returns {(file: File) => void} predicts a file's rows */
export function startExports(study) {
  byId("save-model").addEventListener("click", () =>
    saveFile("model.json", modelFile(study.found)),
  );
  byId("save-script").addEventListener("click", () =>
    saveFile("predict.py", new Blob([study.found.script ?? ""])),
  );
  byId("copy-curl").addEventListener("click", () => copy(command(study), t("Command copied.")));
  byId("copy-python").addEventListener("click", () =>
    copy(command(study, pythonRequest), t("Code copied.")),
  );
  study.onChange(() => {
    const { model, script } = study.found;
    document.body.classList.toggle("has-script", Boolean(script));
    for (const id of ["save-model", "save-script", "copy-curl", "copy-python"])
      byId(id).disabled = !study.view.isCurrent;
    if (!model || !script) return;
    fillSlots(hasClasses(model) ? aboutClasses(model) : aboutYes(model));
    setText(byId("curl"), command(study));
    setText(byId("script"), script);
  });
  return startPredicting(study);
}

// Model files, predictions, the script and the curl command.

import {
  curlCommand,
  newest,
  onlyRefusal,
  post,
  requestText,
  requireSizeWithin,
} from "../shared/net/api.js";
import { SETTINGS } from "../shared/state/settings.js";
import { byId, fillSlots, html, onFile, saveFile, setText } from "../shared/ui/dom.js";
import { t } from "../shared/ui/i18n.js";
import { complain, dismiss } from "../shared/ui/notices.js";
import { plain, shortened, whole } from "../shared/ui/numbers.js";
import { copy } from "../shared/ui/sharing.js";
import { NEEDS_OPTION, sendFile } from "./reading.js";
import { fittingOf } from "./study.js";

/** @param {import("./study.js").Study} study */
const modelFile = ({ model }) => new File([`${JSON.stringify(model, null, 2)}\n`], "model.json");

/** @param {import("./study.js").Study} study */
function command({ store: { state }, model }) {
  if (state.model) {
    const row = Object.fromEntries(model.columns.map(({ name, fill }) => [name, fill]));
    return curlCommand("predict", { model, rows: [row] });
  }
  const threshold = state.bestF1 ? "f1" : model.threshold;
  return curlCommand("train", { ...fittingOf(state), threshold });
}

/** @param {import("../shared/state/store.js").Store} store @param {File} file */
async function openModel(store, file) {
  try {
    requireSizeWithin(file, SETTINGS.limits.bodyBytes);
    const written = await file
      .text()
      .then(JSON.parse)
      .catch(() => ({}));
    // A whole reply of /train holds a model too.
    const model = await post("model/check", { model: written?.model ?? written ?? {} });
    dismiss("model");
    store.set({ model, threshold: null, bestF1: false, label: "", positive: "", part: "all" });
  } catch (error) {
    const { location, message } = onlyRefusal(error);
    complain("model", `${[file.name, ...location.slice(2)].join(" › ")}: ${message}`);
  }
}

/** @param {import("./study.js").Study} study @param {File} file */
async function predict(study, file) {
  const files = { file, model: modelFile(study) };
  byId("predict-notes").replaceChildren();
  const { text, header, refusal } = await sendFile("predict/file", files, "predict");
  if (NEEDS_OPTION.includes(refusal?.type))
    byId("predict-problem").append(
      " ",
      t("The options are on the Data tab, under “How files are read”."),
    );
  if (refusal) return;
  const name = `${file.name.replace(/\.\w+$/, "")}-predictions.csv`;
  // Reading the reply as text dropped the byte order mark, by which Excel knows UTF-8.
  saveFile(name, new Blob(["\ufeff", text], { type: "text/csv" }));
  const rows = whole(Number(header("X-Rows")));
  setText(byId("predict-status"), t("Saved as {name}. Rows predicted: {rows}.", { name, rows }));
  const notes = JSON.parse(header("X-Notes"));
  byId("predict-notes").replaceChildren(...notes.map(({ msg }) => html("li", {}, msg)));
}

/** @param {import("./study.js").Study} study */
export function startExports(study) {
  const { store } = study;
  const script = () => requestText("POST", "model/script", { model: study.model });
  const showScript = newest(async () => study.model && setText(byId("script"), await script()));
  onFile("model-file", (file) => openModel(store, file));
  onFile("new-rows", (file) => predict(study, file));
  byId("save-model").addEventListener("click", () => saveFile("model.json", modelFile(study)));
  byId("save-script").addEventListener("click", async () =>
    saveFile("predict.py", new Blob([await script()])),
  );
  byId("copy-curl").addEventListener("click", () => copy(command(study), t("Command copied.")));
  study.onChange(() => {
    const { model } = study;
    document.body.classList.toggle("has-model", model !== null);
    if (!model || store.state.view !== "export") return;
    fillSlots({
      modelSummary: t("Yes means {name} = {value}. Features: {count}. Threshold: {threshold}.", {
        name: shortened(model.label.name, 40),
        value: shortened(model.label.positive, 40),
        count: whole(model.weights.length),
        threshold: plain(model.threshold, 4),
      }),
    });
    setText(byId("curl"), command(study));
    showScript();
  });
}

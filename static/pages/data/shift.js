// What class weights do to the probabilities, and the model without that shift.

import { hasClasses } from "../../figures/parts/judge.js";
import { remembering } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { byId, fillSlots, saveFile } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { fixed, percent, plain } from "../../shared/ui/numbers.js";
import { modelFile } from "./exports.js";

/** @import { Model } from "../../figures/parts/judge.js" */

const unweigh = remembering("model/unweighted");

/** @param {{weighted: Model, model: Model}} pair */
function story({ weighted, model }) {
  if (hasClasses(model) || hasClasses(weighted))
    return t(
      "Class weights shift the probabilities towards the rare classes, so they are not real rates. Without the shift, more answers go to the common classes.",
    );
  return t(
    "Class weights add {shift} to every logit, so these probabilities are not real rates: {shown} here means about {real}. Without the shift, threshold {threshold} makes the same decisions.",
    {
      shift: fixed(weighted.logit_shift ?? 0, 2),
      shown: percent(weighted.threshold),
      real: percent(model.threshold),
      threshold: plain(model.threshold, 4),
    },
  );
}

/** @param {import("./study.js").Study} study */
export function startShift(study) {
  const view = new View(study.store, {
    tabs: ["judge", "export"],
    async ask() {
      const weighted = (await study.view.current())?.model;
      if (weighted?.logit_shift === undefined) return null;
      return { weighted, model: await unweigh({ model: weighted }) };
    },
    show(pair) {
      for (const part of document.querySelectorAll(".shift")) part.toggleAttribute("hidden", !pair);
      if (pair) fillSlots({ shift: story(pair) });
    },
  });
  byId("save-unweighted").addEventListener("click", async () => {
    const pair = await view.current();
    if (pair) saveFile("model-unweighted.json", modelFile(pair));
  });
}

// The derivation of the safe forms, with what each line gives in the chosen type.

import { inType } from "../../figures/parts/float-types.js";
import { post } from "../../shared/net/api.js";
import { View } from "../../shared/net/view.js";
import { fillSlots } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { precise } from "../../shared/ui/numbers.js";

/** @param {import("./state.js").Store} store */
export function startDerivation(store) {
  new View(store, {
    tabs: ["derive"],
    keys: ["logit", "label", "dtype"],
    async ask({ logit, label, dtype }) {
      const [loss, sigmoid] = await Promise.all(
        /** @type {const} */ (["cross_entropy", "sigmoid"]).map((name) =>
          post("stability/trace", { function: name, logit, label, dtype }),
        ),
      );
      const { complements } = await post("sigmoid", { logits: [loss.logit] });
      return { loss, sigmoid, complements };
    },
    show({ loss, sigmoid, complements }, { logit, dtype }) {
      /** @type {Record<string, string>} */
      const slots = {
        logitFault:
          Number.isFinite(logit) && !Number.isFinite(loss.logit)
            ? t("The logit itself is too large for {dtype}, so no form can work.", { dtype })
            : "",
        "sigmoid.power": inType(sigmoid.forms.naive.steps.at(-3)?.value ?? Number.NaN, dtype),
        "sigmoid.complement": precise(complements[0], 8),
      };
      for (const [prefix, { forms, exact }] of Object.entries({ loss, sigmoid })) {
        slots[`${prefix}.exact`] = inType(exact, "float64");
        for (const [name, form] of Object.entries(forms))
          slots[`${prefix}.${name}`] = inType(form.value, dtype);
      }
      fillSlots(slots);
    },
  });
}

// The odds and the probability, as two more ways to set the logit.

import { newest, post } from "../../shared/net/api.js";
import { PATIENCE_MILLISECONDS } from "../../shared/net/view.js";
import { Announcer } from "../../shared/state/announcer.js";
import { number } from "../../shared/state/schema.js";
import { slider } from "../../shared/ui/fields.js";
import { t } from "../../shared/ui/i18n.js";
import { parseNumber, parseOdds, typable } from "../../shared/ui/numbers.js";
import { markOutdated } from "../../shared/ui/outdated.js";

/** @import { Point, table } from "../../figures/parts/logit-axis.js" */
/** @import { StoreOf } from "../../shared/state/store.js" */

/** @param {StoreOf<typeof table>} store @param {import("../../shared/net/view.js").View<Point, any>} view */
export function oddsControls(store, view) {
  /** What was entered, until its point is shown or something else sets the logit.
   * @type {{name: string, value: number, logit?: number} | null} */
  let typed = null;
  const converted = new Announcer();

  const convert = newest(async () => {
    const asked = typed;
    if (!asked) return;
    const dimming = setTimeout(() => markOutdated(convert, "waiting"), PATIENCE_MILLISECONDS);
    try {
      const { logits } = await post("logit", { [asked.name]: [asked.value] });
      if (asked !== typed) return;
      asked.logit = logits[0];
      store.set({ logit: asked.logit });
      await view.current();
    } finally {
      clearTimeout(dimming);
      markOutdated(convert, null);
      if (asked === typed) typed = null;
      converted.announce();
    }
  });
  store.watch(["logit"], ({ logit }) => {
    if (logit !== typed?.logit) typed = null;
  });

  /** @param {string} name in a request to /logit @param {"odds" | "p"} key @param {number} most
   * @returns {import("../../shared/ui/fields.js").Special} */
  const converting = (name, key, most) => ({
    check: number(0, most),
    get: () => (typed?.name === name ? typed.value : view.shown?.reply[key]),
    set(value) {
      typed = { name, value };
      convert();
    },
    write(value) {
      const text = typable(value);
      // Only an infinite logit reaches either end.
      const isRounded = typed?.name !== name && Number.isFinite(view.shown?.reply.logit);
      return isRounded && [0, most].includes(parseNumber(text)) ? `≈${text}` : text;
    },
    subscribe(refresh) {
      view.onChange(refresh);
      converted.onChange(refresh);
    },
  });
  return {
    odds: slider(
      t("Odds"),
      { min: -4, max: 4, step: 0.02, scale: "log" },
      { ...converting("odds", "odds", Infinity), parse: parseOdds },
    ),
    probability: slider(
      t("Probability"),
      { min: 0.001, max: 0.999, step: 0.001 },
      converting("probabilities", "p", 1),
    ),
  };
}

// The controls and words that follow the number of classes.

import { hasManyClasses } from "../../figures/parts/race/layer.js";
import { labelOfTool, markedNames } from "../../figures/parts/race/points.js";
import { classColor, classGlyph, MAX_DRAWN_CLASSES } from "../../shared/chart/classes.js";
import { classNames } from "../../shared/state/dataset.js";
import { all, byId, html, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";

/** @param {boolean} isMany */
function showWords(isMany) {
  document.body.classList.toggle("many-classes", isMany);
  for (const part of all("[data-classes]"))
    part.hidden = isMany !== (part.dataset.classes === "many");
  setText(
    byId("heading"),
    isMany
      ? t("Watch a softmax layer learn several classes")
      : t("Watch one neuron learn to tell yes from no"),
  );
  setText(
    /** @type {Node} */ (all('[data-control="balance"]')[0].lastChild),
    isMany ? t("Weight all classes equally") : t("Weight both classes equally"),
  );
  byId("diagram").ariaLabel = isMany
    ? t(
        "Each class has a neuron with its own logit, and the softmax turns these into probabilities.",
      )
    : t(
        "The inputs are weighted and summed into a logit, and the sigmoid turns that into a probability.",
      );
}

/** @param {{classes: string[]}} sample */
function offerTools(sample) {
  const names = classNames(sample.classes);
  for (const input of all('[data-key="tool"]')) {
    const [tool, button] = [
      String(input.getAttribute("value")),
      /** @type {HTMLElement} */ (input.parentElement),
    ];
    const label = labelOfTool(tool, Infinity);
    if (label === null) continue;
    const isOfMany = tool.startsWith("class-");
    button.hidden = isOfMany !== hasManyClasses(sample) || label >= names.length;
    if (!isOfMany || button.hidden) continue;
    button.title = input.ariaLabel = t("Add: {name}", { name: names[label] });
    const style = `color: var(--${classColor(label)})`;
    button.querySelector("span")?.remove();
    button.append(html("span", { style, "aria-hidden": "true" }, classGlyph(label)));
  }
}

/** @param {import("../../figures/parts/race/player.js").Player} player @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startClasses(player) {
  const { store } = player;
  let listed = "";
  function show(/** @type {{classes: string[]}} */ sample) {
    if (JSON.stringify(sample.classes) === listed) return;
    listed = JSON.stringify(sample.classes);
    showWords(hasManyClasses(sample));
    offerTools(sample);
    setOptions(byId("neuron-select"), [...markedNames(sample).entries()]);
    byId("plane-panel").hidden = sample.classes.length > MAX_DRAWN_CLASSES;
  }
  offerTools({ classes: ["0", "1"] });
  player.onChange(() => player.race && show(player.race.sample));

  return {
    neuron: { get: () => player.neuron },
    tool: {
      get() {
        const { tool } = store.state;
        const count = player.race?.sample.classes.length ?? 2;
        const label = labelOfTool(tool, count);
        if (label === null) return tool;
        return count > 2 ? `class-${label}` : ["no", "yes"][label];
      },
    },
  };
}

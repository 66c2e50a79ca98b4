// The controls and words that follow the number of classes.

import { classColor, classGlyph, MOST_DRAWN_CLASSES } from "../../shared/chart/classes.js";
import { classNames } from "../../shared/state/dataset.js";
import { all, byId, html, setOptions, setText } from "../../shared/ui/dom.js";
import { t } from "../../shared/ui/i18n.js";
import { hasManyClasses } from "./layer.js";

/** Each class's name, after its shape if the plane draws it. @param {{classes: string[]}} sample */
const markedNames = ({ classes }) =>
  classNames(classes).map((name, index) =>
    classes.length > MOST_DRAWN_CLASSES ? name : `${classGlyph(index)} ${name}`,
  );

/** The label that a tool gives to new points, or null. @param {string} tool @param {number} count of classes */
export function labelOfTool(tool, count) {
  const label = { no: 0, yes: 1 }[tool] ?? Number(tool.match(/^class-(\d)$/)?.[1]);
  return Number.isNaN(label) ? null : Math.min(label, count - 1);
}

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
    all('[data-control="balance"]')[0].lastChild,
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
    const [tool, button] = [input.getAttribute("value"), input.parentElement];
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

/** @param {import("./player.js").Player} player @returns {Record<string, Partial<import("../../shared/ui/controls.js").Binding>>} */
export function startClasses(player) {
  const { store } = player;
  let listed = null;
  function show(/** @type {{classes: string[]}} */ sample) {
    if (JSON.stringify(sample.classes) === listed) return;
    listed = JSON.stringify(sample.classes);
    showWords(hasManyClasses(sample));
    offerTools(sample);
    for (const key of ["neuron", "stepNeuron"])
      setOptions(byId(`${key}-select`), [...markedNames(sample).entries()]);
    byId("plane-panel").hidden = sample.classes.length > MOST_DRAWN_CLASSES;
  }
  show({ classes: ["0", "1"] });
  player.onChange(() => player.race && show(player.race.sample));

  const neuron = {
    get: () => player.neuron,
    set: (/** @type {number} */ index) => store.set({ neuron: index }),
  };
  return {
    neuron,
    stepNeuron: neuron,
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

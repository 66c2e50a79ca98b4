// The controls and words that follow the number of classes.

import { classGlyph, MOST_DRAWN_CLASSES } from "../shared/chart/classes.js";
import { classNames } from "../shared/state/dataset.js";
import { all, byId, setOptions } from "../shared/ui/dom.js";
import { hasManyClasses } from "./layer.js";

/** Each class's name, after its shape if the plane draws it. @param {{classes: string[]}} sample */
export const markedNames = ({ classes }) =>
  classNames(classes).map((name, index) =>
    classes.length > MOST_DRAWN_CLASSES ? name : `${classGlyph(index)} ${name}`,
  );

/** The label that a tool gives to new points, or null. @param {string} tool @param {number} count of classes */
export function labelOfTool(tool, count) {
  const label = { no: 0, yes: 1 }[tool] ?? Number(tool.match(/^class-(\d)$/)?.[1]);
  return Number.isNaN(label) ? null : Math.min(label, count - 1);
}

/** @param {import("./player.js").Player} player @returns {Record<string, Partial<import("../shared/ui/controls.js").Binding>>} */
export function startClasses(player) {
  const { store } = player;
  let listed = null;
  player.onChange(() => {
    const sample = player.race?.sample;
    if (!sample || sample.classes === listed) return;
    listed = sample.classes;
    const isMany = hasManyClasses(sample);
    for (const part of all("[data-classes]"))
      part.hidden = isMany !== (part.dataset.classes === "many");
    for (const input of all('[data-key="tool"]')) {
      const tool = input.getAttribute("value");
      const label = labelOfTool(tool, Infinity);
      const isOffered = isMany === tool.startsWith("class-") && label < listed.length;
      input.parentElement.hidden = label !== null && !isOffered;
    }
    for (const select of all('select[data-key="neuron"]'))
      setOptions(/** @type {HTMLSelectElement} */ (select), [...markedNames(sample).entries()]);
    byId("plane-panel").hidden = listed.length > MOST_DRAWN_CLASSES;
  });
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
